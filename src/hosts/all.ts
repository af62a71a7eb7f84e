// To add a host, add a folder here and list it below.

import type { Machine } from '../stores/store.ts';
import { claudeCode } from './claude/host.ts';
import { codex } from './codex/host.ts';
import { copilot } from './copilot/host.ts';
import { cursor } from './cursor/host.ts';
import { geminiCli } from './gemini/host.ts';
import type { Host, InstallableHost, Loader } from './host.ts';
import { opencode } from './opencode/host.ts';
import { OTHER_TOOLS } from './other-tools.ts';

export const HOSTS: readonly Host[] = [claudeCode, codex, geminiCli, opencode, cursor, copilot];

/** Every tool whose instruction files are listed. */
export const LOADERS: readonly Loader[] = [...HOSTS, ...OTHER_TOOLS];

export const isInstallable = (host: Host): host is InstallableHost => 'mcp' in host;

export const INSTALLABLE_HOSTS = HOSTS.filter(isInstallable);

export const DEFAULT_HOST = claudeCode;

/** The hosts with these names, in that order. */
export const hostsNamed = <H extends Host>(hosts: readonly H[], names: readonly string[]): H[] =>
  [...new Set(names)].flatMap((name) => hosts.filter((host) => host.name === name));

/** Whether a host's files exist in the project or the home folder. */
export function isInUse({ root, home, read, list }: Machine, { signs }: Host): boolean {
  const exists = (path: string) => list(path).length > 0 || read(path) !== null;
  return (
    signs.project.some((name) => exists(`${root}/${name}`)) ||
    signs.home.some((name) => exists(`${home}/${name}`))
  );
}

/** Like `isInUse`, but the same in every clone. */
export const isUsedByProject = (machine: Machine, host: Host): boolean =>
  isInUse(machine, { ...host, signs: { ...host.signs, home: [] } });

export const hostsInUse = (machine: Machine): InstallableHost[] =>
  INSTALLABLE_HOSTS.filter((host) => isInUse(machine, host));

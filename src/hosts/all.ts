import type { HostName } from '../model/vocabulary.ts';
import type { Machine } from '../stores/store.ts';
import { claudeCode } from './claude/host.ts';
import { codex } from './codex/host.ts';
import { geminiCli } from './gemini/host.ts';
import type { Host } from './host.ts';
import { opencode } from './opencode/host.ts';

export const HOSTS: Record<HostName, Host> = { claude: claudeCode, codex, gemini: geminiCli, opencode };

/** Those that the project, or this user, has files of. */
export function hostsInUse({ root, home, read, list }: Machine): Host[] {
  const isThere = (path: string) => list(path).length > 0 || read(path) !== null;
  return Object.values(HOSTS).filter(
    ({ signs }) =>
      signs.project.some((name) => isThere(`${root}/${name}`)) ||
      signs.home.some((name) => isThere(`${home}/${name}`)),
  );
}

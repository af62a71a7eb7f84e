// How each client gets a file, and what it starts with, before and after a plan.

import { posix } from 'node:path';
import { HOSTS, isInUse } from '../../hosts/all.ts';
import type { Host } from '../../hosts/host.ts';
import { cachedMachine } from '../../hosts/machine-files.ts';
import { findSkills } from '../../hosts/skills.ts';
import { describeTrigger } from '../../hosts/triggers.ts';
import { isWithin } from '../../lib/base/paths.ts';
import { estimateTokens } from '../../lib/text/tokens.ts';
import { count } from '../../lib/text/words.ts';
import type { Plan } from '../../model/plan/plan.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import type { Machine } from '../../stores/store.ts';
import { machineAfter } from '../context/targets.ts';

/** How a host gets a file by itself, worded to follow its name. Null if it does not. */
export function arrivalOf(host: Host, machine: Machine, name: string): string | null {
  const { root } = machine;
  const path = `${root}/${name}`;
  const loaded = host.load(machine, root);
  if (loaded.has(path)) return 'gets it in every conversation';
  const { trigger } = loaded.deferred.find((file) => file.path === path) ?? {};
  if (trigger?.on === 'files') return `gets it when it reads a file in ${trigger.globs}`;
  if (trigger) return trigger.on === 'mention' ? null : `gets it ${describeTrigger(trigger)}`;
  const folder = posix.dirname(name);
  if (folder !== '.' && host.load(machine, root, `${root}/${folder}`).has(path))
    return `gets it when it reads a file in ${folder}/`;
  const isListed = findSkills(machine, host.skills, root).some((skill) => skill.path === path && skill.line);
  return isListed ? 'is told of the skill, and reads it when a task calls for it' : null;
}

/** What a host starts with, without assay's own lessons. `isShared` leaves out the user's own files. */
export function tokensAtStart(
  host: Host,
  machine: Machine,
  isShared: (path: string) => boolean = () => true,
): number {
  const { root } = machine;
  const counts = (path: string) => isShared(isWithin(root, path) ? path.slice(root.length + 1) : path);
  const texts = [
    ...host.load(machine, root).files.flatMap(({ path, text }) => (counts(path) ? text : [])),
    ...findSkills(machine, host.skills, root).flatMap(({ path, line }) =>
      line && counts(path) ? `${line}\n` : [],
    ),
  ];
  return texts.reduce((sum, text) => sum + estimateTokens(text), 0);
}

/** The clients that get this file today and are in use: by their own files, or as the file is written for them. */
export function readersInUse({ layout }: Snapshot, machine: Machine, path: string): Host[] {
  const { routes = [], readers = [] } = layout.discovery.files.get(path) ?? {};
  const isMeant = ({ label }: Host) => routes.some(({ format }) => format.who === label);
  const reads = ({ label }: Host) => readers.some(({ tool }) => tool === label);
  // A CLAUDE.md that only imports AGENTS.md shows that Claude Code is in use.
  return HOSTS.filter((host) => reads(host) && (isMeant(host) || isInUse(machine, host)));
}

export interface ClientEffect {
  host: string;
  label: string;
  before: number;
  after: number;
  /** How it gets the moved rules from now on, worded to follow its name. */
  how?: string;
}

/** What a plan does to the tokens that these hosts start with. */
export function effectsOn(
  hosts: readonly Host[],
  machine: Machine,
  { steps }: Plan,
  how?: (host: Host, after: Machine) => string,
): ClientEffect[] {
  const after = cachedMachine(machineAfter(machine, steps));
  return hosts.map((host) => ({
    host: host.name,
    label: host.label,
    before: tokensAtStart(host, machine),
    after: tokensAtStart(host, after),
    how: how?.(host, after),
  }));
}

export function describeEffects(effects: readonly ClientEffect[]): string[] {
  const width = Math.max(0, ...effects.map(({ label }) => label.length));
  return effects.map(
    ({ label, before, after, how }) =>
      `${label.padEnd(width)}  ${count(before)} → ${count(after)} tokens at the start${how ? `; ${how}` : ''}`,
  );
}

// Chooses the instruction files for a section, so that each host loads it once.

import { posix } from 'node:path';
import { INSTALLABLE_HOSTS } from '../../hosts/all.ts';
import type { InstallableHost } from '../../hosts/host.ts';
import { Refusal } from '../../lib/base/errors.ts';
import type { Step } from '../../model/plan/plan.ts';
import type { AgentFile } from '../../rules/exports/export.ts';
import { formatOf } from '../../snapshot/record-formats.ts';
import { SKILL_FILE } from '../../stores/skills/store.ts';
import type { Machine } from '../../stores/store.ts';
import { existingAgentFiles, readAgentFile } from '../../workspace/project/agent-files.ts';
import { whyMissed, withTexts } from './reach.ts';

/** Returns the existing instruction files. Throws if one cannot be written to. */
export function usableAgentFiles(root: string): AgentFile[] {
  const { files, problems } = existingAgentFiles(root);
  const [fault] = problems;
  if (fault) throw new Refusal(`${fault.path} ${fault.message}`);
  return files;
}

/** Simulates these files as non-empty, since no host loads an empty or missing file. */
const withFiles = (machine: Machine, files: readonly AgentFile[]): Machine =>
  withTexts(machine, new Map(files.map(({ path, content }) => [path, `${content?.text ?? ''}\n.`])));

/** Whether `file` imports another of `files`, like a CLAUDE.md that says `@AGENTS.md`. */
export function importsAnother(machine: Machine, file: AgentFile, files: readonly AgentFile[]): boolean {
  const pathOf = ({ path }: AgentFile) => `${machine.root}/${path}`;
  return INSTALLABLE_HOSTS.some((host) =>
    host
      .load(withFiles(machine, files), machine.root)
      .files.some(({ path, importer }) => importer === pathOf(file) && files.map(pathOf).includes(path)),
  );
}

/** Returns `given`, plus a file for each host that loads none of them. New files need `mayCreate`. */
export function filesReaching(
  hosts: readonly InstallableHost[],
  machine: Machine,
  given: readonly AgentFile[],
  { mayCreate = true } = {},
): AgentFile[] {
  const existing = usableAgentFiles(machine.root);
  const chosen = [...given];
  // AGENTS.md sorts first, as a new one may serve the other hosts too.
  for (const host of hosts.toSorted((a, b) => a.instructionFile.localeCompare(b.instructionFile))) {
    const isLoaded = (file: AgentFile) =>
      host.load(withFiles(machine, [...chosen, file]), machine.root).has(`${machine.root}/${file.path}`);
    if (chosen.some(isLoaded)) continue;
    const created = mayCreate ? [readAgentFile(machine.root, host.instructionFile)] : [];
    const file = [...existing, ...created].find(isLoaded);
    if (file) chosen.push(file);
  }
  return chosen;
}

/** Simulates the machine after these steps. */
export function machineAfter(machine: Machine, steps: readonly Step[]): Machine {
  const texts = new Map<string, string | null>();
  for (const step of steps) {
    if (step.kind === 'file' && step.isLink && step.after) {
      // Only skills are linked, and a host reads no more of one than this file.
      const target = posix.join(
        posix.dirname(machine.follow(`${machine.root}/${step.path}`)),
        step.after.text,
      );
      texts.set(`${step.path}/${SKILL_FILE}`, machine.read(`${target}/${SKILL_FILE}`));
    } else if (step.kind === 'file') texts.set(step.path, step.after?.text ?? null);
    if (step.kind !== 'records' || !formatOf(step).markdown) continue;
    const before = withTexts(machine, texts).read(`${machine.root}/${step.path}`);
    texts.set(step.path, formatOf(step).write(before, step.changes));
  }
  return withTexts(machine, texts);
}

/** Returns a warning for each host that would not load the section. */
export const missWarnings = (hosts: readonly InstallableHost[], after: Machine, section: string): string[] =>
  hosts.flatMap((host) => {
    const cause = whyMissed(host, after, section);
    return cause ? `${host.label} will not get the ${section}: ${cause}.` : [];
  });

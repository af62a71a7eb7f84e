// What an agent client starts a conversation with, and what it misses.

import { posix } from 'node:path';
import { HOSTS } from '../../hosts/all.ts';
import { LOCAL_SETTINGS, SHARED_SETTINGS } from '../../hosts/claude/settings.ts';
import { type Gathering, isWithin, type Missed } from '../../hosts/loading.ts';
import { isRule, type Lesson } from '../../model/lessons/lesson.ts';
import type { HostName } from '../../model/vocabulary.ts';
import { assemble } from '../../rules/context/assembly.ts';
import { estimateTokens } from '../../rules/context/tokens.ts';
import { lessonsAt } from '../../snapshot/indexes.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import { machineAt } from '../../workspace/system/machine.ts';
import type { Caller } from '../caller.ts';

interface WithLessons {
  /** From the root, or from the home folder. */
  path: string;
  /** What of it can be reviewed here. */
  lessons: readonly Lesson[];
}

export interface LoadedContext {
  host: HostName;
  label: string;
  files: (WithLessons & { tokens: number; importer: string | null })[];
  /** What assay adds at the start. Null where nothing would ask it to. */
  added: { tokens: number; count: number } | null;
  tokens: number;
  /** `isForeign` marks a file that is meant for another tool, or another folder. */
  missed: (WithLessons & { cause: string; isForeign: boolean })[];
}

/** The project's other instruction files, of which the host has said nothing. */
function unmentioned(
  found: Gathering,
  { layout }: Snapshot,
  root: string,
  folder: string,
  label: string,
): Missed[] {
  const mentioned = new Set([...found.files, ...found.missed].map(({ path }) => path));
  return [...layout.survey.files].flatMap(([name, { format, routes }]) => {
    const path = `${root}/${name}`;
    if (mentioned.has(path) || !isRule({ kind: 'lesson', store: format.store }) || format.generator)
      return [];
    const deeper = routes.filter((route) => !isWithin(posix.join(root, route.folder), folder));
    const later = deeper.find((route) =>
      found.nestedNames.some((each) => route.name === `${route.folder}/${each}`),
    );
    if (later) return { path, cause: `comes later, when a file in ${later.folder}/ is read` };
    return {
      path,
      cause: deeper[0]
        ? `is about ${deeper[0].folder}/, and is not loaded here`
        : `is not a file that ${label} reads`,
    };
  });
}

export function loadedContext(
  { workspace, snapshot, actor }: Caller,
  host: HostName,
  from = workspace.root,
): LoadedContext {
  const machine = machineAt(workspace.root);
  const { label, load } = HOSTS[host];
  const found = load(machine, from);
  const withLessons = (path: string) => ({
    path: found.shown(path),
    lessons: lessonsAt(snapshot, isWithin(machine.root, path) ? posix.relative(machine.root, path) : path),
  });
  const files = found.files.map(({ path, text, importer }) => ({
    ...withLessons(path),
    tokens: estimateTokens(text),
    importer: importer ? found.shown(importer) : null,
  }));
  const isHooked =
    host === 'claude' &&
    [SHARED_SETTINGS, LOCAL_SETTINGS].some((name) => machine.read(`${from}/${name}`)?.includes('assay'));
  const given = isHooked
    ? assemble(
        snapshot,
        { task: '', phase: 'startup', budget: snapshot.config.context.budget, isTextOnly: true },
        actor.now,
      )
    : null;
  const added = given && { tokens: given.budget.used, count: given.selected.length };
  const missed = (list: readonly Missed[], isForeign: boolean) =>
    list.map(({ path, cause }) => ({ ...withLessons(path), cause, isForeign }));
  return {
    host,
    label,
    files,
    added,
    tokens: files.reduce((sum, { tokens }) => sum + tokens, added?.tokens ?? 0),
    missed: [
      ...missed(found.passedOver(), false),
      ...missed(unmentioned(found, snapshot, machine.root, from, label), true),
    ],
  };
}

// Finds rules that are decided together: those of one section, and one rule's copies.

import { posix } from 'node:path';
import { groupsOf } from '../../lib/base/groups.ts';
import { memoize } from '../../lib/base/memo.ts';
import { headingNamed, isSameHeading } from '../../lib/markdown/headings.ts';
import { parseTree } from '../../lib/markdown/tree.ts';
import type { Entry } from '../../model/lessons/entry.ts';
import { isRule, type Lesson } from '../../model/lessons/lesson.ts';
import type { DiscoveredFile } from '../../snapshot/discovery/types.ts';
import { lessonNamed, lessonsAt } from '../../snapshot/indexes.ts';
import type { Item, Knowledge, Snapshot } from '../../snapshot/snapshot.ts';
import { containerTextAt } from '../../stores/store.ts';
import { profileOf } from '../relations/profile.ts';
import { haveSameContext, standUnderSame } from '../relations/rule-copies.ts';
import { rulesByWords } from '../relations/rule-repeats.ts';

const rejectedByWords = memoize((entries: readonly Entry[]) =>
  groupsOf(
    entries.filter(({ type, original }) => type === 'rule' && original),
    (entry) => profileOf(entry).copyKey,
  ),
);

/** A rule's copies and mirrors in other files, which would keep it in force. */
export function liveCopiesOf(snapshot: Snapshot, item: Lesson): Lesson[] {
  if (!isRule(item)) return [];
  const same = rulesByWords(snapshot.lessons).get(profileOf(item).copyKey) ?? [];
  const byFile = groupsOf(same, ({ path }) => path);
  const isOnly = ({ path }: Lesson) => byFile.get(path)?.length === 1;
  // Where a file has the words under several headings, only the same heading says which is the copy.
  return same.filter(
    (other) =>
      other.path !== item.path &&
      haveSameContext(item, other) &&
      (standUnderSame(item, other) || [item, other].every(isOnly)),
  );
}

const rejectedAlongWith = ({ entries }: Snapshot, entry: Entry): Entry[] =>
  (entry.type === 'rule' ? (rejectedByWords(entries).get(profileOf(entry).copyKey) ?? []) : []).filter(
    (other) => other.updatedAt === entry.updatedAt && other.original?.path !== entry.original?.path,
  );

export function copiesInOtherFiles(snapshot: Snapshot, item: Item): Knowledge[] {
  if (item.kind === 'constraint') return [];
  return item.kind === 'entry' ? rejectedAlongWith(snapshot, item) : liveCopiesOf(snapshot, item);
}

/** Resolves a path, or a link to a discovered file, to the real path. */
export function fileNamed({ layout }: Snapshot, name: string): string {
  const path = posix.normalize(name);
  const isLinked = ({ routes }: DiscoveredFile) =>
    routes.some((route) => route.how === 'link' && route.name === path);
  return [...layout.discovery.files].find(([, file]) => isLinked(file))?.[0] ?? path;
}

/** The files from which the file at `path` is generated. */
export const sourceFilesOf = ({ layout }: Snapshot, path: string): string[] =>
  [...layout.discovery.files].flatMap(([source, { routes }]) =>
    routes.some(({ how, name }) => how === 'generator' && name === path) ? source : [],
  );

/** The parts of a file that stand under a heading, or else under a label of that name. */
function partsUnder(snapshot: Snapshot, path: string, wanted: string): Lesson[] {
  const parts = lessonsAt(snapshot, path);
  const heading = headingNamed(parseTree(containerTextAt(snapshot, path)), path, wanted);
  return parts.filter(({ lines: [line] = [0], headings = [] }) =>
    heading
      ? line >= heading.lines[0] && line <= heading.lines[1]
      : headings.some((label) => isSameHeading(label, wanted)),
  );
}

/** The parts of `FILE`, or of `FILE#Heading`. */
export function partsNamed(snapshot: Snapshot, name: string): Lesson[] {
  if (lessonNamed(snapshot, name)) return [];
  const [file = '', ...heading] = name.split('#');
  const sources = sourceFilesOf(snapshot, file);
  return (sources.length > 0 ? sources : [fileNamed(snapshot, file)])
    .flatMap((path) =>
      heading.length > 0 ? partsUnder(snapshot, path, heading.join('#')) : lessonsAt(snapshot, path),
    )
    .filter(({ loading, part }) => loading && part);
}

const byOriginalPath = memoize((entries: readonly Entry[]) =>
  groupsOf(entries, ({ original }) => original?.path),
);

/** The rejected entries that were parts of the named file. */
export function rejectedFrom(snapshot: Snapshot, name: string): Entry[] {
  const path = fileNamed(snapshot, name);
  return (byOriginalPath(snapshot.entries).get(path) ?? []).filter(({ original }) =>
    original?.id?.startsWith(`${path}#`),
  );
}

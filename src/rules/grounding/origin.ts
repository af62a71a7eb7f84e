// Finds the commit that wrote a lesson. A commit's age is its index in the history, newest first.

import { type Codebase, lineKeyOf } from '../../model/grounding/codebase.ts';
import { agesByHash, eventsByPath, type GitHistory, UNCOMMITTED } from '../../model/grounding/git-history.ts';
import type { Lesson } from '../../model/lessons/lesson.ts';
import type { Knowledge } from '../../snapshot/snapshot.ts';

/** Returns the age of the commit that added a file, following renames. */
export function ageOfFile(history: GitHistory, path: string, olderThan = -2): number | undefined {
  const added = eventsByPath(history)
    .get(path)
    ?.find(({ kind, age }) => kind === 'added' && age > olderThan);
  return added?.from ? ageOfFile(history, added.from, added.age) : added?.age;
}

/** The ages of the commits that wrote to a file, also under its former names. */
export function agesOfWrites(history: GitHistory, path: string, olderThan = -2): number[] {
  return (eventsByPath(history).get(path) ?? [])
    .filter(({ age }) => age > olderThan)
    .flatMap(({ age, from }) => (from ? [age, ...agesOfWrites(history, from, age)] : age));
}

/** Of equal lines, the one nearest to the item counts, as the file may have changed since its commit. */
function ageOfLine(
  { blames, history }: Codebase,
  item: Lesson,
  text: string,
  path = item.path,
): number | undefined {
  const distanceOf = ({ line }: { line: number }) => Math.abs(line - (item.lines?.[0] ?? 0));
  const [nearest] = (blames.get(path)?.get(lineKeyOf(text)) ?? []).toSorted(
    (a, b) => distanceOf(a) - distanceOf(b),
  );
  return nearest && agesByHash(history).get(nearest.hash);
}

/** Returns the age of the commit that wrote the line at `offset`, or the whole lesson if lines are not tracked. */
export function ageOfLineIn(codebase: Codebase, item: Knowledge, offset: number): number | undefined {
  if (item.kind === 'entry') return undefined;
  if (!item.words) return commitAgeOf(codebase, item);
  const { text } = item.file;
  const [line = ''] = text.slice(text.lastIndexOf('\n', offset) + 1).split('\n', 1);
  // Until its move is committed, git has a line in its former file.
  for (const path of [item.path, ...codebase.blames.keys()]) {
    const age = ageOfLine(codebase, item, line, path);
    if (age !== undefined) return age;
  }
  return undefined;
}

/** Returns the age of the commit that added the file, or wrote most of the part. Undefined if unknown or uncommitted. */
export function commitAgeOf(codebase: Codebase, item: Knowledge): number | undefined {
  if (item.kind === 'entry' || !item.part) return ageOfFile(codebase.history, item.path);
  const lengths = new Map<number | undefined, number>();
  for (const line of item.file.text.split('\n')) {
    const age = ageOfLine(codebase, item, line);
    lengths.set(age, (lengths.get(age) ?? 0) + line.trim().length);
  }
  return [...lengths].sort((a, b) => b[1] - a[1])[0]?.[0];
}

/** The commit that wrote the line at `offset`, or last changed a whole file. What is not committed counts as the latest's. */
export function commitOfLineIn(codebase: Codebase, item: Knowledge, offset: number): string | undefined {
  const age =
    item.kind === 'lesson' && !item.part
      ? ageOfLastChange(codebase, item)
      : ageOfLineIn(codebase, item, offset);
  return codebase.history.commits[Math.max(0, age ?? 0)]?.hash;
}

/** Returns the age of the commit that last changed a lesson: any line of a part, or else its file. */
export function ageOfLastChange(codebase: Codebase, item: Lesson): number | undefined {
  if (!item.part) return eventsByPath(codebase.history).get(item.path)?.[0]?.age;
  const lines = item.file.text.split('\n').filter((line) => /\p{L}/u.test(line));
  return Math.min(...lines.map((line) => ageOfLine(codebase, item, line) ?? UNCOMMITTED));
}

// Which commit wrote a lesson.

import { type Ground, lineKeyOf } from '../../model/grounding/ground.ts';
import { agesByHash, eventsByPath, type Timeline } from '../../model/grounding/timeline.ts';
import type { Knowledge } from '../../snapshot/snapshot.ts';

/** The commit that added a file, under this name or an earlier one. */
function ageOfFile(timeline: Timeline, path: string, olderThan = -2): number | undefined {
  const added = eventsByPath(timeline)
    .get(path)
    ?.find(({ kind, age }) => kind === 'added' && age > olderThan);
  return added?.from ? ageOfFile(timeline, added.from, added.age) : added?.age;
}

const ageOfLine = ({ blames, timeline }: Ground, path: string, line: string): number | undefined =>
  agesByHash(timeline).get(blames.get(path)?.[lineKeyOf(line)] ?? '');

/** That of the line at this offset of the item's text, where single lines are known. */
export function ageOfLineIn(ground: Ground, item: Knowledge, offset: number): number | undefined {
  if (item.kind === 'entry') return undefined;
  if (!item.words) return ageOf(ground, item);
  const { text } = item.file;
  return ageOfLine(ground, item.path, text.slice(text.lastIndexOf('\n', offset) + 1).split('\n', 1)[0] ?? '');
}

/** For a part of a file, that of the commit that wrote most of it. Undefined if that is not known, or not committed. */
export function ageOf(ground: Ground, item: Knowledge): number | undefined {
  if (item.kind === 'entry' || !item.part) return ageOfFile(ground.timeline, item.path);
  const lengths = new Map<number | undefined, number>();
  for (const line of item.file.text.split('\n')) {
    const age = ageOfLine(ground, item.path, line);
    lengths.set(age, (lengths.get(age) ?? 0) + line.trim().length);
  }
  return [...lengths].sort((a, b) => b[1] - a[1])[0]?.[0];
}

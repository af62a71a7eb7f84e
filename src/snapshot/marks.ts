// Which marks are in effect, and the steps that change one.

import { groupsOf } from '../lib/base/groups.ts';
import { memoize } from '../lib/base/memo.ts';
import { formatTime } from '../lib/base/time.ts';
import { block, list, parserOf, text } from '../lib/formats/lenient-fields.ts';
import { placeKeyOf } from '../model/lessons/lesson.ts';
import { type Mark, marksFile, signatureIn } from '../model/lessons/mark.ts';
import { type MarkKind, PERSONAL_KEY, personalMarksPath } from '../model/paths.ts';
import { type Actor, fileStep, recordsStep, type Step, viaOf } from '../model/plan/plan.ts';
import type { Item, Marks, Snapshot, Source } from './snapshot.ts';

export const signatureOf = (actor: Actor) => ({
  reviewer: actor.name,
  reviewed_at: formatTime(actor.now),
  via: viaOf(actor),
});

const byKey = memoize((marks: readonly Mark[]) => groupsOf(marks, ({ key }) => key));

function unreplaced(rivals: readonly Mark[]): Mark[] {
  const isReplaced = ({ id }: Mark) => id && rivals.some(({ replaces }) => replaces?.includes(id));
  return rivals.filter((mark) => mark.value !== null && !isReplaced(mark));
}

/** The unreplaced marks for a key. There can be several after branches are merged. */
export const rivalMarks = ({ markFiles }: Snapshot, kind: MarkKind, key: string): Mark[] =>
  unreplaced(byKey(markFiles[kind]).get(key) ?? []);

/** Sorts a person's mark before an agent's, then the newest first. Every clone gets the same order. */
function strongestFirst(a: Mark, b: Mark): number {
  const [first, second] = [signatureIn(a.value), signatureIn(b.value)];
  return (
    Number(first.via === 'agent') - Number(second.via === 'agent') ||
    (second.reviewed_at ?? 0) - (first.reviewed_at ?? 0) ||
    (a.path < b.path ? -1 : 1)
  );
}

export function activeMarks(marks: readonly Mark[]): Marks {
  const winners = [...byKey(marks).values()].flatMap(
    (rivals) => unreplaced(rivals).sort(strongestFirst)[0] ?? [],
  );
  return Object.fromEntries(winners.map(({ key, value }) => [key, value]));
}

export const isPinned = ({ marks }: Snapshot, source: Source | Item): boolean =>
  source.kind === 'lesson' && Object.hasOwn(marks.pins, placeKeyOf(source));

const NO_ORIGIN = { commit: '', names: [] };
const parseOrigin = parserOf(() => block({ commit: text, names: list }));

/** For a rule that was moved or edited: the commit that wrote it, and the names by which its constraints know it. */
export const originMarkOf = (
  { marks: { origins } }: Snapshot,
  key: string,
): { commit: string; names: string[] } =>
  (Object.hasOwn(origins, key) && parseOrigin(origins[key])) || NO_ORIGIN;

/** The steps that set a mark, or with null remove it. */
export function markSteps(
  { markFiles, layout }: Snapshot,
  kind: MarkKind,
  key: string,
  value: unknown,
): Step[] {
  const former = byKey(markFiles[kind]).get(key) ?? [];
  if (key.startsWith(PERSONAL_KEY)) {
    const change = { key, before: former[0]?.value ?? null, after: value };
    return [recordsStep(personalMarksPath(layout.personalFolder, kind), 'marks', change)];
  }
  // A mark that shares its file is replaced by naming it. Any other goes, and hands on the names that it had.
  const replaces = [
    ...new Set(former.flatMap((mark) => (mark.file ? (mark.replaces ?? []) : (mark.id ?? [])))),
  ].sort();
  const { path, file } = marksFile([{ kind, key, value, replaces }]);
  return [
    ...former.flatMap((mark) => (mark.file ? fileStep(mark.path, mark.file, null) : [])),
    ...(value !== null || replaces.length > 0 ? [fileStep(path, null, file)] : []),
  ];
}

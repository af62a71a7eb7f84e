// Checks items against the codebase, and attaches their dead references and origin commit.

import { isDeepStrictEqual } from 'node:util';
import { finish, forEach, type Job } from '../../lib/base/job.ts';
import { copyOf, memoize, memoizeOnDisk } from '../../lib/base/memo.ts';
import type { Content } from '../../lib/formats/encoding.ts';
import { type Codebase, isDead, type Reference } from '../../model/grounding/codebase.ts';
import { type Commit, commitAt } from '../../model/grounding/git-history.ts';
import { isSkill, placeKeyOf, withMark } from '../../model/lessons/lesson.ts';
import { PERSONAL_KEY } from '../../model/paths.ts';
import { entryNamed, lessonsAt, withEntries, withLessons } from '../../snapshot/indexes.ts';
import { originMarkOf } from '../../snapshot/marks.ts';
import type { Knowledge, Snapshot } from '../../snapshot/snapshot.ts';
import { type ParsedFiles, updateSnapshot } from '../../snapshot/update.ts';
import { type Mention, mentionsIn } from './mentions.ts';
import { ageOfLineIn, commitAgeOf } from './origin.ts';
import { type Excerpt, referencesIn } from './references.ts';

/** Returns the raw text of a whole-file lesson or a Markdown part, or else the item's body. */
export const writtenTextOf = (item: Knowledge): string =>
  item.kind === 'lesson' && (item.words || !item.part) ? item.file.text : item.body;

// Keyed by the item's file, which later copies of the item share.
const referencesIndexOf = memoize((_: Codebase) => new WeakMap<Content, Reference[]>());

export const mentionsOf = memoizeOnDisk('mentions', (item: Knowledge): Mention[] =>
  // A skill's paths are often those of the project that it is used on, or was written for.
  isSkill(item) ? [] : mentionsIn(writtenTextOf(item)),
);

function excerptOf(codebase: Codebase, item: Knowledge): Excerpt {
  const text = writtenTextOf(item);
  const lesson = item.kind === 'lesson' ? item : undefined;
  const first = lesson?.lines?.[0] ?? 1;
  return {
    text,
    mentions: mentionsOf(item),
    path: item.path,
    folder: lesson?.loading?.folder,
    headings: lesson?.headings,
    lineOf: (line) => (text === item.file.text ? first + line : first),
    isWrittenAfter(offset, age) {
      const lineAge = ageOfLineIn(codebase, item, offset);
      if (lineAge !== undefined) return lineAge <= age;
      return (item.date ?? 0) > (commitAt(codebase.history, age)?.committedAt ?? Number.POSITIVE_INFINITY);
    },
  };
}

/** The key of the mark that allows a dead reference. It covers the whole file, so it survives an edit. */
export const allowanceKeyOf = (item: Knowledge, { text }: Pick<Reference, 'text'>): string =>
  `${item.scope === 'personal' ? PERSONAL_KEY : ''}${item.kind === 'entry' ? item.id : item.path} ${text}`;

export const isAllowed = ({ marks }: Snapshot, item: Knowledge, reference: Reference): boolean =>
  Object.hasOwn(marks.references, allowanceKeyOf(item, reference));

/** Returns all of an item's references, including live and allowed ones. */
export function referencesOf(
  { codebase }: Pick<Snapshot, 'codebase'>,
  item: Knowledge,
): readonly Reference[] {
  if (!codebase || mentionsOf(item).length === 0) return [];
  const cache = referencesIndexOf(codebase);
  const references = cache.get(item.file) ?? referencesIn(codebase, excerptOf(codebase, item));
  cache.set(item.file, references);
  return references;
}

/** An item's dead references (including allowed ones) and the commit that wrote it. */
export interface Grounding {
  dead: readonly Reference[];
  origin?: Commit;
}

export const groundingIn = (codebase: Codebase, item: Knowledge): Grounding => ({
  dead: referencesOf({ codebase }, item).filter(isDead),
  origin: (item.kind === 'lesson' && commitAt(codebase.history, commitAgeOf(codebase, item))) || undefined,
});

const commitsByHash = memoize(
  ({ history }: Codebase) => new Map(history.commits.map(({ hash }, age) => [hash, age])),
);

/** Git says who moved a rule to its file. The mark that the move left says who wrote it. */
function originBeforeMove(snapshot: Snapshot, item: Knowledge): Commit | undefined {
  const { codebase } = snapshot;
  const { commit } = originMarkOf(snapshot, placeKeyOf(item));
  return (commit && codebase && commitAt(codebase.history, commitsByHash(codebase).get(commit))) || undefined;
}

function applyGrounding(snapshot: Snapshot, item: Knowledge, grounding: Grounding): Knowledge {
  const origin = originBeforeMove(snapshot, item) ?? grounding.origin;
  if (!origin && !item.origin && !item.dead && grounding.dead.length === 0) return item;
  const unallowed = grounding.dead.filter((reference) => !isAllowed(snapshot, item, reference));
  const dead = unallowed.length > 0 ? unallowed : undefined;
  if (origin?.hash === item.origin?.hash && isDeepStrictEqual(dead, item.dead)) return item;
  const next = copyOf<Knowledge>(item, { dead, origin });
  return next.kind === 'lesson' && (dead || item.dead)
    ? withMark(next, snapshot.marks.reviews[placeKeyOf(next)])
    : next;
}

/** Returns a snapshot in which `items` have `dead` and `origin` set. Items without a grounding are unchanged. */
export function* withGroundings(
  snapshot: Snapshot,
  items: readonly Knowledge[],
  groundingOf: (item: Knowledge) => Grounding | undefined,
): Job<Snapshot> {
  const [before, after]: [Knowledge[], Knowledge[]] = [[], []];
  yield* forEach('Checking references', items, (item) => {
    const grounding = item.status === 'rejected' ? undefined : groundingOf(item);
    const next = grounding ? applyGrounding(snapshot, item, grounding) : item;
    if (next === item) return;
    before.push(item);
    after.push(next);
  });
  const entriesIn = (list: Knowledge[]) => list.filter((item) => item.kind === 'entry');
  const lessonsIn = (list: Knowledge[]) => list.filter((item) => item.kind === 'lesson');
  const next = withEntries(snapshot, new Set(entriesIn(before)), entriesIn(after));
  return withLessons(next, new Set(lessonsIn(before)), lessonsIn(after));
}

export function* withGrounded(snapshot: Snapshot, items: readonly Knowledge[]): Job<Snapshot> {
  const { codebase } = snapshot;
  if (!codebase) return snapshot;
  const canSkip = (item: Knowledge) => codebase.history.commits.length === 0 && !item.dead && !item.origin;
  return yield* withGroundings(snapshot, items, (item) =>
    canSkip(item) ? undefined : groundingIn(codebase, item),
  );
}

/** Like `updateSnapshot`, but also checks the references of the items that were read. */
export function updateGrounded(earlier: Snapshot, files: ParsedFiles): Snapshot {
  const snapshot = updateSnapshot(earlier, files);
  if (!snapshot.codebase || snapshot === earlier) return snapshot;
  const readItems = () =>
    [...files].flatMap(([path, { entry }]): readonly Knowledge[] =>
      entry ? [entryNamed(snapshot, entry.id) ?? []].flat() : lessonsAt(snapshot, path),
    );
  const hasSameMarks = snapshot.marks.references === earlier.marks.references;
  return finish(
    withGrounded(snapshot, hasSameMarks ? readItems() : [...snapshot.entries, ...snapshot.lessons]),
  );
}

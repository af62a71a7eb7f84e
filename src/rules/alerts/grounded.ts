// Attaches to each item its dead paths, the commit that wrote it, and what is proved wrong in it.

import { isDeepStrictEqual } from 'node:util';
import { finish, forEach, type Job } from '../../lib/base/job.ts';
import { copyOf } from '../../lib/base/memo.ts';
import type { Proof } from '../../model/grounding/codebase.ts';
import { agesByHash, type Commit, commitAt } from '../../model/grounding/git-history.ts';
import { isUnscored, placeKeyOf, withMark } from '../../model/lessons/lesson.ts';
import { entryNamed, lessonsAt, withEntries, withLessons } from '../../snapshot/indexes.ts';
import { originMarkOf } from '../../snapshot/marks.ts';
import type { Knowledge, Snapshot } from '../../snapshot/snapshot.ts';
import { type ParsedFiles, updateSnapshot } from '../../snapshot/update.ts';
import { type Grounding, groundingIn, isAllowed, withWritableFix } from '../grounding/items.ts';
import { ALERT_KINDS } from './all.ts';

/** Git says who moved a rule to its file. The mark that the move left says who wrote it. */
function originBeforeMove(snapshot: Snapshot, item: Knowledge): Commit | undefined {
  const history = snapshot.codebase?.history;
  const { commit } = originMarkOf(snapshot, placeKeyOf(item));
  return (commit && history && commitAt(history, agesByHash(history).get(commit))) || undefined;
}

const PROVING_KINDS = ALERT_KINDS.filter(({ occurrencesIn }) => occurrencesIn);

/** All that is proved wrong in an item, including what a person has allowed. */
export const proofsAgainst = (item: Knowledge, snapshot: Snapshot): Proof[] =>
  PROVING_KINDS.flatMap(({ name, occurrencesIn }) =>
    (occurrencesIn?.(item, snapshot) ?? []).map((occurrence) =>
      withWritableFix(item, { ...occurrence, kind: name }),
    ),
  );

export const isWaived = (snapshot: Snapshot, item: Knowledge, proof: Proof): boolean =>
  proof.pairKey ? Object.hasOwn(snapshot.marks.conflicts, proof.pairKey) : isAllowed(snapshot, item, proof);

const unlessEmpty = <T>(list: T[]) => (list.length > 0 ? list : undefined);

function applyGrounding(snapshot: Snapshot, item: Knowledge, grounding: Grounding): Knowledge {
  const origin = originBeforeMove(snapshot, item) ?? grounding.origin;
  const dead = unlessEmpty(grounding.dead.filter((reference) => !isAllowed(snapshot, item, reference)));
  const isSame = origin?.hash === item.origin?.hash && isDeepStrictEqual(dead, item.dead);
  const grounded = isSame ? item : copyOf<Knowledge>(item, { dead, origin });
  const all = dead || snapshot.codebase ? proofsAgainst(grounded, snapshot) : [];
  const proofs = unlessEmpty(all.filter((proof) => !isWaived(snapshot, item, proof)));
  const next = isDeepStrictEqual(proofs, item.proofs) ? grounded : copyOf<Knowledge>(grounded, { proofs });
  return next !== item && next.kind === 'lesson' && (dead || item.dead)
    ? withMark(next, snapshot.marks.reviews[placeKeyOf(next)])
    : next;
}

/** Returns a snapshot in which `items` have `dead`, `proofs` and `origin` set. Items without a grounding are unchanged. */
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
  const needsPaths = codebase.history.commits.length > 0;
  return yield* withGroundings(snapshot, items, (item) =>
    needsPaths ? groundingIn(codebase, item) : { dead: [] },
  );
}

/** Like `updateSnapshot`, but also checks the items that were read. */
export function updateGrounded(earlier: Snapshot, files: ParsedFiles): Snapshot {
  const snapshot = updateSnapshot(earlier, files);
  if (!snapshot.codebase || snapshot === earlier) return snapshot;
  const { marks, entries, lessons } = snapshot;
  if (marks.references !== earlier.marks.references || marks.conflicts !== earlier.marks.conflicts)
    return finish(withGrounded(snapshot, [...entries, ...lessons]));
  const read = [...files].flatMap(([path, { entry }]): readonly Knowledge[] =>
    entry ? [entryNamed(snapshot, entry.id) ?? []].flat() : lessonsAt(snapshot, path),
  );
  // One rule can prove another wrong, so a change to one file of rules bears on all.
  const hasRules = [...files.keys()].some((path) =>
    [snapshot, earlier].some((each) => lessonsAt(each, path).some(isUnscored)),
  );
  return finish(
    withGrounded(snapshot, hasRules ? [...new Set([...read, ...lessons.filter(isUnscored)])] : read),
  );
}

import { Refusal } from '../../lib/base/errors.ts';
import { plural } from '../../lib/text/words.ts';
import { type Actor, normalizeSteps, type Plan, subjectOf } from '../../model/plan/plan.ts';
import { markSteps, signatureOf } from '../../snapshot/marks.ts';
import type { Knowledge, Snapshot } from '../../snapshot/snapshot.ts';
import { containerTextAt } from '../../stores/store.ts';
import { occurrencesIn } from '../alerts/alerts.ts';
import type { Occurrence } from '../alerts/kind.ts';
import { uniqueByPath } from '../grounding/evidence.ts';
import { allowanceKeyOf, writtenTextOf } from '../grounding/items.ts';
import { planDecision, refusalFor } from './decision.ts';
import { assertMeaningKept } from './meaning.ts';
import { overwriteNotices } from './other-writers.ts';

export interface ItemWithReferences {
  item: Knowledge;
  references: readonly Omit<Occurrence, 'evidence'>[];
}

export const withDeadReferences = (item: Knowledge): ItemWithReferences => ({
  item,
  references: occurrencesIn(item),
});

export const followableAmong = (items: readonly ItemWithReferences[]): ItemWithReferences[] =>
  items
    .map(({ item, references }) => ({ item, references: references.filter(({ correction }) => correction) }))
    .filter(({ references }) => references.length > 0);

export function whyNotFollow({ dead }: Knowledge): string | null {
  if (!dead) return 'names nothing that has moved.';
  if (dead.some(({ correction }) => correction)) return null;
  if (dead.some(({ doubt }) => doubt))
    return 'names a file whose move is not sure. Look at the commit, and edit it.';
  return dead.some(({ state }) => state === 'moved')
    ? 'has the move in a drawing of folders, which has to be drawn anew. Edit it.'
    : 'names what was removed, so there is no move to follow. Edit it, or reject it.';
}

const corrected = ({ item, references }: ItemWithReferences): string =>
  references
    .toSorted((a, b) => b.offset - a.offset)
    .reduce(
      (result, { text, offset, correction = text }) =>
        result.slice(0, offset) + correction + result.slice(offset + text.length),
      writtenTextOf(item),
    );

/** Updates the items' references to moved files, in one undo step. */
export function planFollowing(snapshot: Snapshot, items: readonly ItemWithReferences[], actor: Actor): Plan {
  const moves = items.flatMap(({ references }) => uniqueByPath(references));
  const [only] = moves.length === 1 ? moves : [];
  return {
    role: 'decision',
    action: 'follow',
    summary: `Followed ${only ? `${only.text} to ${only.correction}` : plural(moves.length, 'move')}`,
    subjects: items.map(({ item }) => subjectOf(item)),
    steps: normalizeSteps(
      items.flatMap(
        (broken) =>
          planDecision(snapshot, { verb: 'edit', text: corrected(broken) }, [broken.item], actor).steps,
      ),
    ),
  };
}

/** Why following one item's moves would stop a plan for many, or null. */
export function whyNotFollowAmongOthers(
  snapshot: Snapshot,
  one: ItemWithReferences,
  actor: Actor,
): string | null {
  const textAt = (path: string) => containerTextAt(snapshot, path);
  try {
    const plan = planFollowing(snapshot, [one], actor);
    assertMeaningKept(plan, ({ path }) => textAt(path));
    return overwriteNotices(snapshot, plan, textAt)[0] ?? null;
  } catch (error) {
    if (error instanceof Refusal) return error.message;
    throw error;
  }
}

export function planAllowance(
  snapshot: Snapshot,
  { item, references }: ItemWithReferences,
  actor: Actor,
): Plan {
  if (references.length === 0) throw refusalFor(item, 'has no such dead reference.', actor);
  const names = uniqueByPath(references).map(({ text }) => text);
  return {
    role: 'decision',
    action: 'allow',
    summary: `Waved ${names.length > 3 ? plural(names.length, 'reference') : names.join(', ')} through`,
    subjects: [subjectOf(item)],
    steps: normalizeSteps(
      references.flatMap((reference) =>
        markSteps(snapshot, 'references', allowanceKeyOf(item, reference), signatureOf(actor)),
      ),
    ),
  };
}

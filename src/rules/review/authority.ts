// What an agent may not do. This guards against slips: an agent with a shell could edit the files themselves.

import { Refusal } from '../../lib/base/errors.ts';
import type { Config } from '../../model/config.ts';
import { isVouchedFor } from '../../model/lessons/vouching.ts';
import type { Actor, Plan } from '../../model/plan/plan.ts';
import type { Knowledge, Snapshot } from '../../snapshot/snapshot.ts';
import { type Flag, holdingFlagsOf, isWithholding } from '../flags/flags.ts';

/** These change no verdict of a person's, and let nothing in that needs one. */
const ALWAYS_OPEN = ['draft', 'compile', 'export', 'share'];
const OPEN_IN_LOOP = [...ALWAYS_OPEN, 'stage', 'promote'];
/** Curating promotes only what a person has approved there. */
const OPEN_WITH_REVIEW = [...ALWAYS_OPEN, 'curate'];
const NEVER_OPEN = ['accept', 'decline', 'clear', 'redact'];

const HOW_TO_PROPOSE =
  'Leave it to the reviewer. To suggest a change, run `assay propose edit|merge|reject ID --why "…"`; to add a lesson, `assay add`.';

const refusal = (what: string, { name, run }: Actor) =>
  new Refusal(
    `${what} ${HOW_TO_PROPOSE}${run ? '' : ` (This shell is ${name}'s. A person uses a terminal of their own.)`}`,
  );

export function assertMayDecide(
  { role, action }: Pick<Plan, 'role' | 'action'>,
  actor: Actor,
  { review }: Config,
): void {
  if (!actor.isAgent || role === 'background') return;
  const isOpenAmong = (actions: readonly string[]) => actor.via === 'command' && actions.includes(action);
  const refuse = (where: string) => refusal(`"${action}" is a person's decision${where}.`, actor);
  if (actor.run && !isOpenAmong(OPEN_IN_LOOP)) throw refuse(', and is refused inside `assay work run`');
  if (NEVER_OPEN.includes(action)) throw refuse('');
  if (review.required && !isOpenAmong(OPEN_WITH_REVIEW)) throw refuse(', as review.required is set here');
}

export const heldFromAgents = ({ id }: { id: string }, flags: readonly Flag[], actor: Actor): Refusal =>
  refusal(
    `${id} is flagged ${flags.map(({ name }) => name).join(', ')}, so only a person can let it in.`,
    actor,
  );

/** The flags that hold an item in name only, as it reaches agents all the same. */
function overruledFlagsOf(item: Knowledge, snapshot: Snapshot, now: number): Flag[] {
  if (item.status === 'rejected' || (item.kind === 'entry' && !item.approved)) return [];
  const flags = holdingFlagsOf(item, { snapshot, analysis: null, now });
  const isWithheld =
    item.kind === 'lesson' && !item.loading && !isVouchedFor(item) && flags.some(isWithholding);
  return isWithheld ? [] : flags;
}

/** By whichever way: a restore, an undo, a merge or an edit can each put flagged words before agents. */
export function assertReleasesNothing(before: Snapshot, after: Snapshot, actor: Actor): void {
  const changed = (ours: Snapshot, theirs: Snapshot) => {
    const same = new Set([...theirs.entries, ...theirs.lessons]);
    return [...ours.entries, ...ours.lessons].filter((item) => !same.has(item));
  };
  const keyOf = ({ name, evidence }: Flag) => `${name} ${evidence}`;
  const former = new Set(
    changed(before, after).flatMap((item) => overruledFlagsOf(item, before, actor.now).map(keyOf)),
  );
  for (const item of changed(after, before)) {
    const fresh = overruledFlagsOf(item, after, actor.now).filter((flag) => !former.has(keyOf(flag)));
    if (fresh.length > 0) throw heldFromAgents(item, fresh, actor);
  }
  if (Object.keys(after.marks.cleared).some((key) => !Object.hasOwn(before.marks.cleared, key)))
    throw refusal('Only a person can say that something is no secret.', actor);
}

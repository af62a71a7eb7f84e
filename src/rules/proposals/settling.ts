import { Refusal } from '../../lib/base/errors.ts';
import { utf8 } from '../../lib/formats/encoding.ts';
import { patchJson } from '../../lib/formats/json-patch.ts';
import { excerpt, plural } from '../../lib/text/words.ts';
import type { Proposal } from '../../model/lessons/proposal.ts';
import { parseReason, type Reason } from '../../model/lessons/reason.ts';
import { type Actor, fileStep, normalizeSteps, type Plan, subjectOf } from '../../model/plan/plan.ts';
import { signatureOf } from '../../snapshot/marks.ts';
import type { Knowledge, Snapshot } from '../../snapshot/snapshot.ts';
import { escapeFor } from '../review/agent-text.ts';
import { planDecision } from '../review/decision.ts';
import { planMerge } from '../review/merging.ts';
import { copiesInOtherFiles } from '../review/sections.ts';
import { itemsOfProposal, withProposedText } from './targets.ts';

/** The reason for a proposed rejection. A bare code gets the proposal's `why` as its detail. */
function reasonOf({ body, why }: Proposal): Reason {
  const reason = parseReason(body);
  return reason.detail ? reason : { ...reason, detail: excerpt(why, 200) };
}

/** The copies in other files that a proposed edit or rejection also affects. */
export const copiesReachedBy = (snapshot: Snapshot, { change }: Proposal, item: Knowledge) =>
  change === 'merge' ? [] : copiesInOtherFiles(snapshot, item);

/** Plans the proposed change only, leaving the proposal's file alone. */
export function planOfProposal(
  snapshot: Snapshot,
  proposal: Proposal,
  items: readonly [Knowledge, ...Knowledge[]],
  actor: Actor,
): Plan {
  const text = withProposedText(items[0], escapeFor(items[0], proposal.body));
  if (proposal.change === 'merge') return planMerge(snapshot, items, text, actor);
  return planDecision(
    snapshot,
    proposal.change === 'edit' ? { verb: 'edit', text } : { verb: 'reject', reason: reasonOf(proposal) },
    [...items, ...copiesReachedBy(snapshot, proposal, items[0])],
    actor,
  );
}

export function whyNotAccept(snapshot: Snapshot, proposal: Proposal): string | null {
  if (proposal.declined) return `${proposal.id} was declined.`;
  return itemsOfProposal(snapshot, proposal)
    ? null
    : `${proposal.id} has lapsed: what it is about has changed or gone since it was made. Decline it to clear it away.`;
}

const nameOf = (proposals: readonly Proposal[]): string =>
  proposals.length === 1 ? `the proposal to ${proposals[0]?.title}` : plural(proposals.length, 'proposal');

/** Applies the proposals and deletes their files. No two may target the same item. */
export function planAccepting(snapshot: Snapshot, proposals: readonly Proposal[], actor: Actor): Plan {
  const plans = proposals.map((proposal) => {
    const items = !proposal.declined && itemsOfProposal(snapshot, proposal);
    if (!items) throw new Refusal(whyNotAccept(snapshot, proposal) ?? '');
    return planOfProposal(snapshot, proposal, items, actor);
  });
  const [only] = plans.length === 1 ? plans : [];
  return {
    role: 'decision',
    action: 'accept',
    isChosen: actor.via === 'screen' && proposals.length === 1,
    summary: only ? `${only.summary}, as ${proposals[0]?.by} proposed` : `Accepted ${nameOf(proposals)}`,
    subjects: proposals.map(subjectOf),
    guards: plans.flatMap(({ guards = [] }) => guards),
    steps: normalizeSteps([
      ...plans.flatMap(({ steps }) => steps),
      ...proposals.map(({ path, file }) => fileStep(path, file, null)),
    ]),
  };
}

/** Marks proposals as declined, so that they cannot be filed again. Lapsed ones are deleted. */
export function planDeclining(snapshot: Snapshot, proposals: readonly Proposal[], actor: Actor): Plan {
  const steps = proposals.map((proposal) => {
    const { id, path, file, declined } = proposal;
    if (declined) throw new Refusal(`${id} is declined already.`);
    const marked = utf8(patchJson(file.text, [[['declined'], signatureOf(actor)]]));
    return fileStep(path, file, itemsOfProposal(snapshot, proposal) && marked);
  });
  return {
    role: 'decision',
    action: 'decline',
    summary: `Declined ${nameOf(proposals)}`,
    subjects: proposals.map(subjectOf),
    steps,
  };
}

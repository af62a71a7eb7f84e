import { Refusal } from '../../lib/base/errors.ts';
import { firstFew, plural } from '../../lib/text/words.ts';
import type { Proposal } from '../../model/lessons/proposal.ts';
import { isHolding } from '../../rules/alerts/alerts.ts';
import {
  copiesReachedBy,
  planAccepting,
  planDeclining,
  whyNotAccept,
} from '../../rules/proposals/settling.ts';
import { alertsOfProposal, itemsOfProposal } from '../../rules/proposals/targets.ts';
import { assertMayDo } from '../../rules/review/authority.ts';
import { copiesInOtherFiles } from '../../rules/review/sections.ts';
import type { Knowledge } from '../../snapshot/snapshot.ts';
import type { Caller } from '../caller.ts';
import { type Change, changeOf } from '../change.ts';
import type { Editable } from '../editable.ts';
import { askAlways, askInApp } from '../questions.ts';
import { copyQuestions } from '../review/decisions.ts';
import { keepingNewText } from '../review/vouching.ts';

const holdingAlertsIn = (proposal: Proposal) => alertsOfProposal(proposal).filter(isHolding);

/** Splits proposals into those that can be accepted together, with the items that each affects, and those skipped. */
function partition({ snapshot }: Caller, proposals: readonly Proposal[]) {
  const taken = new Map<Proposal, { items: Knowledge[]; copies: Knowledge[] }>();
  const skipped: { id: string; cause: string }[] = [];
  const reached = new Set<Knowledge>();
  for (const proposal of proposals) {
    const items = itemsOfProposal(snapshot, proposal);
    const copies = items ? copiesReachedBy(snapshot, proposal, items[0]) : [];
    const all = [...(items ?? []), ...copies];
    const cause =
      whyNotAccept(snapshot, proposal) ??
      (proposals.length > 1 && holdingAlertsIn(proposal).length > 0
        ? `${proposal.id} is flagged. Decide on it alone.`
        : all.some((item) => reached.has(item)) &&
          `${proposal.id} is about a lesson that another of them changes.`);
    if (cause) skipped.push({ id: proposal.id, cause });
    else taken.set(proposal, { items: items ?? [], copies });
    for (const item of cause ? [] : all) reached.add(item);
  }
  return { taken, skipped };
}

/** Accepts proposals in one undo step. The new texts are marked as kept. */
export function acceptProposals(caller: Caller, proposals: readonly Proposal[]) {
  const { snapshot, actor } = caller;
  assertMayDo('accept', actor, snapshot.config);
  const { taken, skipped } = partition(caller, proposals);
  const causes = firstFew(skipped, 10, ({ cause }) => cause);
  if (taken.size === 0) throw new Refusal(causes.join('\n') || 'No proposal is waiting.');
  const all = [...taken];
  const rewritten = all.flatMap(([{ change }, { items, copies }]) =>
    change === 'reject' ? [] : [...items.slice(0, 1), ...copies],
  );
  const plan = keepingNewText(
    caller,
    planAccepting(snapshot, [...taken.keys()], actor),
    ...rewritten.map(({ path }) => path),
  );
  const flagLines = all
    .flatMap(([proposal]) => holdingAlertsIn(proposal))
    .map(({ name, evidence }) => `The new text is flagged ${name}: ${evidence}`);
  const copies = all.flatMap(([, reached]) => reached.copies);
  const overview = [
    ...causes.map((cause) => `Left out: ${cause}`),
    ...all.map(([{ title }]) => `• ${title}`),
  ];
  const questions = [
    ...askAlways('flags', flagLines),
    // Asked anew, as the usual refusal offers --only, which accepting lacks.
    ...copyQuestions('edit', copies).flatMap(({ topic, lines }) => askAlways(topic, lines)),
    ...askInApp('reach', proposals.length > 1 ? overview : []),
  ];
  const warnings =
    skipped.length > 0 && actor.via === 'command'
      ? [`${plural(skipped.length, 'proposal')} left out:`, ...causes]
      : [];
  const merged = all.flatMap(([{ change }, { items }]) => (change === 'merge' ? items : []));
  const mirrors = merged
    .flatMap((item) => copiesInOtherFiles(snapshot, item))
    .filter((copy) => !merged.includes(copy));
  const unmerged = [...new Set(mirrors.map(({ path }) => path))].map(
    (path) =>
      `${path} has the same rules, and keeps them unmerged. \`assay context reach\` makes the files one source.`,
  );
  return { ...changeOf(caller, plan, { questions, warnings: [...warnings, ...unmerged] }), skipped };
}

/** Accepts a proposal with the reviewer's own text instead of the proposed one. */
export function acceptReworded(caller: Caller, proposal: Proposal, body: string): Change {
  if (proposal.change === 'reject')
    throw new Refusal(`${proposal.id} is a rejection, which has no text to edit.`);
  if (body.trim() === '') throw new Refusal('The text is empty, so nothing was accepted.');
  const change = acceptProposals(caller, [{ ...proposal, body }]);
  return { ...change, plan: { ...change.plan, isChosen: true } };
}

export const editableProposal = (caller: Caller, proposal: Proposal): Editable => ({
  fileName: `${proposal.id}.md`,
  text: `${proposal.body}\n`,
  isDraft: true,
  changeTo: (text) => acceptReworded(caller, proposal, text),
});

export const declineProposals = (caller: Caller, proposals: readonly Proposal[]): Change =>
  changeOf(caller, planDeclining(caller.snapshot, proposals, caller.actor), {
    questions: askInApp('reach', proposals.length > 1 ? proposals.map(({ title }) => `• ${title}`) : []),
  });

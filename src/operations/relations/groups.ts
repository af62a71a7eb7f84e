import { Refusal } from '../../lib/base/errors.ts';
import { quote } from '../../lib/text/words.ts';
import type { Reason } from '../../model/lessons/reason.ts';
import type { Analysis } from '../../rules/relations/analysis.ts';
import { areLoadedTogether } from '../../rules/relations/audience.ts';
import { areCopies } from '../../rules/relations/copies.ts';
import { planDecision } from '../../rules/review/decision.ts';
import { planDroppingRepeats, type RepeatedFile } from '../../rules/review/repeated-files.ts';
import { describeCopy, planSuperseding } from '../../rules/review/supersession.ts';
import { knowledgeNamed } from '../../snapshot/indexes.ts';
import type { Knowledge } from '../../snapshot/snapshot.ts';
import type { Caller } from '../caller.ts';
import { type Change, changeOf } from '../change.ts';
import { askAlways, askInApp, type Question } from '../questions.ts';

/** Returns the current members of the item's group, best first. The analysis may be older than the snapshot. */
function membersWith({ snapshot }: Caller, analysis: Analysis, item: Knowledge): Knowledge[] {
  const members = (analysis.groupOf.get(item.id)?.members ?? [])
    .flatMap(({ id }) => knowledgeNamed(snapshot, id) ?? [])
    .filter(({ status }) => status !== 'rejected');
  if (members.length < 2)
    throw new Refusal(`${item.id} has no copies. \`assay duplicates\` lists those that do.`);
  return members;
}

/** A script too must see what differs, unless the members are copies. */
const askAbout = (members: readonly Knowledge[], lines: string[]): Question[] =>
  (members.every((each) => areCopies(each, members[0] as Knowledge)) ? askInApp : askAlways)('reach', lines);

/** Keeps the item (with `keepsBest`, the best of its group) and rejects the other copies. */
export function keepOneCopy(
  caller: Caller,
  analysis: Analysis,
  item: Knowledge,
  keepsBest: boolean,
): Change & { kept: Knowledge } {
  const members = membersWith(caller, analysis, item);
  const together = members.filter((each) => areLoadedTogether(item, each));
  const kept = (keepsBest && together[0]) || item;
  const others = members.filter((each) => each.id !== kept.id && areLoadedTogether(kept, each));
  if (others.length === 0)
    throw new Refusal(
      `The copies of ${item.id} are for other clients or folders, and each is needed. \`assay context reach\` lets clients share one file.`,
    );
  const questions = askAbout(members, [
    'Keep',
    `• ${kept.status}: ${kept.title}`,
    '',
    'Reject',
    ...others.map((copy) => describeCopy(copy, kept)),
  ]);
  const plan = planSuperseding(caller.snapshot, kept, others, caller.actor);
  return { ...changeOf(caller, plan, { questions }), kept };
}

export function rejectAllCopies(caller: Caller, analysis: Analysis, item: Knowledge, reason: Reason): Change {
  const members = membersWith(caller, analysis, item);
  const others = members.filter(({ id }) => id !== item.id);
  const questions = askAbout(members, [
    `Reject ${quote(item.title)}, and`,
    ...others.map((copy) => describeCopy(copy, item)),
  ]);
  return changeOf(caller, planDecision(caller.snapshot, { verb: 'reject', reason }, members, caller.actor), {
    questions,
  });
}

export const dropRepeats = (caller: Caller, repeated: RepeatedFile): Change =>
  changeOf(caller, planDroppingRepeats(caller.snapshot, repeated, caller.actor));

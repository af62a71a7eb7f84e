import { resolveId } from '../../model/lessons/ids.ts';
import { type Direction, decisionFor, historyOf, planReversal } from '../../rules/review/undo.ts';
import { carryOut, type Invocation, load } from '../shared/invocation.ts';
import { problemJson, problemWarnings, table } from '../shared/listing.ts';
import type { Report } from '../shared/output.ts';

export const reverse = (direction: Direction) => async (invocation: Invocation, name: string | undefined) => {
  const { journal } = invocation.workspace;
  await load(invocation);
  const history = historyOf(journal.headers());
  const chosen =
    name === undefined ? undefined : resolveId(history.decisions, name, '`assay log` shows the decisions.');
  const decision = decisionFor(direction, history, chosen);
  return carryOut(
    invocation,
    planReversal(direction, decision, journal.stepsOf(decision.id), invocation.actor),
  );
};

export async function log(invocation: Invocation, { limit }: { limit?: number }): Promise<Report> {
  const { workspace } = invocation;
  await load(invocation);
  const decisions = historyOf(workspace.journal.headers()).decisions.slice(0, limit);
  const problems = [...workspace.problems(), ...workspace.journalProblems()];
  return {
    json: () => ({
      items: decisions.map(({ id, at, action, summary, reviewer, via, undone, count, subjects }) => ({
        id,
        at,
        action,
        summary,
        reviewer,
        via,
        undone,
        count,
        items: subjects,
      })),
      problems: problems.map(problemJson),
    }),
    text: () =>
      decisions.length === 0
        ? ['No decisions yet.']
        : table(
            decisions.map(({ id, at, reviewer, undone, summary }) => [
              id,
              `${at.slice(0, 16)}Z`,
              reviewer,
              undone ? 'undone' : '',
              summary,
            ]),
          ),
    warnings: problemWarnings(problems),
  };
}

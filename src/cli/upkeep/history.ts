import { resolveId } from '../../model/lessons/ids.ts';
import { type Direction, decisionFor, historyOf, planReversal } from '../../rules/review/undo.ts';
import { type Context, carryOut, load } from '../shared/invocation.ts';
import { problemJson, problemWarnings, table } from '../shared/listing.ts';
import type { Report } from '../shared/output.ts';

export const reverse = (direction: Direction) => async (context: Context, name: string | undefined) => {
  const { journal } = context.workspace;
  await load(context);
  const history = historyOf(journal.headers());
  const chosen =
    name === undefined ? undefined : resolveId(history.decisions, name, '`assay log` shows the decisions.');
  const decision = decisionFor(direction, history, chosen);
  return carryOut(context, planReversal(direction, decision, journal.stepsOf(decision.id), context.actor));
};

export async function log(context: Context, { limit }: { limit?: number }): Promise<Report> {
  const { workspace } = context;
  await load(context);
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

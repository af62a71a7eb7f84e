import { resolveId } from '../../model/lessons/ids.ts';
import { readHistory, reverseDecision } from '../../operations/upkeep/history.ts';
import type { Direction } from '../../rules/review/undo.ts';
import { carryOut } from '../shared/changes.ts';
import type { Invocation } from '../shared/invocation.ts';
import { problemJson, problemWarnings, table } from '../shared/listing.ts';
import type { Report } from '../shared/output.ts';

export const reverse = (direction: Direction) => async (invocation: Invocation, name: string | undefined) => {
  await invocation.read();
  const history = readHistory(invocation.workspace);
  const chosen =
    name === undefined ? undefined : resolveId(history.decisions, name, '`assay log` shows the decisions.');
  return carryOut(invocation, reverseDecision(invocation, direction, history, chosen));
};

export async function log(
  invocation: Invocation,
  { limit, agents }: { limit?: number; agents?: boolean },
): Promise<Report> {
  const { workspace } = invocation;
  await invocation.read();
  const decisions = readHistory(workspace)[agents ? 'byAgents' : 'decisions'].slice(0, limit);
  const problems = [...workspace.problems(), ...workspace.journalProblems()];
  return {
    json: () => ({
      items: decisions.map(
        ({ id, at, action, summary, reviewer, via, agent = false, undone, count, subjects }) => ({
          id,
          at,
          action,
          summary,
          reviewer,
          via,
          agent,
          undone,
          count,
          items: subjects,
        }),
      ),
      problems: problems.map(problemJson),
    }),
    text: () =>
      decisions.length === 0
        ? ['No decisions yet.']
        : table(
            decisions.map(({ id, at, reviewer, agent, undone, summary }) => [
              id,
              `${at.slice(0, 16)}Z`,
              agent ? `${reviewer} (agent)` : reviewer,
              undone ? 'undone' : '',
              summary,
            ]),
          ),
    warnings: problemWarnings(problems),
  };
}

import { Refusal } from '../../lib/base/errors.ts';
import { visibleLine } from '../../lib/text/safe-text.ts';
import { excerpt, firstFew, indented } from '../../lib/text/words.ts';
import { ask, describeOutcome, type Outcome } from '../../operations/proposals/asking.ts';
import {
  clientNamed,
  commandReader,
  consentTo,
  describeTask,
  readersOn,
  type Task,
  taskFor,
  tokensOf,
  whyNothingToAsk,
} from '../../operations/proposals/task.ts';
import { findItems } from '../../operations/review/item-lookup.ts';
import { suggestionIdOf } from '../../rules/conversations/suggestions.ts';
import { sectionNamed } from '../../rules/outline/sections.ts';
import type { Topic } from '../../rules/proposals/questions.ts';
import type { Knowledge } from '../../snapshot/snapshot.ts';
import { installedReaders, type Reader } from '../../workspace/project/reader-process.ts';
import { ENDING_SIGNALS } from '../../workspace/system/command-runner.ts';
import { answer } from '../shared/changes.ts';
import { withProgress } from '../shared/interaction.ts';
import type { Invocation } from '../shared/invocation.ts';
import type { Report } from '../shared/output.ts';
import { proposalJson } from './settling.ts';

interface AskOptions {
  about?: Topic;
  with?: string;
  run?: string;
  budget?: number;
  timeout?: number;
  again?: boolean;
}

const NOTHING: Outcome = { proposals: [], lessons: [], dropped: [], checked: [], answered: 0, failure: null };

function readerFor({ workspace, options: { dryRun } }: Invocation, options: AskOptions): Reader {
  if (options.run?.trim() === '') throw new Refusal('--run needs a command.');
  if (options.run) return commandReader(options.run);
  // A dry run sends nothing, so it needs no client.
  if (dryRun && !options.with && installedReaders(workspace.root).length === 0)
    return commandReader('COMMAND');
  return options.with ? clientNamed(workspace, options.with) : (readersOn(workspace)[0] as Reader);
}

function reportOf({ snapshot }: Invocation, task: Task, outcome: Outcome, lines: string[]): Report {
  const { proposals, lessons, dropped, checked, answered, failure } = outcome;
  return {
    json: () => ({
      about: task.topic,
      reader: task.reader.client?.name ?? task.reader.command,
      proposals: proposals.map((each) => proposalJson(snapshot, each)),
      suggestions: lessons.map(({ rule, path, line, repeats }) => ({
        id: suggestionIdOf(rule),
        text: rule,
        repeats: repeats || null,
        evidence: [{ file: path, line }],
      })),
      dropped,
      checked,
      tokens: tokensOf(task),
      batches: task.batches.length,
      answered,
      left: task.left,
      unchanged: task.unchanged,
      failure,
    }),
    text: () => lines.map(visibleLine),
    failure: failure ?? undefined,
  };
}

function outcomeLines(task: Task, outcome: Outcome): string[] {
  const { proposals, lessons, dropped } = outcome;
  return [
    describeOutcome(task, outcome),
    ...indented([
      ...proposals.map(({ id, title, why }) => `${id}  ${title}: ${excerpt(why, 100)}`),
      ...lessons.map(({ rule }) => `${suggestionIdOf(rule)}  ${rule}`),
      ...firstFew(dropped, 20, ({ id, cause }) => `dropped ${id}: ${cause}`),
    ]),
    ...(proposals.length > 0 ? ['`assay proposals show ID` shows one with its evidence.'] : []),
    ...(lessons.length > 0 ? ['`assay conversations` lists them, for you alone.'] : []),
  ];
}

export async function askReader(
  invocation: Invocation,
  names: string[],
  options: AskOptions,
): Promise<Report> {
  const { about: topic = 'truth', budget, timeout: timeoutSeconds, again: isAgain } = options;
  const { workspace } = invocation;
  if (topic === 'conversations' && names.length > 0) throw new Refusal('--about conversations takes no id.');
  if (timeoutSeconds === 0) throw new Refusal('--timeout must be at least 1 second.');
  const reader = readerFor(invocation, options);
  await invocation.read('pool', 'library');
  const rulesIn = (name: string) => sectionNamed(invocation.snapshot, name)?.rules ?? [];
  const items =
    names.length > 0
      ? ((await findItems(invocation, 'library', names, false, rulesIn)) as Knowledge[])
      : undefined;
  const task = await withProgress((progress) =>
    taskFor(invocation, reader, { topic, items, budget, isAgain }, progress),
  );
  if (task.batches.length === 0) {
    const hint = task.unchanged > 0 ? ' --again asks anyway.' : '';
    return reportOf(invocation, task, NOTHING, [whyNothingToAsk(task) + hint]);
  }
  if (invocation.options.dryRun) {
    const briefs = task.batches.map(({ brief }) => brief);
    const report = reportOf(invocation, task, NOTHING, [
      'Dry run, nothing sent.',
      ...describeTask(task),
      '',
      ...briefs.join('\n').split('\n'),
    ]);
    return { ...report, json: () => ({ ...report.json(), briefs }) };
  }
  for (const question of consentTo(workspace, task)) await answer(invocation, question);
  const stop = new AbortController();
  for (const name of ENDING_SIGNALS)
    process.once(name, () => stop.abort(new Refusal('Stopped. What had arrived is kept.')));
  const outcome = await withProgress((progress) =>
    ask(workspace, task, { ...progress, signal: stop.signal, timeoutSeconds }),
  );
  return reportOf(invocation, task, outcome, outcomeLines(task, outcome));
}

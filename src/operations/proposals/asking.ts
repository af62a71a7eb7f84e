// Runs a reader on each batch of a task, and files what holds of its answers as they arrive.

import { Refusal } from '../../lib/base/errors.ts';
import type { JobOptions } from '../../lib/base/job.ts';
import { maskSecrets } from '../../lib/text/secrets.ts';
import { excerpt, joinParts, plural } from '../../lib/text/words.ts';
import { parseAnswers } from '../../model/lessons/answer.ts';
import { createScratchFolder, runReader } from '../../workspace/project/reader-process.ts';
import { trackedFilesOf } from '../../workspace/project/tracked-files.ts';
import { runJob } from '../../workspace/system/slices.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { type Arrivals, fileAnswers } from './arrivals.ts';
import type { Task } from './task.ts';

const TIMEOUT_SECONDS = 900;
const MAX_ANSWERS = 1000;

export interface Outcome extends Arrivals {
  /** How many batches were answered. */
  answered: number;
  /** Why the others were not. */
  failure: string | null;
}

interface AskOptions extends JobOptions {
  timeoutSeconds?: number;
  /** Runs the filing of a batch. The app does so between two keys. */
  inTurn?(file: () => Promise<void>): Promise<void>;
}

/** Shows the seconds that a batch has taken, as a reader says nothing until it is done. */
async function whileTicking<T>(
  { reader, batches }: Task,
  done: number,
  { onProgress }: JobOptions,
  work: Promise<T>,
): Promise<T> {
  const started = performance.now();
  const show = () =>
    onProgress?.({
      label: `${reader.label} is reading · ${Math.floor((performance.now() - started) / 1000)} s`,
      done,
      total: batches.length,
    });
  const ticker = setInterval(show, 250);
  return work.finally(() => clearInterval(ticker));
}

/** The first failure ends the run, as the next batch would cost as much and fail alike. What has arrived stays. */
export async function ask(workspace: Workspace, task: Task, options: AskOptions): Promise<Outcome> {
  const { signal, timeoutSeconds = TIMEOUT_SECONDS, inTurn = (file) => file() } = options;
  const { root } = workspace;
  const { reader, topic } = task;
  const outcome: Outcome = {
    proposals: [],
    lessons: [],
    dropped: [],
    checked: [],
    answered: 0,
    failure: null,
  };
  const { folder, copy, remove } = createScratchFolder();
  try {
    const files = topic === 'conversations' ? null : trackedFilesOf(workspace);
    if (files) await runJob(files.copyTo(copy), options);
    for (const batch of task.batches) {
      const reading = runReader(reader, batch.brief, { root, folder, timeoutSeconds, signal });
      const reply = await whileTicking(task, outcome.answered, options, reading);
      const answers = parseAnswers(reply);
      if (!answers)
        throw new Refusal(
          `${reader.label} did not answer with JSON of the form {"answers":[…]}${reply.trim() && `, but with "${excerpt(maskSecrets(reply.slice(0, 2000)), 80)}"`}. Ask again.`,
        );
      if (answers.length > MAX_ANSWERS)
        throw new Refusal(
          `${reader.label} gave ${plural(answers.length, 'answer')}, far more than it was asked for. Ask again.`,
        );
      await inTurn(() => fileAnswers(workspace, { batch, answers, reader, files }, outcome));
      outcome.answered++;
    }
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    outcome.failure = error.message;
  } finally {
    remove();
  }
  return outcome;
}

export function describeOutcome({ reader, topic, left, batches }: Task, outcome: Outcome): string {
  const { proposals, lessons, dropped, checked, answered } = outcome;
  const found =
    topic === 'conversations' ? plural(lessons.length, 'suggestion') : plural(proposals.length, 'proposal');
  const more = left > 0 || answered < batches.length ? ' Ask again for the rest.' : '';
  return `${reader.label}: ${joinParts([
    found,
    checked.length > 0 && `no objection to ${plural(checked.length, 'text')}`,
    dropped.length > 0 && `${plural(dropped.length, 'answer')} dropped`,
  ])}.${more}`;
}

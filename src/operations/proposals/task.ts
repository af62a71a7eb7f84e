// What a reader would be asked, who that reader is, and the agreement that this needs.

import { HEADLESS_CLIENTS } from '../../hosts/headless.ts';
import { Refusal } from '../../lib/base/errors.ts';
import type { JobOptions } from '../../lib/base/job.ts';
import { estimateTokens } from '../../lib/text/tokens.ts';
import { count, excerpt, orList, plural } from '../../lib/text/words.ts';
import { mostPromisingFirst } from '../../rules/conversations/messages.ts';
import { type Batch, batchesOfCases, batchesOfMessages } from '../../rules/proposals/batches.ts';
import {
  alwaysLoadedRules,
  type Case,
  openTest,
  overlapCases,
  statementsIn,
  truthCases,
  wholeFileCases,
  whyNotSent,
} from '../../rules/proposals/cases.ts';
import type { Topic } from '../../rules/proposals/questions.ts';
import { proposalsByStatus } from '../../rules/proposals/targets.ts';
import { stillReadTest } from '../../rules/review/readings.ts';
import type { Knowledge } from '../../snapshot/snapshot.ts';
import { answeredFileOf, readAnswered, typedMessagesIn } from '../../workspace/conversations/messages.ts';
import { installedReaders, type Reader } from '../../workspace/project/reader-process.ts';
import { COPY_FOLDER, trackedFilesOf } from '../../workspace/project/tracked-files.ts';
import { machineAt } from '../../workspace/system/machine.ts';
import { runJob } from '../../workspace/system/slices.ts';
import { readerConsents } from '../../workspace/system/state-file.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import type { Caller } from '../caller.ts';
import { readConversations, whyNotRead } from '../conversations/reading.ts';
import { askAlways, type Question } from '../questions.ts';
import { findOverlapGroups } from '../relations/overlaps.ts';

/** The tokens of material in one run. */
const ASK_BUDGET = 30_000;

export interface Request {
  topic: Topic;
  /** Unset for whatever most needs a reader. */
  items?: readonly Knowledge[];
  budget?: number;
  /** Also what has been read before. */
  isAgain?: boolean;
}

export interface Task {
  topic: Topic;
  reader: Reader;
  batches: Batch[];
  /** How many texts, groups or messages did not fit the budget, and how many were read before. */
  left: number;
  unchanged: number;
}

export const commandReader = (command: string): Reader => ({ label: `\`${excerpt(command, 40)}\``, command });

/** Only the user's own options and environment can name a reader. Those agreed to most lately come first. */
export function readersOn({ root, stateFolder }: Workspace): Reader[] {
  const own = process.env.ASSAY_READER
    ? [{ ...commandReader(process.env.ASSAY_READER), isAgreed: true }]
    : [];
  const agreed = [...(readerConsents.read(stateFolder) ?? [])];
  const rankOf = ({ command }: Reader) => agreed.findLastIndex((consent) => consent.endsWith(` ${command}`));
  const installed = installedReaders(root).map((reader) => ({ ...reader, isAgreed: rankOf(reader) >= 0 }));
  const readers = [...own, ...installed.sort((a, b) => rankOf(b) - rankOf(a))];
  if (readers.length > 0) return readers;
  throw new Refusal(
    `No agent client is installed: ${orList(HEADLESS_CLIENTS.map(({ name }) => name))} must be on the PATH. Install one, or name any command with --run or ASSAY_READER.`,
  );
}

export function clientNamed({ root }: Workspace, name: string): Reader {
  const installed = installedReaders(root);
  const reader = installed.find(({ client }) => client?.name === name);
  if (reader) return reader;
  const others = installed.map(({ client }) => `--with ${client?.name}`);
  throw new Refusal(
    `\`${name}\` is not installed, or not on the PATH. Install it, or use ${orList([...others, '--run COMMAND'])}.`,
  );
}

async function casesFor(caller: Caller, { topic, items }: Request): Promise<Case[]> {
  const snapshot = await caller.checkAgainstCode({ isThorough: true });
  const [only] = items ?? [];
  if (only && items?.every(whyNotSent))
    throw new Refusal(`${only.id} is not sent to a reader, as ${whyNotSent(only)}.`);
  const ids = new Set(items?.map(({ id }) => id));
  const waiting =
    items?.length === 1 &&
    proposalsByStatus(snapshot).waiting.find(({ targets }) => targets.some(({ id }) => ids.has(id)));
  if (waiting)
    throw new Refusal(
      `A proposal for that text waits in the Pool: ${waiting.title} (${waiting.id}). Accept or decline it first.`,
    );
  const named = items && [...snapshot.lessons, ...snapshot.entries].filter(({ id }) => ids.has(id));
  const open = (named ?? statementsIn(snapshot)).filter(openTest(snapshot));
  if (topic === 'truth') return truthCases(snapshot, open);
  if (named && open.length > 1) return [{ items: open, remark: '' }];
  const groups = overlapCases(snapshot, await caller.analyze(), await findOverlapGroups(caller));
  return named
    ? groups.filter((group) => group.items.some(({ id }) => ids.has(id)))
    : [...groups, ...wholeFileCases(snapshot)];
}

async function messagesFor({ workspace, actor }: Caller, options: JobOptions) {
  const reason = whyNotRead(workspace.snapshot, actor);
  if (reason) throw new Refusal(reason);
  await readConversations(workspace, actor, options);
  const machine = machineAt(workspace.root);
  const digests = workspace.snapshot.conversations?.all.flatMap((each) => each.digests) ?? [];
  return {
    messages: mostPromisingFirst(await runJob(typedMessagesIn(machine, digests), options)),
    asked: new Set(readAnswered(answeredFileOf(workspace.layout.personalFolder, machine)).asked),
  };
}

/** Works out the briefs. It sends and writes nothing. */
export async function taskFor(
  caller: Caller,
  reader: Reader,
  request: Request,
  options: JobOptions = {},
): Promise<Task> {
  const { topic, budget = ASK_BUDGET, isAgain } = request;
  const { workspace, actor } = caller;
  if (actor.isAgent)
    throw new Refusal(
      'Only a person may send this repository to a reader. An agent can read `assay propose brief` itself.',
    );
  await caller.read('pool', 'library', 'constraints');
  const taskOf = (all: number, due: number, batches: Batch[]): Task => {
    const sent = batches.flatMap<unknown>(({ cases, messages }) => [...cases, ...messages]).length;
    return { topic, reader, batches, left: due - sent, unchanged: all - due };
  };
  if (topic === 'conversations') {
    const { messages, asked } = await messagesFor(caller, options);
    const due = messages.filter(({ id }) => isAgain || !asked.has(id));
    return taskOf(
      messages.length,
      due.length,
      batchesOfMessages(due, alwaysLoadedRules(workspace.snapshot), budget),
    );
  }
  const cases = await casesFor(caller, request);
  const { hashOf } = trackedFilesOf(workspace);
  const isRead = stillReadTest(workspace.snapshot, topic, hashOf, actor.now);
  const due = cases.filter(({ items }) => isAgain || !isRead(items));
  return taskOf(
    cases.length,
    due.length,
    batchesOfCases(topic, due, budget, reader.client ? COPY_FOLDER : ''),
  );
}

export const tokensOf = ({ batches }: Task): number =>
  batches.reduce((sum, { brief }) => sum + estimateTokens(brief), 0);

/** What the reader gets, in a person's words. */
export function describeTask(task: Task): string[] {
  const { topic, reader, batches } = task;
  const texts = new Set(batches.flatMap(({ cases }) => cases.flatMap(({ items }) => items))).size;
  const messages = batches.flatMap((batch) => batch.messages).length;
  const size = `about ${count(tokensOf(task))} tokens, in ${plural(batches.length, 'batch', 'batches')}`;
  const program = reader.client ? `${reader.label} (${reader.command})` : `The command \`${reader.command}\``;
  return topic === 'conversations'
    ? [
        `${program} gets ${plural(messages, 'message')} that you typed to agents here, each with the end of the reply before it, and the team's rules: ${size}.`,
        'Secrets are masked, as far as assay recognises them. What it finds stays yours until you approve it.',
      ]
    : [
        `${program} gets ${plural(texts, 'rule or lesson', 'rules and lessons')}: ${size}.`,
        'It can read a copy of the tracked files and new instruction files, with secrets masked. What it reads there costs more tokens.',
      ];
}

/** Asked once for each reader, and once more before it gets conversations. */
export function consentTo({ stateFolder }: Workspace, task: Task): Question[] {
  const consent = `${task.topic === 'conversations' ? 'conversations' : 'code'} ${task.reader.command}`;
  const agreed = readerConsents.read(stateFolder) ?? new Set();
  const lines = [
    ...describeTask(task),
    'It runs on your own account, and passes this to its model. You are asked only this once.',
  ];
  return askAlways('permission', agreed.has(consent) ? [] : lines, () =>
    readerConsents.save(stateFolder, [...agreed, consent]),
  );
}

export function whyNothingToAsk({ topic, unchanged }: Task): string {
  if (unchanged > 0)
    return `Nothing has changed since ${topic === 'conversations' ? 'your messages were' : 'this was'} last read.`;
  return topic === 'conversations'
    ? 'No conversation here has a message to read.'
    : 'Nothing here needs a reader, or a proposal waits for it already.';
}

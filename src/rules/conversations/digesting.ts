// Adds the events of a conversation to its digest, one at a time, so that a file of any size can be streamed.

import { posix } from 'node:path';
import { shortHash } from '../../lib/base/hash.ts';
import { escapeRegex } from '../../lib/base/literal.ts';
import { withoutSecrets } from '../../lib/text/secrets.ts';
import type { Digest, Failure } from '../../model/conversations/digest.ts';
import type { CommandEvent, ConversationEvent } from '../../model/conversations/events.ts';
import {
  type Command,
  commandsOfLine,
  failedCommandOf,
  isSetUp,
  likenessOf,
  onlyLooks,
} from './command-lines.ts';
import { diagnose, mayHaveFailed, signatureOf } from './errors.ts';
import { remarksIn } from './remarks.ts';

/** The checkout in which a conversation was held, and the user's home. */
export interface Folders {
  checkout: string;
  home: string;
}

/** A fix is among the next few commands. */
const WAIT = 6;
export const MIN_LIKENESS = 0.4;
const [MAX_COMMAND, MAX_MESSAGE, MAX_REPLY] = [200, 500, 200];
/** A secret is known by the words around it, so a text is masked with this many more characters, and cut after that. */
const MARGIN = 1000;

export const hashOfSignature = (signature: string): string => shortHash(signature, 8);

/** A text as it is kept: masked, and with paths that hold on any machine. */
function keptText(text: string, { checkout, home }: Folders): string {
  return withoutSecrets(text)
    .replace(new RegExp(`${escapeRegex(checkout)}(?:/(?=\\S)|(?![\\w.-]))`, 'g'), (root) =>
      root.endsWith('/') ? '' : '.',
    )
    .replaceAll(`${home}/`, '~/');
}

const cut = (text: string, length: number): string =>
  text.length > length ? `${text.slice(0, length)}…` : text;

const keptCommand = (source: string, folders: Folders): string =>
  cut(
    keptText(source.slice(0, MAX_COMMAND + MARGIN), folders)
      .replace(/\s*\\\n\s*/g, ' ')
      .replace(/\n[\s\S]*/, ' …'),
    MAX_COMMAND,
  );

const keptReply = (reply: string, folders: Folders): string =>
  keptText(reply, folders)
    .replace(/\s+/g, ' ')
    .replace(new RegExp(`^.+(?=.{${MAX_REPLY}}$)`), '…');

/** How well a command that worked answers a failure, from 0 to 1. Null if it cannot be its fix. */
function fitOf(failure: Failure, candidate: Command, hasSetUp: boolean): number | null {
  const { cause, subject } = failure;
  const failed = failedCommandOf(failure);
  const isSameProgram = failed.program === candidate.program;
  // A command that only looks around is the fix only of one like it.
  if (onlyLooks(candidate) && !(onlyLooks(failed) && isSameProgram)) return null;
  if (cause === 'word' && isSameProgram && !hasSetUp && candidate.words.includes(subject)) return null;
  // Where the error blames no word, only another way to run the same task is a fix.
  const [task, otherTask] = [failed, candidate].map(({ words }) =>
    words.slice(1).filter((word) => !word.startsWith('-')),
  );
  if (cause === 'denied' && task?.[0] && !otherTask?.includes(task[0])) return null;
  if (cause === 'other' && !` ${otherTask?.join(' ')}`.endsWith(` ${task?.join(' ')}`)) return null;
  const namesProgram =
    cause === 'program' &&
    candidate.words.some((word) => posix.basename(word).startsWith(posix.basename(subject)));
  const bonus = namesProgram ? MIN_LIKENESS : isSameProgram ? MIN_LIKENESS / 2 : 0;
  return Math.min(1, likenessOf(failed.source, candidate.source) + bonus);
}

/** Each command of a line, with the commands that set the shell up for it. */
const withSetUp = (commands: readonly Command[], command: Command): string =>
  [...commands.slice(0, commands.indexOf(command)).filter(isSetUp), command]
    .map(({ source }) => source)
    .join(' && ');

const describe = (commands: readonly Command[], command: Command, folders: Folders): string =>
  keptCommand(withSetUp(commands, command), folders).replace(/^cd "?\.\/?"? && /, '');

function offerFix(failure: Failure, commands: readonly Command[], line: number, folders: Folders): void {
  for (const candidate of commands.filter((command) => !isSetUp(command))) {
    const command = describe(commands, candidate, folders);
    // It works as it is now, so nothing in it was wrong.
    if (command === failure.command) failure.wait = 0;
    const fit = failure.wait > 0 ? fitOf(failure, candidate, command.includes(' && ')) : null;
    // The next command is kept even if it is unlike, since other conversations may bear it out.
    const likeness = fit !== null && fit < MIN_LIKENESS ? 0 : fit;
    if (likeness !== null && likeness > (failure.fix?.likeness ?? -1))
      failure.fix = { line, command, likeness };
  }
}

function addCommand(digest: Digest, event: CommandEvent, line: number, folders: Folders): void {
  const commands = commandsOfLine(event.command);
  const diagnosis = mayHaveFailed(event) ? diagnose(event, commands) : null;
  const hasWorked = !diagnosis && !event.exitCode;
  for (const failure of digest.failures.slice(-WAIT).filter(({ wait }) => wait > 0)) {
    if (hasWorked) offerFix(failure, commands, line, folders);
    failure.wait = Math.max(0, failure.wait - 1);
  }
  const [only] = commands;
  // In a longer line, another part may be why it worked.
  if (
    hasWorked &&
    event.exitCode === 0 &&
    only &&
    commands.length === 1 &&
    !onlyLooks(only) &&
    only.source.startsWith(only.words[0] ?? '')
  ) {
    const signatures = only.words
      .slice(0, 8)
      .map((word, at) => (at === 0 ? signatureOf(word) : signatureOf(only.program, word)));
    addNew(digest.disproved, signatures.map(hashOfSignature));
  }
  const id = shortHash(event.id || `${digest.path} ${line}`, 10);
  if (!diagnosis || digest.failures.some((failure) => failure.id === id)) return;
  const { cause, culprit } = diagnosis;
  const [command, error] = [describe(commands, culprit, folders), keptText(diagnosis.error, folders)];
  const [subject = '', signature = ''] = [diagnosis.subject, diagnosis.signature].map((text) =>
    keptText(text, folders),
  );
  // A word that is masked in its command is a secret, though it may not look like one alone.
  if (cause === 'word' && !keptText(culprit.source, folders).includes(subject)) return;
  digest.failures.push({
    id,
    line,
    at: digest.at,
    cause,
    subject,
    signature: hashOfSignature(signature),
    command,
    error,
    wait: WAIT,
  });
}

function addNew(list: string[], values: readonly string[]): void {
  for (const value of values) if (!list.includes(value)) list.push(value);
}

function addFile({ files, reader }: Digest, written: string, { checkout }: Folders): void {
  const path = posix.relative(checkout, posix.resolve(reader.folder, written.replaceAll('\\', '/')));
  // Some are only words of a command.
  if (!path.startsWith('..') && /^[^\s$*]{1,200}\.[a-z]\w{0,9}$/i.test(path)) addNew(files, [path]);
}

function addRemarks(digest: Digest, typed: string, line: number, folders: Folders): void {
  // Masking is slow, so it waits until there is something to keep.
  if (remarksIn(typed).length === 0) return;
  const message = keptText(typed, folders);
  for (const remark of remarksIn(message))
    if (!digest.remarks.some(({ text }) => text === remark.text))
      digest.remarks.push({
        ...remark,
        line,
        at: digest.at,
        message: cut(message, MAX_MESSAGE),
        reply: keptReply(digest.reply, folders),
      });
}

export function addEvent(digest: Digest, event: ConversationEvent, line: number, folders: Folders): void {
  digest.counts.events++;
  if (event.kind === 'typed') addRemarks(digest, event.text, event.line ?? line, folders);
  else if (event.kind === 'reply') digest.reply = event.text.slice(-MAX_REPLY - MARGIN);
  else if (event.kind === 'command') addCommand(digest, event, line, folders);
  else if (event.kind === 'skill') addNew(digest.skills, [withoutSecrets(event.name.slice(0, 100))]);
  else if (event.kind === 'read') addFile(digest, event.path, folders);
  else {
    addFile(digest, event.edit.path, folders);
    // After an edit, a command may work because of that.
    for (const failure of digest.failures.slice(-WAIT)) if (failure.cause === 'other') failure.wait = 0;
  }
}

/** Masks what a digest holds for the events still to come. Call it before the digest is stored. */
export function seal(digest: Digest, folders: Folders): void {
  const { reader } = digest;
  const masked = (text: string) => withoutSecrets(text.slice(0, MAX_MESSAGE + 2 * MARGIN));
  digest.reply = keptReply(digest.reply, folders);
  reader.origin = reader.origin.replace(/\/\/[^/]*@/, '//');
  reader.calls = reader.calls.map(([id, command]) => [id, masked(command)]);
  reader.queue = reader.queue.map(({ line, text }) => ({ line, text: masked(text) }));
}

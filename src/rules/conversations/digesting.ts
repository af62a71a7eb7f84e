// Adds the events of a conversation to its digest, one at a time, so that a file of any size can be streamed.

import { posix } from 'node:path';
import { shortHash } from '../../lib/base/hash.ts';
import { findCredentialNames } from '../../lib/secrets/credential-names.ts';
import { REDACTED, secretsIn, withoutSecrets } from '../../lib/text/secrets.ts';
import type { Digest } from '../../model/conversations/digest.ts';
import type { CommandEvent, ConversationEvent } from '../../model/conversations/events.ts';
import { type Command, commandsOfLine, failedCommandOf, onlyLooks, packageOf } from './command-lines.ts';
import { type Diagnosis, diagnose, inPackage, isAboutTask, mayHaveFailed, signatureOf } from './errors.ts';
import { offerFix } from './fixes.ts';
import {
  cut,
  endOfReply,
  type Folders,
  keptCommand,
  keptReply,
  keptText,
  withLocalPaths,
} from './kept-text.ts';
import { masked, mayGivePassword, withoutArguments } from './masking.ts';
import { remarksIn } from './remarks.ts';

/** A fix is among the next few commands. */
const WAIT = 6;
const MAX_MESSAGE = 500;
/** The most that is kept of a call without its result, or of a message in the queue. */
const MAX_OPEN_TEXT = 2500;
/** Such a line ends with 0 whatever happened. */
const HIDES_FAILURE = /\|\||2> ?\/dev\/null/;
/** Near these words, a secret may be any plain word. */
const ABOUT_SECRETS = /pass(?:word|phrase)|secret|credential|\b(?:token|key|pin)s?\b/i;

const hashOf = (signature: string): string => shortHash(signature, 8);

function addNew(list: string[], values: readonly string[]): void {
  for (const value of values) if (!list.includes(value)) list.push(value);
}

const waitingIn = ({ failures }: Digest) => failures.slice(-WAIT).filter(({ wait }) => wait > 0);

/** The signatures that a line disproves by working. In a longer one, another part may be why it worked. */
function disprovedBy(commands: readonly Command[], folders: Folders): string[] {
  const [command, other] = commands.filter(({ program }) => program !== 'cd');
  if (!command || other || onlyLooks(command) || !command.source.startsWith(command.words[0] ?? ''))
    return [];
  const [program = '', ...args] = command.words.slice(0, 8);
  const name = withLocalPaths(packageOf(commands), folders).replace(/^\.$/, '');
  return [signatureOf(program), ...args.map((word) => signatureOf(command.program, word))].map((signature) =>
    hashOf(inPackage(signature, name)),
  );
}

/** Null for a failure that is not this repository's, or that is about a secret. */
function keptFailure(
  { cause, culprit, ...found }: Diagnosis,
  commands: readonly Command[],
  folders: Folders,
) {
  const command = keptCommand(commands, culprit, folders);
  // An error may repeat a secret of its command, without the words that give it away.
  const secrets = secretsIn(culprit.source);
  const [subject = '', signature = '', error = ''] = [found.subject, found.signature, found.error].map(
    (text) =>
      keptText(
        secrets.reduce((masked, secret) => masked.replaceAll(secret, REDACTED), text),
        folders,
      ),
  );
  const name = isAboutTask({ cause, subject, error }) ? packageOf(commandsOfLine(command)) : '';
  return /^(?:[/~*]|\.\.)/.test(name) || subject.includes(REDACTED)
    ? null
    : { cause, subject, signature: hashOf(inPackage(signature, name)), command, error };
}

function addCommand(digest: Digest, event: CommandEvent, line: number, folders: Folders): void {
  const commands = commandsOfLine(event.command);
  const diagnosis = mayHaveFailed(event) ? diagnose(event, commands) : null;
  const hasWorked = !diagnosis && !event.exitCode && !HIDES_FAILURE.test(event.command);
  for (const failure of waitingIn(digest)) {
    failure.wait--;
    if (hasWorked) offerFix(failure, commands, line, folders);
  }
  if (hasWorked && event.exitCode === 0) addNew(digest.disproved, disprovedBy(commands, folders));
  const failure = diagnosis && keptFailure(diagnosis, commands, folders);
  const id = failure && shortHash(event.id || `${digest.path} ${line}`, 10);
  if (id && !digest.failures.some((other) => other.id === id))
    digest.failures.push({ ...failure, id, line, at: digest.at, wait: WAIT });
}

function addFile({ files, reader }: Digest, written: string, { checkout }: Folders): void {
  const path = posix.relative(checkout, posix.resolve(reader.folder, written.replaceAll('\\', '/')));
  // Some are only words of a command.
  const isFile = !path.startsWith('..') && /^[^\n$*]{1,200}\.[a-z]\w{0,9}$/i.test(path);
  if (isFile && !files.includes(path)) addNew(files, [withoutSecrets(path)]);
}

function addTyped(digest: Digest, typed: string, line: number, folders: Folders): void {
  // What follows is another task, unless the person spoke of that program.
  for (const failure of waitingIn(digest))
    if (!typed.includes(failedCommandOf(failure).program)) failure.wait = 0;
  // Masking is slow, so it waits until there is something to keep.
  if (remarksIn(typed).length === 0) return;
  const [whole, reply] = [keptText(typed, folders), keptReply(digest.reply, folders)];
  const talk = `${reply} ${whole}`;
  const mayHoldSecret =
    ABOUT_SECRETS.test(talk) || findCredentialNames(talk).length > 0 || whole.includes(REDACTED);
  for (const { isBorrowed, ...remark } of remarksIn(whole)) {
    if ((mayHoldSecret && isBorrowed) || mayGivePassword(remark.text)) continue;
    const message = mayHoldSecret ? remark.text : cut(whole, MAX_MESSAGE);
    if (!digest.remarks.some(({ text }) => text === remark.text))
      digest.remarks.push({ ...remark, line, at: digest.at, message, reply });
  }
}

export function addEvent(digest: Digest, event: ConversationEvent, line: number, folders: Folders): void {
  digest.counts.events++;
  if (event.kind === 'typed') addTyped(digest, event.text, event.line ?? line, folders);
  else if (event.kind === 'reply') digest.reply = endOfReply(event.text);
  else if (event.kind === 'command') addCommand(digest, event, line, folders);
  else if (event.kind === 'skill') addNew(digest.skills, [withoutSecrets(event.name.slice(0, 100))]);
  else if (event.kind === 'read') addFile(digest, event.path, folders);
  else {
    addFile(digest, event.edit.path, folders);
    // After an edit, a command may work because of that.
    for (const failure of waitingIn(digest)) if (failure.cause === 'other') failure.wait = 0;
  }
}

/** Masks what a digest holds for the events still to come, and drops the words that nothing needs. Call it before storing one. */
export function seal(digest: Digest, folders: Folders): void {
  const { reader } = digest;
  const kept = (text: string) => masked(text.slice(0, MAX_OPEN_TEXT));
  digest.reply = keptReply(digest.reply, folders);
  digest.failures = digest.failures.map((failure) =>
    failure.cause === 'other' && !failure.fix
      ? { ...failure, command: '', error: '', wait: 0 }
      : withoutArguments(failure),
  );
  reader.origin = reader.origin.replace(/\/\/[^/]*@/, '//');
  reader.calls = reader.calls.map(([id, command]) => [id, kept(command)]);
  reader.queue = reader.queue.map(({ line, text }) => ({ line, text: kept(text) }));
}

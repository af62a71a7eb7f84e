// The interface of a reader of conversations, and what the readers share. No client promises its format.

import { isObject, toText } from '../lib/formats/lenient-fields.ts';
import { asShellWord } from '../lib/shell/quoting.ts';
import type { ReaderState } from '../model/conversations/digest.ts';
import type { ConversationEvent } from '../model/conversations/events.ts';
import type { Machine } from '../stores/store.ts';
import { editsInToolInput } from './events.ts';

export interface ConversationFile {
  path: string;
  /** Where it started, if its records do not say. */
  folder?: string;
}

export interface ConversationReader {
  /** The label of its host. */
  host: string;
  /** The files that may be about these checkouts. A file's own start folder decides. */
  filesOn(machine: Machine, checkouts: readonly string[]): ConversationFile[];
  /** For a file that is one JSON value and not JSON Lines: its records, each with its line. */
  recordsIn?(text: string): [record: unknown, line: number][];
  /** The events of one record, or null for a record of an unknown type. It updates `state`. */
  read(record: Record<string, unknown>, state: ReaderState, line: number): ConversationEvent[] | null;
}

/** The words of a message, which is a string or a list of parts. */
export const textOfParts = (content: unknown): string =>
  [content]
    .flat()
    .flatMap((part) => (isObject(part) ? part.text : part))
    .filter((text) => typeof text === 'string')
    .join('\n');

export function addLinks({ links }: ReaderState, ...ids: string[]): void {
  for (const id of ids) if (id && !links.includes(id)) links.push(id);
}

/** An interrupted call never gets its result, so only the latest ones are kept. */
const MAX_OPEN_CALLS = 50;

export function openCall({ calls }: ReaderState, id: string, command: string): void {
  if (calls.push([id, command]) > MAX_OPEN_CALLS) calls.shift();
}

/** A command as it would be run from where the conversation started. */
export const inFolder = (state: ReaderState, folder: string, command: string): string =>
  command && folder && folder !== state.folder ? `cd ${asShellWord(folder)} && ${command}` : command;

/** Returns the command of the call, if it is an open one. */
export function closeCall({ calls }: ReaderState, id: string): string | undefined {
  const at = calls.findIndex(([each]) => each === id);
  return at < 0 ? undefined : calls.splice(at, 1)[0]?.[1];
}

/** Clients queue their own notices as JSON, among what a person types. */
const JSON_OBJECT = /^\s*\{".*\}\s*$/s;

export const typedBy = ({ author }: ReaderState, text: string, line?: number): ConversationEvent[] =>
  author === 'person' && text.trim() && !JSON_OBJECT.test(text)
    ? [{ kind: 'typed', text: text.trim(), line }]
    : [];

/** The edits, or else the read, in the input of a file tool of Claude Code or Gemini CLI. */
export function fileEventsIn(input: Record<string, unknown>): ConversationEvent[] {
  const path = toText(input.file_path ?? input.notebook_path ?? input.absolute_path);
  const edits = path ? editsInToolInput({ tool_input: input }) : [];
  return edits?.map((edit) => ({ kind: 'edit', edit })) ?? [{ kind: 'read', path }];
}

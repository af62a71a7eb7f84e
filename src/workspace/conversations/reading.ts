// Reads one file of a conversation, from where the last reading ended.

import { createHash } from 'node:crypto';
import fs from 'node:fs';
import type { ConversationReader } from '../../hosts/conversations.ts';
import { CONVERSATION_READERS } from '../../hosts/readers.ts';
import { LIMITS } from '../../lib/base/limits.ts';
import { parseTime } from '../../lib/base/time.ts';
import { isObject } from '../../lib/formats/lenient-fields.ts';
import { type Digest, emptyDigest } from '../../model/conversations/digest.ts';
import type { ConversationEvent } from '../../model/conversations/events.ts';
import { tryOr } from '../system/disk.ts';
import { isCompressed, linesOf } from './lines.ts';

const TAIL_BYTES = 256;
/** A file that is one JSON value cannot be streamed. */
const WHOLE_FILE_BYTES = 4 * LIMITS.conversationLineBytes;

function tailOf(descriptor: number, offset: number): string {
  const bytes = Buffer.alloc(Math.min(offset, TAIL_BYTES));
  fs.readSync(descriptor, bytes, 0, bytes.length, offset - bytes.length);
  return createHash('sha256').update(bytes).digest('hex').slice(0, 12);
}

const isWhole = (path: string): boolean => path.endsWith('.json');

/** Whether the file has only grown since it was read. */
export const canResume = (descriptor: number, { path, position }: Digest): boolean =>
  !isWhole(path) &&
  !isCompressed(path) &&
  fs.fstatSync(descriptor).size > position.offset &&
  tailOf(descriptor, position.offset) === position.tail;

/** Each record with its line. It moves the digest's position along, and leaves a torn last line for the next time. */
function* recordsOf(
  descriptor: number,
  reader: ConversationReader,
  digest: Digest,
): Generator<[unknown, number]> {
  const { path, position, counts } = digest;
  if (isWhole(path)) {
    if (fs.fstatSync(descriptor).size > WHOLE_FILE_BYTES) counts.skipped++;
    else yield* tryOr(() => reader.recordsIn?.(fs.readFileSync(descriptor, 'utf8').trim()), null) ?? [];
    return;
  }
  for (const { text, size, isEnded } of linesOf(descriptor, path, position.offset)) {
    const record: unknown = text === null ? undefined : tryOr(() => JSON.parse(text.trim()), undefined);
    if (!isEnded && text !== null && record === undefined) break;
    if (text === null) counts.skipped++;
    else if (text.trim()) yield [record, position.lines + 1];
    position.offset += size;
    position.lines += Number(isEnded);
  }
  if (!isCompressed(path)) position.tail = tailOf(descriptor, position.offset);
}

/** The events of each record that has not been read yet, with its line. */
export function* eventsOf(
  descriptor: number,
  reader: ConversationReader,
  digest: Digest,
): Generator<[ConversationEvent[], number]> {
  for (const [record, line] of recordsOf(descriptor, reader, digest)) {
    const events = isObject(record) ? reader.read(record, digest.reader, line) : null;
    digest.counts[events ? 'known' : 'unknown']++;
    if (events?.length && isObject(record))
      digest.at = parseTime(record.timestamp) ?? (digest.at || Math.floor(fs.fstatSync(descriptor).mtimeMs));
    yield [events ?? [], line];
  }
}

/** The events of each record in a digest's file, from its start. The digest stays as it is. */
export function* eventsFromStart({
  host,
  path,
  reader: { folder },
}: Digest): Generator<{ events: ConversationEvent[]; line: number; at: number }> {
  const reader = CONVERSATION_READERS.find((each) => each.host === host);
  if (!reader) return;
  const [digest, descriptor] = [emptyDigest(host, path, folder), fs.openSync(path, 'r')];
  try {
    for (const [events, line] of eventsOf(descriptor, reader, digest)) yield { events, line, at: digest.at };
  } finally {
    fs.closeSync(descriptor);
  }
}

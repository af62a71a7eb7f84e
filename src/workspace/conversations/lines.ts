// Streams the lines of a file of any size.

import fs from 'node:fs';
import { Decompress } from 'fzstd';
import { LIMITS, MEGABYTE } from '../../lib/base/limits.ts';

const NEWLINE = 10;
/** The first line says whose a conversation is, so the first read is small. */
const [FIRST_READ, LATER_READS] = [64 * 1024, MEGABYTE];

function* chunksOf(descriptor: number, offset: number): Generator<Buffer> {
  for (let position = offset, size = FIRST_READ; ; size = LATER_READS) {
    const buffer = Buffer.allocUnsafe(size);
    const length = fs.readSync(descriptor, buffer, 0, size, position);
    if (length === 0) return;
    position += length;
    yield buffer.subarray(0, length);
  }
}

function* decompressed(chunks: Iterable<Buffer>): Generator<Buffer> {
  const ready: Buffer[] = [];
  const stream = new Decompress((bytes) => ready.push(Buffer.from(bytes)));
  for (const chunk of chunks) {
    stream.push(chunk);
    yield* ready.splice(0);
  }
}

export interface FileLine {
  /** Null if it is past the limit. */
  text: string | null;
  /** Its length in bytes, with its line break. */
  size: number;
  /** False for a last line without a line break, which may still be growing. */
  isEnded: boolean;
}

export const isCompressed = (path: string): boolean => path.endsWith('.zst');

export function* linesOf(descriptor: number, path: string, offset: number): Generator<FileLine> {
  const chunks = chunksOf(descriptor, offset);
  let [pieces, size]: [Buffer[], number] = [[], 0];
  function take(piece: Buffer): void {
    size += piece.length;
    if (size <= LIMITS.conversationLineBytes) pieces.push(piece);
  }
  function finish(isEnded: boolean): FileLine {
    const bytes = pieces.length === 1 ? pieces[0] : Buffer.concat(pieces);
    const line = { text: size > LIMITS.conversationLineBytes ? null : String(bytes), size, isEnded };
    [pieces, size] = [[], 0];
    return line;
  }
  for (const chunk of isCompressed(path) ? decompressed(chunks) : chunks) {
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, start)) {
      take(chunk.subarray(start, end + 1));
      start = end + 1;
      yield finish(true);
    }
    if (start < chunk.length) take(chunk.subarray(start));
  }
  if (size > 0) yield finish(false);
}

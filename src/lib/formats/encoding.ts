import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { windows1252fromString } from '@exodus/bytes/single-byte.js';
import { chardet } from 'jschardet';
import * as z from 'zod';
import { Unreadable } from '../base/errors.ts';
import { groupsOf } from '../base/groups.ts';
import { LIMITS } from '../base/limits.ts';

export const contentSchema = z.object({
  text: z.string(),
  encoding: z.enum([
    'utf-8',
    'utf-8-bom',
    'utf-16le',
    'utf-16le-bom',
    'utf-16be',
    'utf-16be-bom',
    'windows-1252',
  ]),
  /** In base64, for a damaged file whose text would not give its bytes back. */
  bytes: z.base64().optional(),
});

/** A file's text, with what it takes to write the same bytes again. */
export type Content = z.infer<typeof contentSchema>;

export const utf8 = (text: string): Content => ({ text, encoding: 'utf-8' });

/** The encodings to choose among, by the detector's names for them. */
const DETECTED: Record<string, Content['encoding']> = {
  ascii: 'utf-8',
  'utf-8': 'utf-8',
  'utf-16-le': 'utf-16le',
  'utf-16-be': 'utf-16be',
  cp1252: 'windows-1252',
};

const DETECTION = {
  includeEncodings: [...Object.keys(DETECTED), 'utf-8-sig', 'utf-16'],
  compatNames: false,
  maxBytes: LIMITS.sharedFileBytes,
};

export function decode(bytes: Buffer): Content {
  // It names no encoding for what holds control codes or starts like a binary format, as "BM25" does.
  const label = DETECTED[chardet.detect(bytes, DETECTION).encoding ?? ''] ?? 'utf-8';
  const bom = getBOMEncoding(bytes);
  const content: Content = { text: legacyHookDecode(bytes, label), encoding: bom ? `${bom}-bom` : label };
  const isWhole = !content.text.includes('\ufffd') || encode(content).equals(bytes);
  return isWhole ? content : { ...content, bytes: bytes.toString('base64') };
}

export function encode({ text, encoding, bytes }: Content): Buffer {
  if (bytes !== undefined) return Buffer.from(bytes, 'base64');
  if (encoding === 'windows-1252') return Buffer.from(windows1252fromString(text));
  const marked = encoding.endsWith('bom') ? `\ufeff${text}` : text;
  if (encoding.startsWith('utf-8')) return Buffer.from(marked);
  const units = Buffer.from(marked, 'utf16le');
  return encoding.startsWith('utf-16be') ? units.swap16() : units;
}

/** By their bytes, as an earlier release may have read those as another text. */
export const sameContent = (a: Content | null, b: Content | null): boolean =>
  a === null || b === null ? a === b : encode(a).equals(encode(b));

export function canEncode(content: Content): boolean {
  try {
    encode(content);
    return true;
  } catch {
    return false;
  }
}

/** Another text in the same encoding. Damaged lines that it still holds keep their bytes. */
export function withText(content: Content, text: string): Content {
  const { encoding } = content;
  if (content.bytes === undefined) return { text, encoding };
  const newline = encode({ text: '\n', encoding: withoutBom(encoding) }).toString('latin1');
  const asBytes = (line: string) => encode({ text: line, encoding: withoutBom(encoding) }).toString('latin1');
  const bom = encode({ text: '', encoding }).toString('latin1');
  const stored = encode(content).toString('latin1', bom.length).split(newline);
  const lines = content.text.split('\n');
  if (stored.length !== lines.length) throw new Unreadable('holds bytes that are no text. Save it as UTF-8.');
  const positionsOf = groupsOf(lines.keys(), (at) => lines[at]);
  const written = text
    .split('\n')
    .map((line) => stored[positionsOf.get(line)?.shift() ?? -1] ?? asBytes(line));
  return decode(Buffer.from(bom + written.join(newline), 'latin1'));
}

export const withoutBom = (encoding: Content['encoding']) =>
  encoding.replace('-bom', '') as Content['encoding'];

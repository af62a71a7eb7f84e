import { isUtf8 } from 'node:buffer';
import * as z from 'zod';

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
});

/** A file's bytes, held as text. `encode(decode(bytes))` gives back any bytes exactly. */
export type Content = z.infer<typeof contentSchema>;

export const utf8 = (text: string): Content => ({ text, encoding: 'utf-8' });

export const sameContent = (a: Content | null, b: Content | null): boolean =>
  a === null || b === null ? a === b : a.encoding === b.encoding && a.text === b.text;

// Bytes 0x80 to 0x9F. The five that the code page leaves undefined stand for themselves.
const WINDOWS_1252 = '€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ';

export function detectUtf16(bytes: Buffer): Content['encoding'] | null {
  const [first, second, third, fourth] = [bytes[0], bytes[1], bytes[2], bytes[3]];
  if (first === 0xff && second === 0xfe) return 'utf-16le-bom';
  if (first === 0xfe && second === 0xff) return 'utf-16be-bom';
  if (first && second === 0 && third && fourth === 0) return 'utf-16le';
  if (first === 0 && second && third === 0 && fourth) return 'utf-16be';
  return null;
}

export function decode(bytes: Buffer): Content {
  const wide = bytes.length % 2 === 0 ? detectUtf16(bytes) : null;
  if (wide) {
    const littleEndian = wide.startsWith('utf-16be') ? Buffer.from(bytes).swap16() : bytes;
    return { text: littleEndian.toString('utf16le', wide.endsWith('bom') ? 2 : 0), encoding: wide };
  }
  if (!isUtf8(bytes)) {
    const text = bytes
      .toString('latin1')
      .replace(/[\x80-\x9f]/g, (c) => WINDOWS_1252.charAt(c.charCodeAt(0) - 0x80));
    return { text, encoding: 'windows-1252' };
  }
  const hasBom = bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf;
  return hasBom ? { text: bytes.toString('utf8', 3), encoding: 'utf-8-bom' } : utf8(bytes.toString());
}

export function encode({ text, encoding }: Content): Buffer {
  const marked = encoding.endsWith('bom') ? `\ufeff${text}` : text;
  if (encoding.startsWith('utf-8')) return Buffer.from(marked);
  if (encoding.startsWith('utf-16le')) return Buffer.from(marked, 'utf16le');
  if (encoding.startsWith('utf-16be')) return Buffer.from(marked, 'utf16le').swap16();
  const latin1 = text.replace(/[\u0100-\uffff]/g, (c) => String.fromCharCode(0x80 + WINDOWS_1252.indexOf(c)));
  return Buffer.from(latin1, 'latin1');
}

export const lineEndingOf = (text: string): string => /\r\n|\n|\r/.exec(text)?.[0] ?? '\n';

export const withUnixLines = (text: string): string =>
  text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text;

/** Whether the text is what UTF-8 looks like when it is read as Windows-1252. */
export function isMisreadUtf8(text: string): boolean {
  const bytes = encode({ text, encoding: 'windows-1252' });
  return (
    isUtf8(bytes) && [...text].every((character) => character <= '\u00ff' || WINDOWS_1252.includes(character))
  );
}

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decode, decodeAsLegacy, encode, encodingFaults, withText } from '../../src/lib/formats/encoding.ts';
import { scaled } from '../support/search.ts';

const bytesOf = (latin1) => Buffer.from(latin1, 'latin1');
const PROSE = 'Round each line to whole cents, because the café invoices drift.\n';

test.each([
  ['one accent', PROSE],
  ['several scripts', 'Größe 日本 🚲\n'],
  ['escape codes', `\x1b[31m${PROSE}\x1b$B`],
  ['the start of a binary format', `BM25 ranks the matches. ${PROSE}`],
  ['what looks like UTF-7', 'Use a+AGE-b.\n'],
  ['its only accent far down', `${'Plain words.\n'.repeat(40_000)}café`],
  ['nothing', ''],
])('UTF-8 with %s is UTF-8', (_, text) => {
  expect(decode(Buffer.from(text))).toEqual({ text, encoding: 'utf-8' });
});

test.each([
  ['utf-8-bom', Buffer.from(`\ufeff${PROSE}`)],
  ['utf-16le-bom', Buffer.from(`\ufeff${PROSE}`, 'utf16le')],
  ['utf-16be-bom', Buffer.from(`\ufeff${PROSE}`, 'utf16le').swap16()],
])('%s gives the same text, and its bytes again', (encoding, bytes) => {
  expect(decode(bytes)).toEqual({ text: PROSE, encoding });
  expect(encode(decode(bytes))).toEqual(bytes);
});

test.each([
  ['utf-16le', Buffer.from(PROSE, 'utf16le')],
  ['utf-16be', Buffer.from(PROSE, 'utf16le').swap16()],
  ['windows-1252', bytesOf(PROSE)],
])('%s is a named problem, and what an earlier release stored in it gives its bytes', (encoding, bytes) => {
  expect(encodingFaults(decode(bytes))).toEqual([expect.stringContaining('iconv')]);
  expect(decodeAsLegacy(decode(bytes), encoding)).toEqual({ text: PROSE, encoding });
  expect(encode({ text: PROSE, encoding })).toEqual(bytes);
});

test('Windows-1252 has curly quotes, dashes and the euro', () => {
  expect(decode(bytesOf('The \x93caf\xe9\x94 fare \x96 it\x92s \x805.'), 'windows-1252').text).toBe(
    'The “café” fare – it’s €5.',
  );
});

test.each([
  ['UTF-8 that is cut short', bytesOf('Gr\xc3\xb6\xc3\x9fe\nGr\xc3')],
  ['a BOM and a bad byte', bytesOf('\xef\xbb\xbfGr\xc3\xb6\xc3\x9fe\n\xff\n')],
  ['UTF-16 with half a character', Buffer.from('\ufeffGröße\n\ud83d\n', 'utf16le')],
])('%s shows what is whole, and a new line leaves the damage as it is', (_, bytes) => {
  const content = decode(bytes);
  expect(content.text).toMatch(/^Größe\n/);
  const changed = withText(content, `New.\n${content.text}`);
  expect(changed.text).toBe(`New.\n${content.text}`);
  expect(encode(withText(changed, content.text))).toEqual(bytes);
});

test('any bytes survive being held as text', () => {
  const start = fc.constantFrom([], [0xff, 0xfe], [0xfe, 0xff], [0xef, 0xbb, 0xbf], [65, 0, 66, 0]);
  fc.assert(
    fc.property(start, fc.uint8Array(), (first, rest) => {
      const bytes = Buffer.from([...first, ...rest]);
      expect(encode(JSON.parse(JSON.stringify(decode(bytes))))).toEqual(bytes);
    }),
    { seed: 1, numRuns: scaled(500) },
  );
});

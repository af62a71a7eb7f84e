// Escapes text that no person wrote for an instruction file, where `@file` imports and a comment hides words.

import { asCodeBlock } from '../../lib/markdown/fences.ts';
import { type CodeRange, codeRangesIn, mapRanges } from '../../lib/markdown/ranges.ts';
import { ANY_IMPORT, importedNames } from './imports.ts';

/** Every `@` but those within a word, as in an address. */
const IMPORT_START = /(?:(?<![\p{L}\p{N}\\])(\\*)|(?<=[\p{L}\p{N}])(\\+))@(?=(\S{1,500}))/gu;

/** Escapes imports and comments that are not in `former`. Also in code, as an excerpt may leave a span open. */
export function escapeImports(text: string, former = ''): string {
  const imported = importedNames(former, ANY_IMPORT);
  return text
    .replace(/<!--(?=(.{0,60}))/g, (match, rest) => (former.includes(match + rest) ? match : '<\\!--'))
    .replace(IMPORT_START, (match, leading, inner, rest) =>
      (leading ?? inner).length % 2 === 1 || imported.includes(rest) ? match : `\\${match}`,
    );
}

/**
 * Whether every client will take the same ranges for code as we do. One may not if a backtick is left over,
 * or if code is inside a link's target or a tag.
 */
const isCodeUnambiguous = (text: string, code: readonly CodeRange[]): boolean =>
  !/`|(?:\]\([^)\ufffc]{0,500}|<[a-z/!?][^>\ufffc]{0,500})\ufffc/i.test(
    mapRanges(text, code, { inside: () => '\ufffc' }),
  ) &&
  code.every(
    ({ from, to, block }) => !block?.marker.startsWith('`') || text.slice(from, to).trimEnd().endsWith('```'),
  );

/** Fences a code block that contains an import with backticks, the only code that Gemini CLI recognises. */
function inBackticks(source: string, { block }: CodeRange, former: string): string {
  if (!block || block.marker.startsWith('`') || escapeImports(source, former) === source) return source;
  const [prefix = ''] = source.split(block.marker || (block.content.split('\n', 1)[0] ?? ''), 1);
  if (prefix.trim() !== '') return escapeImports(source, former);
  const indent = block.marker ? prefix : prefix.replace(/(?: {4}|\t)$/, '');
  return asCodeBlock(block.content, block.marker.replace(/^~+/, '')).replace(/^(?=.)/gm, indent);
}

/** Escapes the prose and leaves the code, so that a command such as `npm i @scope/name` can still be copied. */
export function escapeProse(text: string, { former = '', mayReachGemini = true } = {}): string {
  const code = codeRangesIn(text);
  if (!isCodeUnambiguous(text, code)) return escapeImports(text, former);
  return mapRanges(text, code, {
    outside: (prose) => escapeImports(prose, former),
    inside: (source, range) => (mayReachGemini ? inBackticks(source, range, former) : source),
  });
}

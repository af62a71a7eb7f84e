// `@file` in an instruction file, by which some agent clients load another file.

import { bodyStartOf } from '../../lib/markdown/front-matter.ts';
import { managedBlocksIn } from '../../lib/markdown/managed-blocks.ts';
import { mapRanges, replaceCode } from '../../lib/markdown/ranges.ts';

/** Claude Code also imports from within bold text and links. */
export const ANY_IMPORT = /(?<=^|[\s*[>])@((?:[^\s\\\]*)]|\\ )+)/gm;
export const SPACED_IMPORT = /(?<=^|\s)@(\S+)/gm;

/** The names that a text imports, as written. Code and comments are ignored. */
export function importedNames(text: string, pattern: RegExp): string[] {
  if (text.search(pattern) < 0) return [];
  const body = mapRanges(text, managedBlocksIn(text), { inside: () => '' }).slice(bodyStartOf(text));
  const prose = replaceCode(body, ' ').replace(/<!--[\s\S]*?-->/g, ' ');
  return [...prose.matchAll(pattern)].map(([, name = '']) => name.replaceAll('\\ ', ' '));
}

/** The file that an import loads: its name without an anchor, or the punctuation that ends a sentence. */
export const importedFileOf = (name: string): string => name.replace(/#.*|[,.;:!?]+$/g, '');

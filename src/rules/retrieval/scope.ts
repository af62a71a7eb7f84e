// Matches items to a file that an agent reads or edits, by path instead of by words.

import { memoizeOnDisk } from '../../lib/base/memo.ts';
import { toText } from '../../lib/formats/lenient-fields.ts';
import { bodyStartOf, parseMarkdownFile } from '../../lib/markdown/front-matter.ts';
import type { Source } from '../../snapshot/snapshot.ts';
import { mentionsIn } from '../grounding/mentions.ts';
import type { Candidates } from './matching.ts';
import { isMasked, textOf } from './passages.ts';
import { matchScope, type Scope } from './scope-match.ts';
import { isBackground } from './trust.ts';

const MAX_FOR_FILES = 3;
/** The front-matter keys by which the tools scope a rule. */
const SCOPE_KEYS = ['paths', 'globs', 'applyto', 'applies_to', 'files'];
const MAX_GLOBS = 100;

function expandBraces(glob: string): string[] {
  const [, start, choices, end] = /^(.*?)\{([^{}]*)\}(.*)$/.exec(glob) ?? [];
  if (choices === undefined) return [glob];
  const ends = expandBraces(end ?? '');
  return choices
    .split(',')
    .flatMap((choice) => ends.map((rest) => start + choice.trim() + rest))
    .slice(0, MAX_GLOBS);
}

function globsOf({ file: { text } }: Source): string[] {
  const { fields } = parseMarkdownFile(text.slice(0, bodyStartOf(text)));
  return SCOPE_KEYS.flatMap((key) => [fields[key]].flat())
    .flatMap((value) =>
      toText(value)
        .slice(0, 2000)
        .split(/,(?![^{]*\})/),
    )
    .map((glob) => glob.trim().replaceAll('\\', '/').replace(/^\.\//, '/'))
    .flatMap(expandBraces)
    .filter((glob) => glob !== '' && !/^[*/]+$/.test(glob))
    .slice(0, MAX_GLOBS);
}

export const scopeOf = memoizeOnDisk(
  'scope',
  (source: Source): Scope => {
    if (isBackground(source)) return { paths: [], globs: [] };
    const mentions = mentionsIn(`${source.title}\n${textOf(source)}`);
    return {
      paths: [...new Set(mentions.map(({ path }) => path.replace(/^\.?\//, '')))],
      globs: globsOf(source),
    };
  },
  isMasked,
);

/** `files` are relative to the root. */
export function matchFiles(sources: readonly Source[], files: readonly string[]): Candidates {
  const matches = sources.flatMap((source) => {
    const [closest] = files
      .flatMap((file) => matchScope(scopeOf(source), file) ?? [])
      .sort((a, b) => b.value - a.value);
    if (!closest) return [];
    const { file, value, reason } = closest;
    return { source, relevance: { value, matched: () => [file], terms: 1 }, reason };
  });
  return {
    matches,
    misses: [],
    otherwise: `it is not about ${files.join(' or ')}`,
    maxMatches: MAX_FOR_FILES,
  };
}

// What a detector looks for in a text. Regular expressions come from the repository, so they run on an engine that cannot backtrack.

import { RE2JS } from 're2js';
import { messageOf } from '../../lib/base/errors.ts';
import { escapeRegex } from '../../lib/base/literal.ts';
import { memoizeRecent } from '../../lib/base/memo.ts';
import { asCodeSpan } from '../../lib/markdown/fences.ts';
import { count, orList } from '../../lib/text/words.ts';
import type { Detector } from '../../model/constraints/check.ts';

const MAX_REGEX_LENGTH = 1000;

const compiled = memoizeRecent((pattern: string) => RE2JS.compile(pattern, RE2JS.MULTILINE));

function regexFault(pattern: string): string | null {
  if (pattern.length > MAX_REGEX_LENGTH)
    return `its regular expression is over ${count(MAX_REGEX_LENGTH)} characters long`;
  try {
    return compiled(pattern).test('') ? 'its regular expression matches an empty line too' : null;
  } catch (error) {
    const cause = /\(\?<?[=!]|\\[1-9]/.test(pattern)
      ? 'looking ahead or behind, and back references, are not supported'
      : messageOf(error).replace(/^error parsing regexp: |\(\?m\)/g, '');
    return `its regular expression is malformed: ${cause}`;
  }
}

export function patternFault({ pattern, regex }: Detector): string | null {
  if (regex) return regexFault(pattern);
  return /^\r?\n|\n\r?\n/.test(pattern) ? 'its pattern has an empty line, which matches every file' : null;
}

const PIECE =
  /(?:\\[pPx]\{[^}]*\}|\\[pP].|\\x..|\\\d+|\\.|\[\^?\]?(?:\[:\^?\w+:\]|\\.|[^\]])*\]|.)(?:[?*+]|\{[\d,]+\})*/gsu;

/** Returns, for each alternative of a regular expression, the longest literal that its matches contain. */
const requiredLiterals = memoizeRecent((pattern: string): string[] => {
  if (/\(\?[^:]|\\Q/.test(pattern)) return [''];
  const choices = [['']];
  let depth = 0;
  for (const piece of pattern.match(PIECE) ?? []) {
    const runs = choices.at(-1) as string[];
    depth += Number(piece[0] === '(') - Number(piece[0] === ')');
    const literal = depth === 0 && /^(?:[\w @:=<>/,;"'#!-]|\\[^\w])$/.test(piece);
    if (depth === 0 && piece === '|') choices.push(['']);
    else if (literal) runs[runs.length - 1] += piece.slice(-1);
    else runs.push('');
  }
  return choices.map((runs) => runs.reduce((longest, run) => (run.length > longest.length ? run : longest)));
});

/** A quick test that rules out most texts without compiling, the slowest part of checking an edit. */
export const mayMatch = (text: string, { pattern, regex }: Detector): boolean =>
  (regex ? requiredLiterals(pattern) : pattern.split(/\r?\n/).filter(Boolean)).some((needle) =>
    text.includes(needle),
  );

/** A call of a plain word, such as `eval(`, is not the method `model.eval(`, nor the definition of one. */
const NO_METHOD = String.raw`(?<!(?<!\.)\.|->|\b(?:def|fn|func|function) )`;

const asWholeNames = memoizeRecent((pattern: string) => {
  const sources = pattern
    .split(/\r?\n/)
    .filter(Boolean)
    .map((name) => {
      const start = /^\w/.test(name) ? `(?<![\\w$])${/^[a-z]+\($/.test(name) ? NO_METHOD : ''}` : '';
      return start + escapeRegex(name) + (/\w$/.test(name) ? '(?![\\w$])' : '');
    });
  return new RegExp(sources.join('|'));
});

/** Whether the text matches the pattern. As in `grep -F`, each line of an exact pattern is an alternative. */
export function hasMatch(text: string, detector: Detector): boolean {
  if (!mayMatch(text, detector)) return false;
  if (detector.regex) return compiled(detector.pattern).test(text);
  return !detector.in_code || asWholeNames(detector.pattern).test(text);
}

export const describePattern = ({ pattern, regex, in_words: words }: Detector): string =>
  (regex && words) || `${regex ? 'a match of ' : ''}${orList(pattern.split(/\r?\n/).map(asCodeSpan))}`;

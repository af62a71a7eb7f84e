// A file's change as coloured lines. Masked as a whole first, as a secret may span lines.

import { diffWordsWithSpace, structuredPatch } from 'diff';
import { memoizeRecent } from '../src/lib/base/memo.ts';
import { hang, truncate, wrap } from '../src/lib/text/cells.ts';
import { visible } from '../src/lib/text/safe-text.ts';
import { type Style, theme } from '../src/lib/text/theme.ts';
import { plural } from '../src/lib/text/words.ts';

/** Of a longer run of added or removed lines, only the first are shown. */
const MAX_RUN = 5;
/** In a changed line, this many characters stay on each side of a change. */
const NEAR = 36;

const STYLES: Record<string, Style> = { '-': theme.danger, '+': theme.good, ' ': theme.muted };

/** One side of a changed line: its own words stand out, and long stretches that both sides share are cut. */
function sideOf(sign: '-' | '+', before: string, after: string): string {
  const parts = diffWordsWithSpace(before, after, { maxEditLength: 200 });
  if (!parts) return sign === '-' ? before : after;
  const shown = parts.map(({ value, added, removed }, at) => {
    if (added || removed) return added === (sign === '+') ? theme.strong(theme.link(value)) : '';
    const [head, tail] = [
      at > 0 ? value.slice(0, NEAR) : '',
      at < parts.length - 1 ? value.slice(-NEAR) : '',
    ];
    return value.length > 2 * NEAR + 10 ? `${head}…${tail}` : value;
  });
  return shown.join('');
}

/** Pairs the removed lines of a hunk with the added ones, if they are as many. */
function withChangedWords(lines: readonly string[]): readonly string[] {
  const [removed = [], added = []] = ['-', '+'].map((sign) => lines.filter((line) => line.startsWith(sign)));
  if (removed.length !== added.length) return lines;
  const seen = { '-': 0, '+': 0 };
  return lines.map((line) => {
    const sign = line.charAt(0);
    if (sign !== '-' && sign !== '+') return line;
    const at = seen[sign]++;
    return sign + sideOf(sign, removed[at]?.slice(1) ?? '', added[at]?.slice(1) ?? '');
  });
}

function withRunsCut(lines: readonly string[]): string[] {
  const runs: string[][] = [];
  for (const line of lines) {
    if (runs.at(-1)?.[0]?.[0] === line[0]) runs.at(-1)?.push(line);
    else runs.push([line]);
  }
  return runs.flatMap((run) =>
    run.length > MAX_RUN + 1
      ? [...run.slice(0, MAX_RUN), `${run[0]?.[0]}… and ${plural(run.length - MAX_RUN, 'more line')}`]
      : run,
  );
}

/** Masking is most of a diff's time, and the next item in the queue often changes the same file. */
const masked = memoizeRecent((text: string) => visible(text.replaceAll('\r\n', '\n')), 8);

export function diffLines(before: string, after: string, width: number, context: number): string[] {
  const { hunks } = structuredPatch('', '', masked(before), masked(after), '', '', { context });
  return hunks.flatMap((hunk, at) => [
    ...(at > 0 && context > 0 ? [theme.muted('  …')] : []),
    ...withRunsCut(withChangedWords(hunk.lines.filter((line) => !line.startsWith('\\')))).flatMap((line) => {
      const style = STYLES[line.charAt(0)] ?? theme.plain;
      // An unchanged line only says where the change is.
      if (line.startsWith(' ')) return style(truncate(` ${line}`, width));
      return hang(style(`${line.charAt(0)} `), wrap(style(line.slice(1)), width - 2, { trim: false }));
    }),
  ]);
}

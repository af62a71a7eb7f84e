import { fit } from '../../src/lib/text/cells.ts';
import { visibleLine } from '../../src/lib/text/safe-text.ts';
import { theme } from '../../src/lib/text/theme.ts';

const STYLES: [RegExp, keyof typeof theme][] = [
  [/^commit /, 'heading'],
  [/^diff /, 'strong'],
  [/^@@/, 'muted'],
  [/^\+/, 'good'],
  [/^-/, 'danger'],
];

/** A line of git's diff, cut to the width. */
export function diffLine(line: string, width: number): string {
  const style = STYLES.find(([pattern]) => pattern.test(line))?.[1] ?? 'plain';
  return theme[style](fit(visibleLine(line.slice(0, 1000).replaceAll('\t', '  ')), width));
}

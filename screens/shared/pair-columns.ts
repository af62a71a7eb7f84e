import { diffArrays } from 'diff';
import type { DialogOf } from '../../src/app/state/dialog.ts';
import { withStyledCode } from '../../src/lib/markdown/code-spans.ts';
import { wrap } from '../../src/lib/text/cells.ts';
import { visible, visibleLine } from '../../src/lib/text/safe-text.ts';
import { theme } from '../../src/lib/text/theme.ts';
import { ago, andList, joinParts, plural, score } from '../../src/lib/text/words.ts';
import { dateOf } from '../../src/model/grounding/codebase.ts';
import type { Loading } from '../../src/model/lessons/lesson.ts';
import { describeLocation } from '../../src/rules/details/evidence.ts';
import { toolsOf } from '../../src/rules/relations/audience.ts';
import { profileOf, wordsOf } from '../../src/rules/relations/profile.ts';
import { hasTellingTier } from '../../src/stores/lookup.ts';

const MAX_CHARS = 6000;
/** Control characters, which `visible` text never contains. */
const [OPEN, CLOSE] = ['\u0001', '\u0002'];
const BETWEEN_MARKS = new RegExp(`${CLOSE}( *)${OPEN}`, 'g');
const MARKED = new RegExp(`${OPEN}(.*?)${CLOSE}`, 'g');

const tokensOf = (text: string): string[] => text.split(/(\s+|[.,;:](?=\s|$))/).filter(Boolean);

/** Returns both texts, each with brackets around the words that the other lacks. */
function highlightDiff(texts: readonly string[]): string[] {
  const [left = '', right = ''] = texts.map((text) =>
    visible(text)
      .slice(0, MAX_CHARS)
      .replace(/^\*\*(.{1,30}?)\*\*/gm, '$1'),
  );
  // Whole words are compared, as brackets within a link or a command would garble it.
  const changes = diffArrays(tokensOf(left), tokensOf(right), {
    comparator: (a, b) => a.toLowerCase() === b.toLowerCase(),
    maxEditLength: 400,
  })?.map((change) => ({ ...change, value: change.value.join('') }));
  const shared = (changes ?? [])
    .filter(({ added, removed }) => !added && !removed)
    .map(({ value }) => value)
    .join('');
  // If the texts share little, nearly every word would be highlighted.
  if (!changes || 2 * shared.length < Math.min(left.length, right.length)) return [left, right];
  return (['added', 'removed'] as const).map((otherSide) =>
    changes
      .filter((change) => !change[otherSide])
      .map(({ added, removed, value }) =>
        added || removed ? value.replace(/\S+/g, `${OPEN}$&${CLOSE}`) : value,
      )
      .join('')
      .replace(BETWEEN_MARKS, '$1')
      .replace(MARKED, (_, run) => theme.changed(`[${run}]`)),
  );
}

/** Who gets a rule, and when, as that may decide which of two should stay. */
function describeReach(loading: Loading): string {
  const { meantFor, globs, folder, isOnDemand, isBehindPointer } = loading;
  if (isOnDemand) return 'read on demand';
  const tools = andList([...new Set([...meantFor, ...(isBehindPointer ? [] : toolsOf(loading))])]);
  const place = globs || (folder && `${folder}/`) || (isBehindPointer && 'a linked document');
  return `for ${tools || 'agents'}${place ? ` in ${place}` : ''}`;
}

/** The lines of two texts that stand side by side, each `width` wide, with their differences in brackets. */
export function pairColumns(sides: DialogOf<'pair'>['sides'], width: number, now: number): string[][] {
  const texts = highlightDiff(sides.map(({ item }) => wordsOf(profileOf(item))));
  const abouts = sides.map(({ item, copies }) => {
    const date = dateOf(item);
    const about = joinParts([
      item.kind === 'lesson' && item.loading ? visibleLine(describeReach(item.loading)) : item.status,
      item.kind === 'lesson' && item.headings?.length && `under ${visibleLine(item.headings.at(-1) ?? '')}`,
      ...(item.kind === 'lesson' ? (item.context?.tags ?? []).map((tag) => `in ${visibleLine(tag)}`) : []),
      item.tier && hasTellingTier(item) && `${item.tier} ${score(item.score ?? 0)}`,
      date !== null && ago(date, now),
      copies > 1 && `with ${plural(copies - 1, 'copy', 'copies')}`,
    ]);
    return wrap(withStyledCode(theme.muted(about)), width);
  });
  // Both texts start on one line.
  const top = 1 + Math.max(...abouts.map(({ length }) => length));
  return sides.map(({ others = [] }, side) => {
    const below = others.flatMap((other) => [
      '',
      theme.muted(`── ${visibleLine(describeLocation(other))}`),
      visible(wordsOf(profileOf(other))).slice(0, MAX_CHARS),
    ]);
    return [
      ...Array.from({ length: top }, (_, row) => abouts[side]?.[row] ?? ''),
      ...[texts[side] ?? '', ...below].flatMap((text) => wrap(withStyledCode(text), width)),
    ];
  });
}

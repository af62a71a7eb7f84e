// Renders an item as the exact text that an agent gets.

import { memoize, memoizeOnDisk } from '../../lib/base/memo.ts';
import { keepingCodeBlocks } from '../../lib/markdown/ranges.ts';
import { markHidden, visibleLine } from '../../lib/text/safe-text.ts';
import { maskSecrets } from '../../lib/text/secrets.ts';
import { estimateTokens } from '../../lib/text/tokens.ts';
import { firstFew } from '../../lib/text/words.ts';
import type { Source } from '../../snapshot/snapshot.ts';
import { escapeImports } from '../../stores/project/escaping.ts';
import { describeReference, uniqueByPath } from '../grounding/evidence.ts';
import { isMasked, passagesOf, textOf } from '../retrieval/passages.ts';
import { classOf } from '../retrieval/trust.ts';
import { hasProvedHarmful } from '../usage/use.ts';

export interface Rendering {
  text: string;
  tokens: number;
  /** For an excerpt: the number of passages included, and the total. */
  passages?: [number, number];
}

/** Drops blank lines and joins hard-wrapped ones, each of which would cost a quote mark. Code is left alone. */
const compacted = (text: string): string =>
  keepingCodeBlocks(text, (prose) =>
    prose.replace(/\n(?=[a-z(`])(?<=.{60}[^\s|]\n)/g, ' ').replace(/\n{2,}/g, '\n'),
  );

function warningFor(source: Source): string {
  if (source.kind !== 'lesson') return '';
  if (hasProvedHarmful(source)) return 'Warning: this advice proved harmful. Do not follow it.\n';
  return source.type === 'anti-pattern' ? 'Warning: this describes an anti-pattern.\n' : '';
}

function deadReferencesNote(source: Source): string {
  const dead = source.kind === 'document' ? [] : uniqueByPath(source.dead ?? []);
  const details = firstFew(dead, 3, (each) => describeReference(each, true)).join('; ');
  return details && `${visibleLine(`Note: this may be out of date, as ${details}.`)}\n`;
}

function render(source: Source, body: string, passages?: Rendering['passages']): Rendering {
  const repeatsTitle = body
    .replaceAll('**', '')
    .replace(/\s+/g, ' ')
    .startsWith(source.title.replace(/…$/, ''));
  const about = `${classOf(source)}, ${source.id}${passages ? `, an excerpt; all of it is in ${source.path}` : ''}`;
  const heading = visibleLine(repeatsTitle ? `### ${about}` : `### ${source.title.slice(0, 300)} (${about})`);
  // Quoted, so that a heading or an open code fence in stored text ends where the item does.
  const shown = markHidden(compacted(isMasked(source) ? maskSecrets(body) : body));
  const quoted = body && `${shown.replace(/^/gm, '> ').replace(/^> $/gm, '>')}\n`;
  const text = escapeImports(`${heading}\n${warningFor(source)}${deadReferencesNote(source)}${quoted}\n`);
  return { text, tokens: estimateTokens(text), passages };
}

export const renderWhole = memoize((source: Source) => render(source, textOf(source)));

/** Cached separately from the text, as most items are only measured. */
export const tokensOfWhole = memoizeOnDisk(
  'tokens',
  (source: Source) => render(source, textOf(source)).tokens,
  // Not persisted where the id, a note or a warning can change the text.
  (source) =>
    isMasked(source) &&
    (source.kind === 'document' || !source.dead) &&
    !(source.kind === 'lesson' && (source.ids || source.fields.harmful_count)),
);

/** Renders the whole item if it fits in `limit` tokens, or else its best-matching passages in order. */
export function renderWithin(source: Source, limit: number, weights: ReadonlyMap<string, number>): Rendering {
  const passages = tokensOfWhole(source) > limit ? passagesOf(source) : [];
  if (passages.length < 2) return renderWhole(source);
  const matchOf = (terms: readonly string[]) =>
    [...weights].reduce((sum, [term, weight]) => sum + (terms.includes(term) ? weight : 0), 0);
  const ranked = passages
    .map(({ text, terms }, index) => ({ text, index, match: matchOf(terms) }))
    .sort((a, b) => b.match - a.match);
  const best = ranked[0]?.match ?? 0;
  let chosen: typeof ranked = [];
  let result = render(source, '');
  for (const passage of ranked) {
    const together = [...chosen, passage].sort((a, b) => a.index - b.index);
    const body = together
      .map(({ text, index }, at) => (at > 0 && together[at - 1]?.index !== index - 1 ? `[…]\n${text}` : text))
      .join('\n');
    const next = render(source, body, [together.length, passages.length]);
    if (chosen.length > 0 && (next.tokens > limit || passage.match < best / 3)) break;
    [chosen, result] = [together, next];
  }
  return result;
}

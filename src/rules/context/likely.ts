// Names the lessons that came next for a task, so that the agent can ask for one that was not given.

import { visibleLine } from '../../lib/text/safe-text.ts';
import { estimateTokens } from '../../lib/text/tokens.ts';
import { excerpt } from '../../lib/text/words.ts';
import type { Source } from '../../snapshot/snapshot.ts';
import { escapeImports } from '../../stores/project/escaping.ts';
import { isBackground } from '../retrieval/trust.ts';
import { hasProvedHarmful } from '../usage/use.ts';
import type { Eligibility } from './eligibility.ts';
import type { Packing } from './packing.ts';

const MAX_TOKENS = 80;
/** Short, as more titles find more lessons than longer ones do. */
const MAX_TITLE_LENGTH = 40;

// Ids are left out: one costs as much as its title.
const OPENING = 'More, with `assay lookup --query TITLE`:\n';

/** The start of a title in whole words, without the date that a journal puts before it. */
function shortTitleOf({ title }: Source): string {
  const words = title.replace(/^\d{4}-\d\d-\d\d[\s:–—-]*/, '').replace(/[`[\]]/g, '');
  return escapeImports(visibleLine(excerpt(words, MAX_TITLE_LENGTH).replace(/ \S*…$/, '…')));
}

/** A title alone would give an anti-pattern without its warning. */
const isAdvice = (source: Source): boolean =>
  !isBackground(source) &&
  !hasProvedHarmful(source) &&
  !(source.kind === 'lesson' && source.type === 'anti-pattern');

/** Lists the first of `candidates` that fit, and charges the list to the budget. */
export function nameLikely(
  candidates: readonly Source[],
  packing: Packing,
  faultOf: Eligibility['faultOf'],
): { named: Source[]; text: string } {
  const named: Source[] = [];
  let text = OPENING;
  for (const source of candidates) {
    const line = `- ${shortTitleOf(source)}\n`;
    if (text.includes(line) || !isAdvice(source) || faultOf(source) || packing.repeatOf(source)) continue;
    if (estimateTokens(text + line) > MAX_TOKENS) break;
    named.push(source);
    text += line;
  }
  const fits = named.length > 0 && !packing.take({ text, tokens: estimateTokens(text) });
  return fits ? { named, text } : { named: [], text: '' };
}

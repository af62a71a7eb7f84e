// Checks what a reader cites, against the repository itself and never against the reader's copy.

import { Refusal } from '../../lib/base/errors.ts';
import { excerpt, quote as inQuotes } from '../../lib/text/words.ts';
import type { Claim } from '../../model/lessons/answer.ts';
import type { Citation } from '../../model/lessons/proposal.ts';
import type { Knowledge } from '../../snapshot/snapshot.ts';
import { proposableText } from './targets.ts';

export interface CitableFiles {
  /** The path from the root that a reader means. */
  pathOf(written: string): string;
  /** A tracked file's text as the reader got it. Null for any other path. */
  textOf(path: string): string | null;
  /** Where a path or a name is after all. Null if it is nowhere. */
  placeOf(name: string): string | null;
}

const MIN_QUOTE = 3;
const [CONTEXT_LINES, MAX_LINES, MAX_LINE_LENGTH] = [1, 8, 200];

/** Models do not keep indentation, and a brief has escapes that the text has not. */
const squeezed = (text: string): string => text.normalize().replace(/\s+|\\(?=[@!])/g, '');

export const holdsQuote = (text: string, quote: string): boolean =>
  squeezed(quote).length >= MIN_QUOTE && squeezed(text).includes(squeezed(quote));

/** The first and last index of the lines that hold the quote, nearest to `near`. Models miscount lines. */
function linesHolding(lines: readonly string[], quote: string, near: number): [number, number] | null {
  const [parts, wanted] = [lines.map(squeezed), squeezed(quote)];
  const whole = parts.join('');
  const ends: number[] = [];
  for (const { length } of parts) ends.push((ends.at(-1) ?? 0) + length);
  const lineAt = (offset: number) => ends.findIndex((each) => each > offset);
  let best: [number, number] | null = null;
  for (
    let at = whole.indexOf(wanted);
    at >= 0 && (!best || best[0] < near);
    at = whole.indexOf(wanted, at + 1)
  ) {
    const first = lineAt(at);
    if (!best || Math.abs(first - near) < Math.abs(best[0] - near))
      best = [first, lineAt(at + wanted.length - 1)];
  }
  return best;
}

function absenceOf(name: string, items: readonly Knowledge[], files: CitableFiles): Citation {
  const lastPart = name.split('/').findLast(Boolean) ?? name;
  const wordsOf = (item: Knowledge) => [
    proposableText(item),
    ...((item.kind === 'lesson' && item.headings) || []),
  ];
  if (!items.flatMap(wordsOf).some((words) => words.includes(lastPart)))
    throw new Refusal(`it says that ${inQuotes(name)} is absent, which the text does not name`);
  if (/\s/.test(name))
    throw new Refusal(`it says that ${inQuotes(name)} is absent, which is no path or name`);
  const place = files.placeOf(name);
  if (place) throw new Refusal(`it says that ${inQuotes(name)} is absent, but that is in ${place}`);
  return { path: '', line: 0, quote: '', absent: excerpt(name, MAX_LINE_LENGTH), from: 0, code: [] };
}

/** Refuses, with the cause, if the claim does not hold. `items` are those of the case, which may be in no tracked file. */
export function citationOf(claim: Claim, items: readonly Knowledge[], files: CitableFiles): Citation {
  if (claim.absent) return absenceOf(claim.absent.trim(), items, files);
  const path = files.pathOf(claim.path);
  const isWholeFile = claim.quote.trim() !== '' && files.textOf(path)?.trim() === claim.quote.trim();
  if (squeezed(claim.quote).length < MIN_QUOTE && !isWholeFile)
    throw new Refusal('its quote is too short to show anything');
  const own = items.find(
    (item) => [item.id, item.path].includes(path) && holdsQuote(proposableText(item), claim.quote),
  );
  const tracked = files.textOf(path);
  const text = tracked ?? (own && proposableText(own));
  if (text === undefined) throw new Refusal(`it cites ${inQuotes(claim.path)}, which is no tracked file`);
  const lines = text.split(/\r?\n/);
  const range =
    (isWholeFile || holdsQuote(text, claim.quote)) && linesHolding(lines, claim.quote, (claim.line ?? 1) - 1);
  if (!range) throw new Refusal(`its quote ${inQuotes(claim.quote)} is not in ${path}`);
  const from = Math.max(0, range[0] - CONTEXT_LINES);
  const shown = lines.slice(from, Math.min(range[1] + CONTEXT_LINES + 1, from + MAX_LINES));
  const offset = tracked === null && own?.kind === 'lesson' ? (own.lines?.[0] ?? 1) : 1;
  return {
    path: tracked === null && own ? own.path : path,
    line: range[0] + offset,
    quote: excerpt(claim.quote, MAX_LINE_LENGTH),
    absent: '',
    from: from + offset,
    code: shown.map((line) => line.slice(0, MAX_LINE_LENGTH)),
  };
}

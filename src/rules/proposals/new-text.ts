// The text of a reader's edit or merge, as it should stand in its file.

import { Refusal } from '../../lib/base/errors.ts';
import { MASK, REDACTED, secretsIn } from '../../lib/text/secrets.ts';

const MARKER = /^(?:[-*+]|\d+[.)]) +/;

const cellsIn = (row: string): number => row.replace(/^\||\|$/g, '').split(/(?<!\\)\|/).length;

/** A brief escapes what a client would take for an import. */
export const withoutBriefEscapes = (text: string): string => text.replaceAll('\\@', '@');

/** A brief quotes every line, so a reader may give one level of quoting too many or too few. */
function withQuotingOf(former: string, text: string): string {
  const isQuoted = text.split('\n').every((line) => /^(?:>|$)/.test(line));
  if (!former.startsWith('>')) return isQuoted ? text.replace(/^> ?/gm, '') : text;
  if (!isQuoted) return text.replace(/^/gm, '> ');
  return /^> ?>/.test(text) && !/^> ?>/.test(former) ? text.replace(/^> ?/gm, '') : text;
}

/** `formers` are the texts that it replaces, of which the first gives its place. Refuses a text that would damage that. */
export function newTextOf(written: string, formers: readonly string[]): string {
  const [[first = ''], all] = [formers, formers.join('\n')];
  if (
    secretsIn(all).length > 0 ||
    [MASK, REDACTED].some((mask) => written.includes(mask) && !all.includes(mask))
  )
    throw new Refusal(
      'it would overwrite a secret that the reader saw only as a mask. Edit that text yourself',
    );
  const text = withQuotingOf(
    first,
    all.includes('\\@') ? written.trim() : withoutBriefEscapes(written.trim()),
  );
  if (/^\|.*\|$/.test(first) && text.split('\n').some((row) => cellsIn(row) !== cellsIn(first)))
    throw new Refusal('its row has another number of cells than its table');
  const [marker] = MARKER.exec(first) ?? [];
  return marker && formers.length === 1 ? text.replace(MARKER, marker) : text;
}

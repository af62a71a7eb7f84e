// Strips a lesson's boilerplate, so that it has the same text in every store.
// Stored ids and marks are hashes of this text, so its patterns are part of those formats and must not change.
import { shortHash } from '../../lib/base/hash.ts';
import { cleanHeading } from '../../lib/markdown/title.ts';

const FIELD_LINE =
  /^[ \t]*(?:[-*][ \t]+)?\**(?:id|category|confidence|date|tags|epic|verified|source|session(?: id)?|commit)(?:\*\*:|:\**)(?:[ \t]+\S+){1,7}[ \t]*$/gim;
const PROVENANCE_SECTION = /^#{2,6}[ \t]+(?:source|provenance)s?[ \t]*\n[\s\S]*?(?=^#|^---|(?![\s\S]))/gim;
/** `ao` heads a promoted file with the entry's own heading, cut short, and then repeats that in full. */
const DOUBLED_HEADING = /^# \w+: #.*\n(?=[\s\S]*^# )/m;
const HEADING_OR_RULE = /(?<![^\n])(?:(#{1,6}[ \t])[^\n]*|[^\S\n]*---[^\S\n]*)\n/g;
const STOCK_HEADING = /^(?:what we learned|summary)$/i;

/** Drops fields, source sections, stock and repeated headings, and a title that only repeats the first sentence. */
export function essenceOf(body: string, isField = (_line: string) => true): string {
  const text = body
    .replace(PROVENANCE_SECTION, '')
    .replace(FIELD_LINE, (line) => (isField(line) ? '' : line))
    .replace(DOUBLED_HEADING, '')
    .trim();
  if (!text.includes('#')) return text;
  const headings = new Set<string>();
  const plain = `${text}\n`
    .replace(HEADING_OR_RULE, (line, isHeading) => {
      const heading = cleanHeading(line.slice(0, -1));
      if (!isHeading || STOCK_HEADING.test(heading) || headings.has(heading)) return '';
      headings.add(heading);
      return `${heading}\n\n`;
    })
    .trimStart();
  const title = [...headings].find(Boolean);
  const after = title && plain.startsWith(`${title}\n\n`) ? plain.slice(title.length).trimStart() : '';
  const repeatsTitle = title && after.replaceAll('**', '').startsWith(title.replace(/…$/, ''));
  return (repeatsTitle && after ? after : plain).replace(/\n{3,}/g, '\n\n').trim();
}

/** `essenceOf`, or the whole body if that is all boilerplate. */
export const bareTextOf = (body: string): string => essenceOf(body) || body;

/** A hash that ignores case, spacing, bullets, emphasis and a final full stop. */
export const hashOfBareText = (text: string): string =>
  shortHash(
    text
      .normalize('NFC')
      // `-d` and `-D` are different options.
      .replace(/(?<=[\s`]-)[A-Z]\b/g, '^$&')
      .toLowerCase()
      .replace(/^[ \t]*(?:[-*+•]|\d+[.)])[ \t]+|\*\*|`/gm, '')
      .replace(/\s+/g, ' ')
      .replace(/(?<![.\s])[.\s]+$/, '')
      .trim(),
    16,
  );

export const contentHashOf = (body: string): string => hashOfBareText(bareTextOf(body));

export const CANDIDATE_PREFIX = 'ao-cand-';

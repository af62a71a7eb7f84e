// A part of someone else's Markdown file that assay maintains, between two comment lines.

import { Unreadable } from '../base/errors.ts';
import { escapedUnit } from '../base/escapes.ts';
import { lineEndingOf } from './line-endings.ts';

export function findSection(text: string, name: string): { start: number; text: string } | null {
  const starts = [...text.matchAll(new RegExp(`^<!-- assay:${name}:start\\b.*-->`, 'gm'))];
  const ends = [...text.matchAll(new RegExp(`^<!-- assay:${name}:end -->`, 'gm'))];
  const [start, end] = [starts[0], ends[0]];
  if (!start && !end) return null;
  if (!start || !end || starts.length > 1 || ends.length > 1 || end.index < start.index) {
    throw new Unreadable(
      `must have one assay:${name}:start line and then one assay:${name}:end line. Mend or remove them.`,
    );
  }
  return { start: start.index, text: text.slice(start.index, end.index + end[0].length) };
}

export function wrapSection(name: string, settings: object, body: string): string {
  const json = JSON.stringify(settings).replace(/[<>@\u2028\u2029]|-(?=-)/g, escapedUnit);
  return `<!-- assay:${name}:start ${json} -->\n${body}<!-- assay:${name}:end -->`;
}

/** Replaces, appends or removes the section. Removing takes out exactly the line breaks that appending put in. */
export function withSection(text: string, name: string, section: string | null): string {
  const found = findSection(text, name);
  const eol = lineEndingOf(text);
  if (!found) return section === null ? text : `${text}${text === '' ? '' : eol}${section}${eol}`;
  const [before, after] = [text.slice(0, found.start), text.slice(found.start + found.text.length)];
  if (section !== null) return before + section + after;
  const rest = after.replace(/^(?:\r\n|\n|\r)/, '');
  return (rest === '' || /^[\r\n]/.test(rest) ? before.replace(/(?:\r\n|\n|\r)$/, '') : before) + rest;
}

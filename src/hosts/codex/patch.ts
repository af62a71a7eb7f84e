// The patches of Codex's `apply_patch`: a header for each file, then hunks without line numbers.

import { withUnixLines } from '../../lib/formats/line-endings.ts';
import type { Edit } from '../../model/constraints/edit.ts';

/** One side of a hunk: its unchanged lines, and those with this sign. */
const sideOf = (hunk: string, sign: '+' | '-'): string =>
  hunk
    .split('\n')
    .flatMap((line) => (line === '' || line[0] === ' ' || line[0] === sign ? line.slice(1) : []))
    .join('\n');

/** Codex trims a header, except after a hunk, where an indented line is unchanged text. */
function withTrimmedHeaders(patch: string): string {
  let isInHunk = false;
  return patch.replace(/^([ \t]*)(\*\*\* (Add|Update|Delete) File: )/gm, (line, indent, header, verb) => {
    if (indent && isInHunk) return line;
    isInHunk = verb === 'Update';
    return header;
  });
}

export function editsInPatch(patch: string): Edit[] {
  const [content = ''] = withUnixLines(patch).split(/\n\s*\*\*\* End Patch/);
  const [, ...files] = withTrimmedHeaders(content).split(/\n\*\*\* (?=(?:Add|Update|Delete) File: )/);
  return files.flatMap((file): Edit | Edit[] => {
    const [, verb, named = '', moved, body = ''] =
      /^(\w+) File: (.*)(?:\n\*\*\* Move to: (.*))?\n?([\s\S]*)/.exec(file) ?? [];
    const path = named.trim();
    if (verb === 'Add') return { path, content: sideOf(body, '+') };
    const hunks = body.split(/(?:^|\n)@@.*\n?/).filter(Boolean);
    const replacements = hunks.map((hunk) => ({
      old: sideOf(hunk, '-'),
      new: sideOf(hunk, '+'),
      isOfLines: true,
    }));
    return moved ? [{ path }, { path: moved.trim(), from: path, replacements }] : { path, replacements };
  });
}

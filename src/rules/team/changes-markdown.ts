// Formats a difference as Markdown for a pull request. Stored text is always in code, so it cannot become a link, mention or HTML.

import { groupsOf } from '../../lib/base/groups.ts';
import { asCodeBlock, asCodeSpan } from '../../lib/markdown/fences.ts';
import { LIST_MARKER } from '../../lib/markdown/parse.ts';
import { pointedPathsIn } from '../../lib/markdown/pointers.ts';
import { visible, visibleLine } from '../../lib/text/safe-text.ts';
import {
  andList,
  capitalize,
  count,
  excerpt,
  firstFew,
  indented,
  joinParts,
  plural,
} from '../../lib/text/words.ts';
import { LOST_A_CONFLICT, WAS_MERGED } from '../../model/lessons/reason.ts';
import type { Difference } from './changes.ts';
import type { DiffItem } from './diff-item.ts';

const MAX_LISTED = 40;
const MAX_SHOWN_EDITS = 25;
const MAX_LINES = 12;
const MAX_LINE = 300;

/** Leaves out the id of the text that superseded one, as it means nothing to a reader. A file's name stays. */
function plainReason(reason: string): string {
  const [, by] = /^superseded: by (\S+?)(?:,|$)/.exec(reason) ?? [];
  if (!by) return reason;
  if (reason.endsWith(LOST_A_CONFLICT)) return 'it contradicts another text';
  if (reason.endsWith(WAS_MERGED)) return 'it was merged into another text';
  return /\.mdc?$/.test(by) ? `${by} says it` : 'another text was kept in its place';
}

const code = (stored: string, length = 120): string =>
  asCodeSpan(visibleLine(excerpt(stored, length)) || '-');

/** A long line from a little before the place where it parts from the line that starts most like it. */
function aroundChange(line: string, others: readonly string[]): string {
  if (line.length <= MAX_LINE) return line;
  const sharedWith = (other: string) => line.split('').findIndex((sign, at) => sign !== other[at]);
  const from = Math.max(0, ...others.map((other) => sharedWith(other) - MAX_LINE / 3));
  return `${from > 0 ? '…' : ''}${line.slice(from, from + MAX_LINE)}${from + MAX_LINE < line.length ? '…' : ''}`;
}

function editLines({ before = '', after = '' }: DiffItem): string[] {
  const [old, fresh] = [before, after].map((text) => visible(text).split('\n')) as [string[], string[]];
  const only = (sign: string, lines: string[], others: string[]) =>
    firstFew(
      lines.filter((line) => line.trim() && !others.includes(line)),
      MAX_LINES,
      (line) => `${sign} ${aroundChange(line, others)}`,
    );
  const lines = [...only('-', old, fresh), ...only('+', fresh, old)];
  return indented(asCodeBlock(lines.join('\n'), 'diff').split('\n'));
}

function linesOf(record: DiffItem, at: number): string[] {
  const { title, ban, condition, path, line, by, reason, kind, change, after = '' } = record;
  const isNewRule = kind === 'rule' && change === 'added';
  // Code would be unreadable on one line.
  const isQuoted = isNewRule && !/```|~~~/.test(after);
  const about =
    kind === 'constraint'
      ? [`${line ? code(`${path}:${line}`) : change}: ${code(after, 200)}`]
      : [
          ban && `under ${code(ban)}`,
          condition && `in ${code(condition)}`,
          code(path),
          reason && `because ${code(plainReason(reason), 200)}`,
        ];
  return [
    `- ${joinParts([isQuoted ? code(after.replace(LIST_MARKER, ''), 400) : code(title), ...about, by && `by ${code(by, 60)}`])}`,
    ...((change === 'edited' || (isNewRule && !isQuoted)) && at < MAX_SHOWN_EDITS ? editLines(record) : []),
  ];
}

/** One line for all the rules that went the same way. */
const moveLines = (moves: readonly DiffItem[]): string[] =>
  [...groupsOf(moves, ({ from, path, after }) => [from, path, after].join('\n')).values()].map((group) => {
    const [{ title, from = '', path, after, by }] = group as [DiffItem];
    const way =
      from === path ? `in ${code(path)} to ${code(after ?? '')}` : `from ${code(from)} to ${code(path)}`;
    return `- ${joinParts([`${group.length > 1 ? plural(group.length, 'rule') : code(title)} ${way}`, by && `by ${code(by, 60)}`])}`;
  });

const HEADINGS = [
  'Added',
  'Edited',
  'Moved',
  'Rejected',
  'Removed',
  'Constraints',
  'Waived',
  'Pinned',
  'Unpinned',
  'Kept',
];

export function differenceAsMarkdown({
  changes,
  connected,
  instructed,
  tokens: { before, after, start },
}: Difference): string[] {
  const title = '## What agents are told';
  if (changes.length + connected.length === 0 && start.every((each) => each.before === each.after))
    return [title, '', 'Nothing has changed.'];
  const destinations = new Set(changes.flatMap(({ change, path }) => (change === 'moved' ? path : [])));
  // The line that a move leaves behind is part of that move.
  const isPointer = ({ change, after = '' }: DiffItem) =>
    change === 'added' && pointedPathsIn(after).some((path) => destinations.has(path));
  const listed = changes.filter((each) => !isPointer(each));
  const [author, other] = new Set(listed.map(({ by }) => by));
  // One name on every line would say nothing.
  const soleAuthor = listed.length > 1 && other === undefined && author;
  const groups = groupsOf(
    listed.map((each) => (soleAuthor ? { ...each, by: '' } : each)),
    ({ kind, change }) => (kind === 'constraint' && change !== 'waived' ? 'Constraints' : capitalize(change)),
  );
  const row = (name: string, former: number, present: number) =>
    `| ${name} | ${count(former)} | ${count(present)} | ${present > former ? '+' : ''}${(present - former).toLocaleString('en')} |`;
  return [
    title,
    '',
    '| Tokens, estimated | Before | After | Change |',
    '| --- | ---: | ---: | ---: |',
    ...start.map((each) => row(`${each.label} starts with`, each.before, each.after)),
    row('All rules, also those read only when needed', before.rules, after.rules),
    ...(before.skills !== after.skills ? [row('Skills, read when needed', before.skills, after.skills)] : []),
    ...(before.lessons + after.lessons > 0 ? [row('Lessons', before.lessons, after.lessons)] : []),
    ...(connected.length > 0
      ? [
          '',
          `${andList(connected)} will run assay's hook where assay is installed, to get lessons and enforce constraints.`,
        ]
      : []),
    ...instructed.flatMap((path) => [
      '',
      `${code(path)} gains assay's section, which tells agents to record and rate lessons with \`assay\`.`,
    ]),
    ...(soleAuthor ? ['', `All of this is by ${code(soleAuthor, 60)}.`] : []),
    ...HEADINGS.flatMap((heading) => {
      const group = groups.get(heading) ?? [];
      if (group.length === 0) return [];
      const lines = heading === 'Moved' ? moveLines(group) : group.slice(0, MAX_LISTED).flatMap(linesOf);
      if (heading !== 'Moved' && group.length > MAX_LISTED)
        lines.push(`- and ${count(group.length - MAX_LISTED)} more, which \`--json\` lists`);
      return ['', `### ${heading} (${count(group.length)})`, '', ...lines];
    }),
  ];
}

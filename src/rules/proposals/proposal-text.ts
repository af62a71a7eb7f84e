// A proposal as lines of text, for the detail pane and for `proposals show`.

import { diffWordsWithSpace } from 'diff';
import { withStyledCode } from '../../lib/markdown/code-spans.ts';
import { hang, truncate, wrap } from '../../lib/text/cells.ts';
import { visible, visibleLine } from '../../lib/text/safe-text.ts';
import { theme } from '../../lib/text/theme.ts';
import type { Citation, Proposal } from '../../model/lessons/proposal.ts';
import { describeReason, parseReason } from '../../model/lessons/reason.ts';
import { isVouchedFor } from '../../model/lessons/vouching.ts';
import type { Knowledge, Snapshot } from '../../snapshot/snapshot.ts';
import { describeLocation } from '../details/evidence.ts';
import { alertLines, sectionLines } from '../details/item-text.ts';
import { escapeFor } from '../review/agent-text.ts';
import { alertsOfProposal, itemsOfProposal, proposableText } from './targets.ts';

const MAX_EDITS = 300;
const SHORT_TEXT_LINES = 8;
/** Unchanged text shorter than this is merged into the changes around it, to keep the diff readable. */
const MIN_UNCHANGED = 6;

const markRemoved = (text: string) =>
  text.trim() ? text.replace(/\S(?:[\s\S]*\S)?/, (words) => theme.danger(`[-${words}-]`)) : '';
const markAdded = (text: string) => text.replace(/\S(?:[\s\S]*\S)?/, (words) => theme.good(`{+${words}+}`));

/** A diff in the notation of `git diff --word-diff`. Null if the texts have too little in common. */
function wordDiff(before: string, after: string): string | null {
  const changes = diffWordsWithSpace(before, after, { maxEditLength: MAX_EDITS }) ?? [];
  let [text, removed, added, shared] = ['', '', '', 0];
  for (const [at, { value, ...change }] of changes.entries()) {
    const isBetween =
      at > 0 && at < changes.length - 1 && value.length < MIN_UNCHANGED && !value.includes('\n');
    if (change.added || change.removed || isBetween) {
      if (!change.added) removed += value;
      if (!change.removed) added += value;
    } else {
      text += markRemoved(removed) + markAdded(added) + value;
      [removed, added, shared] = ['', '', shared + value.length];
    }
  }
  return 2 * shared < Math.min(before.length, after.length)
    ? null
    : text + markRemoved(removed) + markAdded(added);
}

/** A long text keeps only its changed lines and their neighbours, so that the evidence stays in view. */
function nearChanges(diff: string): string {
  const lines = diff.split('\n');
  let depth = 0;
  const changed = lines.map((line) => {
    const wasOpen = depth > 0;
    depth += line.split(/\[-|\{\+/).length - line.split(/-\]|\+\}/).length;
    return wasOpen || /\[-|\{\+/.test(line);
  });
  const isShown = (at: number) =>
    lines.length <= SHORT_TEXT_LINES || changed.slice(Math.max(0, at - 1), at + 2).includes(true);
  return lines
    .flatMap((line, at) => (isShown(at) ? line : at === 0 || isShown(at - 1) ? theme.muted('…') : []))
    .join('\n');
}

function citationLines({ path, line, absent, from, code }: Citation, width: number): string[] {
  if (absent) return sectionLines('Not in the code', wrap(visibleLine(absent), width), width);
  const margin = Math.min(...code.filter((text) => text.trim()).map((text) => text.search(/\S/)));
  const lines = code.flatMap((text, at) => {
    const number = theme.muted(`${String(from + at).padStart(4)} `);
    const shown = visibleLine(text.slice(margin).replaceAll('\t', '  '));
    return from + at === line
      ? hang(number, wrap(shown, width - 5, { trim: false }))
      : number + theme.muted(truncate(shown, width - 5));
  });
  return sectionLines(visibleLine(`${path}:${line}`), lines, width);
}

/** The change, and below it the code that it cites. */
export const proposalLines = (snapshot: Snapshot, proposal: Proposal, width: number): string[] => [
  ...changeLines(snapshot, proposal, width),
  ...proposal.evidence.flatMap((each) => citationLines(each, width)),
];

function changeLines(snapshot: Snapshot, proposal: Proposal, width: number): string[] {
  const { change, body, why } = proposal;
  const items = itemsOfProposal(snapshot, proposal);
  const section = (name: string, text: string) => sectionLines(visibleLine(name), wrap(text, width), width);
  const nameOf = (item: Knowledge) =>
    `${describeLocation(item)}${isVouchedFor(item) ? ', which a person kept' : ''}`;
  const head = [
    ...wrap(theme.strong(withStyledCode(visibleLine(why))), width),
    ...alertLines(alertsOfProposal(proposal), width),
  ];
  if (!items)
    return [
      ...wrap(`${theme.warning('It has lapsed:')} what it is about has changed or gone.`, width),
      ...head,
      ...section(change === 'reject' ? 'Reason' : 'The proposed text', visible(body)),
    ];
  const [first, ...others] = items;
  const [before, after] = [visible(proposableText(first)), visible(escapeFor(first, body))];
  if (change === 'reject')
    return [...head, ...section(`Reject as ${describeReason(parseReason(body))}: ${nameOf(first)}`, before)];
  const diff = wordDiff(before, after);
  return [
    ...head,
    ...(diff === null
      ? [
          ...section('The new text', theme.good(after)),
          ...section(`In the place of ${nameOf(first)}`, before),
        ]
      : section(`Changes to ${nameOf(first)}`, nearChanges(diff))),
    ...others.flatMap((item) => section(`Goes: ${nameOf(item)}`, visible(proposableText(item)))),
  ];
}

// Picks the facts that matter to a decision on an item. The rest appear only in the full view.

import { ago, count, plural } from '../../lib/text/words.ts';
import { dateOf } from '../../model/grounding/codebase.ts';
import { detailsOf } from '../../model/lessons/entry-details.ts';
import { type Loading, placeOf } from '../../model/lessons/lesson.ts';
import { withinAgentsFolder } from '../../model/paths.ts';
import type { Item, Knowledge, Snapshot } from '../../snapshot/snapshot.ts';
import { FAILING_COMMAND } from '../alerts/kinds/failing-command.ts';
import { isOffered } from '../constraints/drafts.ts';
import { constraintsFrom } from '../constraints/sources.ts';
import { useOf } from '../usage/use.ts';
import { type Fact, NOT_LOADED } from './fact.ts';
import { tokensOfLesson } from './facts.ts';

/** Labels of facts that vary little between items, or that the pane shows elsewhere. */
const ROUTINE = new Set([
  'under',
  'file',
  'source',
  'written',
  'loaded',
  'tokens',
  'tags',
  'utility',
  'checks',
  'unknown',
  'hints',
  'index',
  'warning',
]);

/** Whether the brief view shows this fact. */
function isRelevant({ label }: Fact, item: Knowledge, snapshot: Snapshot, now: number): boolean {
  switch (label) {
    case 'review':
      if (item.kind === 'lesson') return item.review !== 'unreviewed';
      return (
        item.status === 'rejected' || item.objectedAt !== null || !!detailsOf(item).human_review?.approved
      );
    case 'verified':
      return (item.kind === 'entry' ? item.testsPassed : item.fields.verification?.tests_passed) === false;
    case 'changed':
      return item.dead === undefined;
    // The alert has said it.
    case 'record':
    case 'doubt':
      return !item.proofs?.some(({ kind }) => kind === FAILING_COMMAND.name);
    case 'use':
      return useOf(item, snapshot, now).events + useOf(item, snapshot, now).citations > 0;
    case 'check':
      return (
        constraintsFrom(snapshot, item).length > 0 || (item.kind === 'entry' && isOffered(item, snapshot))
      );
    default:
      return !ROUTINE.has(label);
  }
}

const firstLineOf = (fact: Fact): Fact =>
  ['check', 'changed', 'broken'].includes(fact.label)
    ? { ...fact, text: fact.text.replace(/\n[\s\S]*/, '') }
    : fact;

export const relevantFacts = (facts: Fact[], item: Knowledge, snapshot: Snapshot, now: number): Fact[] =>
  facts.filter((fact) => isRelevant(fact, item, snapshot, now)).map(firstLineOf);

/** Describes where the item is stored or came from. */
export function describeLocation(item: Item): string {
  if (item.kind === 'constraint') return `${item.status} constraint`;
  if (item.kind === 'lesson') return withinAgentsFolder(placeOf(item));
  const source = item.original?.path ?? detailsOf(item).candidate.source?.transcript_path;
  return source ? `${item.type} from ${withinAgentsFolder(source)}` : item.type;
}

/** The location with the heading that a rule stands under, unless that only repeats the file's name. */
export function describePlace(item: Item): string {
  const heading = item.kind === 'lesson' ? item.headings?.at(-1) : undefined;
  const location = describeLocation(item);
  return heading && !location.includes(heading) ? `${location} › ${heading}` : location;
}

export function describeAge(item: Item, now: number): string {
  const date = dateOf(item);
  return date === null ? '' : `${item.kind === 'lesson' ? 'written ' : ''}${ago(date, now)}`;
}

function describeReaders({ labels: [first, ...others] }: Loading): string {
  if (!first) return NOT_LOADED;
  return others.length > 0 ? `${first}, and ${plural(others.length, 'other client')}` : first;
}

/** Returns the parts of the line under the evidence: author, token cost, and the id for commands. */
export function bylineOf(item: Knowledge, id: string): string[] {
  const origin = item.origin && `by ${item.origin.author} in ${item.origin.hash.slice(0, 7)}`;
  const parts =
    item.kind === 'entry'
      ? [`id ${id}`, item.testsPassed && 'tests passed', origin]
      : [
          origin,
          `about ${count(tokensOfLesson(item))} tokens`,
          item.loading && describeReaders(item.loading),
        ];
  return parts.filter((part) => typeof part === 'string');
}

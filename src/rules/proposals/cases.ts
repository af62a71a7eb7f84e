// Which texts most need a reader, and how they are quoted for one.

import { groupsOf } from '../../lib/base/groups.ts';
import { formatDay } from '../../lib/base/time.ts';
import { codeSpansIn } from '../../lib/markdown/inline.ts';
import { visible, visibleLine } from '../../lib/text/safe-text.ts';
import { joinParts } from '../../lib/text/words.ts';
import { isRule, isSkill, placeOf } from '../../model/lessons/lesson.ts';
import { isVouchedFor } from '../../model/lessons/vouching.ts';
import { WHOLE_CHECKOUT } from '../../model/paths.ts';
import type { Knowledge, Snapshot } from '../../snapshot/snapshot.ts';
import { isWithholding, ownAlertsOf } from '../alerts/alerts.ts';
import { describeReference, uniqueByPath } from '../grounding/evidence.ts';
import { referencesOf } from '../grounding/items.ts';
import type { Analysis } from '../relations/analysis.ts';
import { isNotable, type OverlapGroup } from '../relations/overlap-groups.ts';
import { copiesInOtherFiles } from '../review/sections.ts';
import { proposalIdOf } from './filing.ts';
import { itemsOfProposal, proposableText, proposalsByStatus } from './targets.ts';

/** Texts that are judged together. */
export interface Case {
  items: readonly Knowledge[];
  /** What assay knows already. */
  remark: string;
}

/** An edit needs the whole text, so a longer one is not asked about. */
const MAX_TEXT_LENGTH = 20_000;

const headingsOf = (item?: Knowledge) => item?.kind === 'lesson' && item.headings?.join(' › ');

/** The headings are left out if they are those of the text `above` it. */
export function quoted(item: Knowledge, above?: Knowledge): string {
  const about = joinParts([
    item.kind === 'lesson' && placeOf(item),
    headingsOf(item) !== headingsOf(above) && headingsOf(item),
    item.date !== null && formatDay(item.date),
    isVouchedFor(item) && 'kept by a person',
  ]);
  return `${visibleLine(`${item.id}${about && ` (${about})`}`)}\n${visible(proposableText(item)).replace(/^/gm, '> ')}\n`;
}

/** Why no reader gets an item, or null. */
export function whyNotSent(item: Knowledge): string | null {
  if (item.scope !== 'team') return 'it is personal';
  if (item.status === 'rejected') return 'it is rejected';
  if (proposableText(item).length > MAX_TEXT_LENGTH) return 'it is too long for a brief';
  return ownAlertsOf(item).some(isWithholding) ? 'it is flagged as unsafe to give to an agent' : null;
}

/** Returns a test for items that may be sent, and about which no proposal waits. */
export function openTest(snapshot: Snapshot): (item: Knowledge) => boolean {
  const { waiting } = proposalsByStatus(snapshot);
  const taken = new Set(waiting.flatMap((each) => itemsOfProposal(snapshot, each) ?? []).map(({ id }) => id));
  return (item) => !taken.has(item.id) && whyNotSent(item) === null;
}

export function wasDeclined(
  snapshot: Snapshot,
  change: 'merge' | 'reject',
  items: readonly Knowledge[],
): boolean {
  const { declined } = proposalsByStatus(snapshot);
  return declined.length > 0 && declined.some(({ id }) => id === proposalIdOf({ change, items, body: '' }));
}

const isAlwaysLoaded = (item: Knowledge): boolean =>
  item.kind === 'lesson' && isRule(item) && item.loading?.isAtStart === true;

/** Code and numbers are what goes out of date. */
const statesFacts = ({ body }: Knowledge): boolean => /\d|```/.test(body) || codeSpansIn(body).length > 0;

/** What every conversation gets comes first, and of that what is known to have aged. */
const worthOf = (item: Knowledge): number =>
  4 * Number(isAlwaysLoaded(item)) + 2 * Number(hasSharedProof(item)) + Number(statesFacts(item));

/** What the repository proves wrong. What conversations show is personal. */
function provedOf({ dead = [], proofs = [] }: Knowledge): string[] {
  const shared = proofs
    .filter(({ suggestionKey, pairKey }) => !suggestionKey && !pairKey)
    .map(({ evidence }) => evidence);
  return [
    ...new Set(shared.length > 0 ? shared : uniqueByPath(dead).map((each) => describeReference(each, true))),
  ];
}

export const hasSharedProof = (item: Knowledge): boolean => provedOf(item).length > 0;

function remarkOn(item: Knowledge): string {
  return hasSharedProof(item) ? visibleLine(`Found already: ${provedOf(item).slice(0, 8).join('; ')}`) : '';
}

/** A skill is long, and loads only when it is needed, so it is asked about only by name. */
export const statementsIn = ({ lessons }: Snapshot): Knowledge[] =>
  lessons.filter((lesson) => !isSkill(lesson));

/** The most valuable first. A proposal reaches a rule's copies, so only one of them is asked about. */
export function truthCases(snapshot: Snapshot, items: readonly Knowledge[]): Case[] {
  const seen = new Set<Knowledge>();
  return items
    .map((item) => ({ item, worth: worthOf(item) }))
    .sort((a, b) => b.worth - a.worth)
    .flatMap(({ item }) => {
      if (seen.has(item)) return [];
      for (const copy of copiesInOtherFiles(snapshot, item)) seen.add(copy);
      return { items: [item], remark: remarkOn(item) };
    });
}

/** The groups that share more than a few words, conflicts first. */
export function overlapCases(
  snapshot: Snapshot,
  analysis: Analysis,
  groups: readonly OverlapGroup[],
): Case[] {
  const isOpen = openTest(snapshot);
  const isConflict = ({ items }: OverlapGroup) => items.every(({ id }) => analysis.conflictsOf.has(id));
  return [
    ...groups.filter(isConflict),
    ...groups.filter((group) => !isConflict(group) && isNotable(analysis, group)),
  ]
    .map(({ items }) => ({ items: items.filter(isOpen), remark: '' }))
    .filter(({ items }) => items.length > 1 && !wasDeclined(snapshot, 'merge', items));
}

/** Each file that a client loads, whole, for the contradictions that share no words. Those of every conversation come first. Of mirrors, only one. */
export function wholeFileCases(snapshot: Snapshot): Case[] {
  const loaded = snapshot.lessons
    .filter((lesson) => isRule(lesson) && lesson.loading?.readers.length && !lesson.loading.isOnDemand)
    .filter(openTest(snapshot))
    .sort((a, b) => Number(isAlwaysLoaded(b)) - Number(isAlwaysLoaded(a)));
  const files = [...groupsOf(loaded, ({ path }) => path).values()];
  const isMirror = (items: Knowledge[], at: number) =>
    items.every((item) =>
      copiesInOtherFiles(snapshot, item).some((copy) =>
        files.slice(0, at).some(([first]) => first?.path === copy.path),
      ),
    );
  return files
    .filter((items, at) => items.length > 1 && !isMirror(items, at))
    .map((items) => ({ items, remark: '' }));
}

export const alwaysLoadedRules = ({ lessons }: Snapshot): Knowledge[] =>
  lessons.filter((lesson) => isAlwaysLoaded(lesson) && whyNotSent(lesson) === null);

/** The files and folders that a text names, or that declare what it names. */
const evidencePathsOf = (item: Knowledge, snapshot: Snapshot): string[] =>
  referencesOf(snapshot, item).flatMap(({ kind, state, path, declaredIn }) =>
    kind === 'path' && state === 'there' ? path : (declaredIn ?? []),
  );

/** What a reader's silence or "keep" rests on. If it cited nothing for a fact, any commit may make that fact false. */
export const groundsOf = (item: Knowledge, snapshot: Snapshot, cited?: readonly string[]): string[] => [
  ...(cited ?? (statesFacts(item) ? [WHOLE_CHECKOUT] : [])),
  ...evidencePathsOf(item, snapshot),
];

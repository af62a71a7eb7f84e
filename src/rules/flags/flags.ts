// Reasons to look twice at an item. A flag never removes anything.

import { derived } from '../../lib/base/memo.ts';
import { hiddenCharacters } from '../../lib/text/safe-text.ts';
import { findSecrets } from '../../lib/text/secrets.ts';
import { plural, quote } from '../../lib/text/words.ts';
import { detailsOf, rejectionReasonOf } from '../../model/lessons/entry-details.ts';
import type { Verb } from '../../model/lessons/intent.ts';
import { FLAG_NAMES, type FlagName } from '../../model/vocabulary.ts';
import { type Item, isKnowledge, type Snapshot } from '../../snapshot/snapshot.ts';
import type { Analysis } from '../relations/analysis.ts';
import { staleness } from '../usage/sweep-causes.ts';
import { findInjection } from './injection.ts';
import { rejectionAgainst } from './rejected-before.ts';

/** These keep an item out of bulk approval and automatic promotion. */
const HOLDING: readonly FlagName[] = FLAG_NAMES.slice(0, 5);

export interface Flag {
  name: FlagName;
  evidence: string;
}

/** Without an analysis, only what an item shows by itself is known. */
export interface Surroundings {
  snapshot: Snapshot;
  analysis: Analysis | null;
  now: number;
}

interface Readable {
  kind: string;
  id: string;
  title: string;
  body: string;
}

const flags = (evidence: Partial<Record<FlagName, string | false | null>>): Flag[] =>
  FLAG_NAMES.flatMap((name) => (evidence[name] ? { name, evidence: evidence[name] } : []));

/** All that an agent could be given of the item. */
function textOf(item: Readable): string {
  if (!isKnowledge(item)) return `${item.title}\n${item.body}`;
  return (
    item.kind === 'entry'
      ? [item.body, item.context]
      : [item.title, item.description, item.body, ...item.otherFields]
  ).join('\n');
}

const NO_FLAGS: Flag[] = [];

export const ownFlagsOf = derived((item: Readable): Flag[] => {
  const text = textOf(item);
  const injection = findInjection(text);
  const hidden = hiddenCharacters(text);
  const secrets = findSecrets(text);
  if (!injection && hidden.length + secrets.length === 0) return NO_FLAGS;
  return flags({
    secret: [...new Set(secrets.map(({ name }) => name))].join(', '),
    injection: injection && `an order aimed at the agent: ${quote(injection)}`,
    'hidden-text':
      hidden.length > 0 &&
      `${plural(hidden.length, 'invisible character')}: ${[...new Set(hidden)].slice(0, 4).join(' ')}`,
  });
});

const LIKENESS = { exact: 'with the same text', reworded: 'that say the same', template: 'of one template' };

export function flagsOf(item: Readable, { snapshot, analysis, now }: Surroundings): Flag[] {
  if (!analysis || !isKnowledge(item) || item.status === 'rejected') return ownFlagsOf(item);
  const group = analysis.groupOf.get(item.id);
  const earlier =
    analysis.rejectedBefore.get(item.id) ?? (item.kind === 'lesson' && rejectionAgainst(item, snapshot));
  const [best] = group?.members ?? [];
  const across = flags({
    conflict: analysis.conflictsOf
      .get(item.id)
      ?.slice(0, 3)
      .map(({ reason }) => reason)
      .join('; '),
    'rejected-before':
      earlier && `as ${earlier.id}: ${rejectionReasonOf(detailsOf(earlier)) || 'no reason was given'}`,
    duplicate:
      group &&
      best &&
      `one of ${plural(group.members.length, 'item')} ${LIKENESS[group.kind]}; the best is ${best.id === item.id ? 'this one' : `${best.id} (${best.status})`}`,
    'missing-file': analysis.missingFiles.get(item.id)?.slice(0, 5).join(', '),
    stale: staleness(item, snapshot, now),
  });
  return [...ownFlagsOf(item), ...across];
}

export const holdingFlagsOf = (item: Readable, surroundings: Surroundings): Flag[] =>
  flagsOf(item, surroundings).filter(isHolding);

export const isHolding = ({ name }: Flag): boolean => HOLDING.includes(name);

/** Whether this verb would let in an item for which no person has vouched yet. */
export const needsVouching = (verb: Verb, item: Item): boolean =>
  item.kind === 'entry'
    ? (verb === 'approve' || verb === 'promote') && !item.approved
    : verb === 'keep' && item.kind === 'lesson';

export const flagsToConfirm = (verb: Verb, item: Item, surroundings: Surroundings): Flag[] =>
  needsVouching(verb, item) ? holdingFlagsOf(item, surroundings) : [];

// What waits for a person, the most pressing first.

import { addTo } from '../../lib/base/groups.ts';
import { forEach, type Job } from '../../lib/base/job.ts';
import { ago, count, quote } from '../../lib/text/words.ts';
import type { Entry } from '../../model/lessons/entry.ts';
import { disputeOf } from '../../rules/flags/disputes.ts';
import { flagsOf } from '../../rules/flags/flags.ts';
import { overlapsIn } from '../../rules/relations/overlaps.ts';
import { promotionTime } from '../../rules/review/promotion-time.ts';
import type { Item } from '../../snapshot/snapshot.ts';
import { previewCuration } from '../curation/preview.ts';
import { AND, filtersMatching, isPassing } from '../lists/filters.ts';
import { show, showFiltered } from '../lists/navigation.ts';
import { SCREENS } from '../lists/tabs.ts';
import { isTelling, walkOverlaps } from '../relations/overlaps.ts';
import { isItem, type Need, type State } from '../state/state.ts';
import { needsFromAgents } from './from-agents.ts';
import { needOf } from './need.ts';

const LISTS = {
  pending: { screen: 'pool', tab: 0, name: 'Pool' },
  staged: { screen: 'pool', tab: 1, name: 'Staged' },
  rejected: { screen: 'pool', tab: 2, name: 'Rejected' },
  library: { screen: 'library', tab: 0, name: 'Library' },
  drafts: { screen: 'constraints', tab: 0, name: 'Constraints' },
  active: { screen: 'constraints', tab: 1, name: 'Constraints' },
} as const;

type ListName = keyof typeof LISTS;

interface Kind {
  /** Null for the whole list. */
  filter: string | null;
  lists: readonly ListName[];
  /** To follow the number 1, and any other. */
  words: readonly [one: string, many: string];
  advice: string;
}

const LESSONS = ['pending', 'staged', 'library'] as const;
const unreviewed = (flag: string) => `${flag}${AND}needs a person`;
const kind = (
  filter: Kind['filter'],
  lists: Kind['lists'],
  one: string,
  many: string,
  advice: string,
): Kind => ({ filter, lists, words: [one, many], advice });

const GOES_LIVE = 'goes live';

const URGENT: readonly Kind[] = [
  kind(
    GOES_LIVE,
    ['pending', 'staged'],
    'goes live by itself',
    'go live by themselves',
    'curate promotes these without asking. o holds one back, and x rejects it.',
  ),
  kind(
    'secret',
    LESSONS,
    'holds a secret',
    'hold a secret',
    '# takes it out everywhere; then rotate it. N says that it is no secret.',
  ),
  kind(
    'disputed',
    [...LESSONS, 'rejected', 'drafts'],
    'was decided both ways',
    'were decided both ways',
    'Two branches disagree, so agents get neither. r restores a rejected one, and a keeps a live one. x rejects either.',
  ),
  kind(
    unreviewed('injection'),
    LESSONS,
    'gives the agent orders',
    'give the agent orders',
    'Text that tries to steer the agent. x rejects it; a vouches for it.',
  ),
  kind(
    unreviewed('hidden-text'),
    LESSONS,
    'hides characters',
    'hide characters',
    'Agents read what you cannot see. e edits it; x rejects it.',
  ),
  kind(
    'missing-file',
    LESSONS,
    'names a file that is gone',
    'name files that are gone',
    'F follows a move, x rejects, and W says that the name is right as it stands.',
  ),
  kind(
    'conflict',
    LESSONS,
    'contradicts another',
    'contradict others',
    'd puts both sides next to each other, to keep one or merge them.',
  ),
  kind(
    unreviewed('risky'),
    LESSONS,
    'weakens a safeguard',
    'weaken a safeguard',
    'Advice to skip a check or force a push. x rejects it; a vouches for it.',
  ),
  kind(
    unreviewed('rejected-before'),
    LESSONS,
    'was rejected before',
    'were rejected before',
    'The same text has come back. The earlier reason is shown with it.',
  ),
  kind(
    'changed since kept',
    ['library'],
    'has changed since you kept it',
    'have changed since you kept them',
    'a keeps it as it is now.',
  ),
  kind(
    unreviewed('needless copy'),
    LESSONS,
    'is a copy',
    'are copies',
    'Copies are one row. v unfolds them, and b keeps the best.',
  ),
];

const ROUTINE: readonly Kind[] = [
  kind(
    unreviewed('discard'),
    ['library'],
    'reads like a status report or a platitude',
    'read like status reports or platitudes',
    'These have the lowest scores. * marks them all, and x rejects the marked.',
  ),
  kind(
    'stale',
    LESSONS,
    'is unused or expired',
    'are unused or expired',
    'X lists them, to reject or spare.',
  ),
  kind(
    'new',
    [...LESSONS, 'drafts'],
    'is new since your last visit',
    'are new since your last visit',
    'These are marked + on their lists.',
  ),
  kind(
    null,
    ['pending'],
    'waits in the pool',
    'wait in the pool',
    'No agent gets these yet. a approves one, p makes it live at once, and x rejects it.',
  ),
  kind(
    'approved',
    ['staged'],
    'is approved, and not yet live',
    'are approved, and not yet live',
    'p makes one live now. The next curate, c, does so for all.',
  ),
  kind(
    'needs a person',
    ['library'],
    'is live, and not yet reviewed',
    'are live, and not yet reviewed',
    'Agents are told these today. a keeps one, x rejects it, and u takes either back.',
  ),
  kind(
    null,
    ['drafts'],
    'check is drafted, and not enforced',
    'checks are drafted, and not enforced',
    'Each shows what it would have blocked. a activates it.',
  ),
  kind(
    'review due',
    ['active'],
    'check is due for review',
    'checks are due for review',
    'a says that it still holds, and x retires it.',
  ),
];

function soonestOf(entries: readonly Item[], state: State): string {
  const times = entries.map((entry) => promotionTime(entry as Entry, state) ?? Number.POSITIVE_INFINITY);
  const due = times.filter((time) => time <= state.now).length;
  if (due > 0) return `${due < times.length ? `${count(due)} ` : ''}at the next curate`;
  return `${times.length > 1 ? 'the first ' : ''}${ago(
    times.reduce((a, b) => Math.min(a, b)),
    state.now,
  )}`;
}

function* itemsByKind(state: State): Job<(kinds: readonly Kind[]) => Need[]> {
  const found = new Map<string, Item[]>();
  const idOf = ({ filter }: Kind, list: ListName) => `${list} ${filter}`;
  for (const list of Object.keys(LISTS) as ListName[]) {
    const kinds = [...URGENT, ...ROUTINE].filter(({ lists }) => lists.includes(list));
    const rows = SCREENS[LISTS[list].screen].tabs[LISTS[list].tab]?.rows(state) ?? [];
    yield* forEach('', rows.filter(isItem), (item) => {
      // Nothing else is asked of what was rejected, and there can be many.
      if (list === 'rejected' && !disputeOf(item, state.snapshot)) return;
      const names = filtersMatching(item, state.seen, state);
      for (const each of kinds)
        if (each.filter === null || isPassing(names, each.filter)) addTo(found, idOf(each, list), item);
    });
  }
  return (kinds) =>
    kinds.flatMap((each) =>
      each.lists.flatMap((list) => {
        const { screen, tab, name } = LISTS[list];
        const items = found.get(idOf(each, list)) ?? [];
        const isWholeList = each.filter === 'needs a person';
        return needOf(idOf(each, list), items.length, each.words, {
          aside: each.filter === GOES_LIVE && items.length > 0 ? soonestOf(items, state) : name,
          body: each.advice,
          items,
          noteOn: (item) =>
            flagsOf(item, state).find(({ name }) => each.filter?.split(AND)[0] === name)?.evidence ?? '',
          follow: (app) => showFiltered(app, screen, tab, isWholeList ? null : each.filter),
        });
      }),
    );
}

export function* needsOf(state: State): Job<Need[]> {
  const { analysis, snapshot, problems, offer } = state;
  const among = yield* itemsByKind(state);
  const overlaps = analysis
    ? (yield* overlapsIn(analysis, snapshot)).filter((overlap) => isTelling(analysis, overlap))
    : [];
  return [
    ...among(URGENT),
    ...needsFromAgents(state),
    ...needOf('problems', problems.length, ['file has a problem', 'files have a problem'], {
      aside: 'Log',
      body: [
        'What cannot be read is left as it is. F mends what can be mended.',
        '',
        ...problems.slice(0, 50).map(({ path }) => `• ${path}`),
      ].join('\n'),
      follow: (app) => show(app, 'log', 1),
    }),
    ...needOf('overlaps', overlaps.length, ['pair overlaps: merge it?', 'pairs overlap: merge them?'], {
      aside: '',
      body: 'Each pair opens side by side, to keep one, merge them or let both stand.',
      items: overlaps.map(({ sides }) => sides[0]),
      noteOn: (_, index) => `${overlaps[index]?.hint}: ${quote(overlaps[index]?.sides[1].title ?? '')}`,
      follow: (app) => walkOverlaps(app, (overlap) => isTelling(app.ui.getState().analysis, overlap)),
    }),
    ...among(ROUTINE),
    ...needOf(
      'notes',
      offer?.lessons ?? 0,
      ['lesson lies in notes: curate it?', 'lessons lie in notes: curate them?'],
      {
        aside: '',
        body: [
          'Enter shows what curating them would add.',
          '',
          ...(offer?.notes ?? []).map((path) => `• ${path}`),
        ].join('\n'),
        follow: previewCuration,
      },
    ),
  ];
}

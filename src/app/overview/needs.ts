// The Overview's rows: what waits for a person, the most urgent first.

import { addTo } from '../../lib/base/groups.ts';
import { forEach, type Job } from '../../lib/base/job.ts';
import { ago, count, plural, quote } from '../../lib/text/words.ts';
import { unreachedBy } from '../../operations/context/loaded.ts';
import { describeMove } from '../../operations/outline/slimming.ts';
import { alertsOf } from '../../rules/alerts/alerts.ts';
import { timesBroken } from '../../rules/constraints/breaks.ts';
import { suggestionsOf } from '../../rules/conversations/suggestions.ts';
import { inConversations } from '../../rules/details/conversation-facts.ts';
import { proposalsByStatus } from '../../rules/proposals/targets.ts';
import { groupOverlaps, isNotable } from '../../rules/relations/overlap-groups.ts';
import { overlapsIn } from '../../rules/relations/overlaps.ts';
import { unreviewedFindings } from '../../rules/review/document-review.ts';
import { promotionTime } from '../../rules/review/promotion-time.ts';
import { isSince } from '../../rules/upkeep/undo.ts';
import type { Item } from '../../snapshot/snapshot.ts';
import { filtersMatching } from '../lists/filters.ts';
import type { FilterId, TabId } from '../state/ids.ts';
import { isItem, type Need } from '../state/rows.ts';
import type { State } from '../state/state.ts';
import { placeOfTab } from '../tabs/all.ts';
import { suggestedRows } from '../tabs/constraints.ts';
import { loadedOf } from '../tabs/loaded-rows.ts';
import { GOES_LIVE, ROUTINE_TOPICS, type Topic, URGENT_TOPICS } from './topics.ts';

/** The detail pane lists no more items than this. */
const MAX_NOTES = 100;

/** Returns one Overview row, or none if `number` is 0. */
function needOf(
  id: string,
  number: number,
  [one, many]: Topic['words'],
  rest: Pick<Need, 'aside' | 'body' | 'target'> & Partial<Need>,
): Need[] {
  if (number === 0) return [];
  const title = number === 1 ? one : many;
  return [
    { kind: 'need', id, count: number, title, heading: `${count(number)} ${title}`, items: [], ...rest },
  ];
}

/** Describes when the first of these entries goes live. */
function soonestOf(entries: readonly Item[], state: State): string {
  const times = entries.map(
    (entry) => (entry.kind === 'entry' ? promotionTime(entry, state) : null) ?? Number.POSITIVE_INFINITY,
  );
  const due = times.filter((time) => time <= state.now).length;
  if (due > 0) return `${due < times.length ? `${count(due)} ` : ''}at the next curate`;
  const first = times.reduce((a, b) => Math.min(a, b));
  return `${times.length > 1 ? 'the first ' : ''}${ago(first, state.now)}`;
}

/** Maps each tab that a topic uses to its items, each with the filters that it passes. */
function* filtersByTab(state: State): Job<Map<TabId, [Item, FilterId[]][]>> {
  const byTab = new Map<TabId, [Item, FilterId[]][]>();
  for (const id of new Set([...URGENT_TOPICS, ...ROUTINE_TOPICS].flatMap(({ tabs }) => tabs)))
    yield* forEach('', placeOfTab(id).tab.rows(state).filter(isItem), (item) => {
      // There can be many rejected entries, and only those with an alert are counted.
      if (item.status !== 'rejected' || alertsOf(item, state).length > 0)
        addTo(byTab, id, [item, filtersMatching(item, state)]);
    });
  return byTab;
}

function needFor(topic: Topic, id: TabId, items: readonly Item[], state: State): Need[] {
  const { filter, words, advice, alert, opensUnfiltered } = topic;
  const { screen, tab, index } = placeOfTab(id);
  const place = screen.id === 'pool' && index > 0 ? tab.label : screen.label;
  const evidenceOf = (item: Item) => alertsOf(item, state).find(({ name }) => name === alert)?.evidence ?? '';
  return needOf(`${id} ${filter.join()}`, items.length, words, {
    aside: topic === GOES_LIVE && items.length > 0 ? soonestOf(items, state) : place,
    body: advice,
    items,
    notes: alert ? items.slice(0, MAX_NOTES).map(evidenceOf) : [],
    target: { tab: id, filter: opensUnfiltered ? [] : filter },
  });
}

const withBullets = (advice: string, lines: readonly string[]) =>
  [advice, '', ...lines.map((line) => `• ${line}`)].join('\n');

/** A row that counts `lines`, lists them under the advice, and opens the tab. */
const needForTab = (id: string, words: Topic['words'], tab: TabId, advice: string, lines: string[]) =>
  needOf(id, lines.length, words, {
    aside: placeOfTab(tab).screen.label,
    body: withBullets(advice, lines.slice(0, 50)),
    target: { tab },
  });

function needsFromAgents({ snapshot, history, lastVisitAt }: State): Need[] {
  const { waiting } = proposalsByStatus(snapshot);
  const findings = unreviewedFindings(snapshot);
  const done = history.byAgents.filter((action) => isSince(action, lastVisitAt));
  const decided = done.filter(({ role }) => role !== 'background').length;
  const since = `${lastVisitAt === null ? '' : ' since your last visit'}${decided > 0 ? `, ${decided} deciding` : ''}`;
  return [
    ...needForTab(
      'proposals',
      ['proposal waits for you', 'proposals wait for you'],
      'pool/proposals',
      'a accepts one, e edits it first, and x declines it.',
      waiting.map(({ by, title }) => `${by}: ${title}`),
    ),
    ...needForTab(
      'agents',
      [`action by an agent${since}`, `actions by agents${since}`],
      'log/agents',
      'x undoes a decision.',
      done.map(({ reviewer, summary }) => `${reviewer}: ${summary}`),
    ),
    ...needForTab(
      'findings',
      ['finding is not yet reviewed', 'findings are not yet reviewed'],
      'constraints/findings',
      'a keeps one, and x retires it.',
      findings.map(({ title }) => title),
    ),
  ];
}

function needToEnforce(state: State): Need[] {
  const broken = suggestedRows(state)
    .map((draft) => ({ draft, times: timesBroken(state.snapshot, draft) }))
    .filter(({ times }) => times > 0);
  return needOf('broken', broken.length, ['rule was broken by agents', 'rules were broken by agents'], {
    aside: broken.length === 1 ? 'enforce it?' : 'enforce them?',
    body: withBullets(
      'Each has a check ready. Enter shows them: a activates one, and x dismisses it.',
      broken.map(({ draft, times }) => `${draft.title} (${plural(times, 'time')})`),
    ),
    target: { tab: 'constraints/suggested' },
  });
}

/** A smaller saving is not worth a person's time. */
const MIN_SAVING = 500;

function needToSlim({ slimming }: State): Need[] {
  const { moves = [], host } = slimming ?? {};
  const saving = moves.reduce((sum, { tokens }) => sum + tokens, 0);
  return needOf(
    'slim',
    saving >= MIN_SAVING ? moves.length : 0,
    ['section could load later', 'sections could load later'],
    {
      aside: `−${count(saving)} tokens`,
      body: withBullets(
        `${host?.label} reads these in every conversation. Enter opens them as a checklist. Nothing is deleted or reworded.`,
        moves.map((move) => `${move.id}: −${count(move.tokens)}, to ${describeMove(move)}`),
      ),
      target: 'slim',
    },
  );
}

/** Only for a client that shows signs of being in use. */
function needToReach({ loaded }: State): Need[] {
  const shown = loadedOf({ loaded, host: null });
  return (shown ? unreachedBy(shown, loaded) : [])
    .filter(({ isInUse }) => isInUse)
    .map(({ host, label }) => ({
      kind: 'need',
      id: `reach ${host}`,
      count: null,
      title: `${label} gets none of your rules`,
      aside: '',
      body: `Enter shows what it takes for ${label} to load what ${shown?.label} does, from one source.`,
      target: { hosts: [host] },
    }));
}

export function* needsOf(state: State): Job<Need[]> {
  const { analysis, snapshot, problems, offer } = state;
  const byTab = yield* filtersByTab(state);
  const rowsFor = (topics: readonly Topic[]) =>
    topics.flatMap((topic) =>
      topic.tabs.flatMap((id) => {
        const items = (byTab.get(id) ?? [])
          .filter(([, filters]) => topic.filter.every((filter) => filters.includes(filter)))
          .map(([item]) => item);
        return needFor(topic, id, items, state);
      }),
    );
  const overlaps = analysis
    ? groupOverlaps(yield* overlapsIn(analysis, snapshot), analysis).filter((group) =>
        isNotable(analysis, group),
      )
    : [];
  return [
    ...rowsFor(URGENT_TOPICS),
    ...needToEnforce(state),
    ...needForTab(
      'suggestions',
      ['lesson from your conversations', 'lessons from your conversations'],
      'pool/suggestions',
      'a approves one, e edits it first, I writes it into an instruction file, and x dismisses it.',
      suggestionsOf(snapshot).map(
        ({ title, conversations }) => `${title} (${inConversations(conversations)})`,
      ),
    ),
    ...needsFromAgents(state),
    ...needForTab(
      'problems',
      ['file has a problem', 'files have a problem'],
      'log/problems',
      'What cannot be read is left as it is. F mends what can be mended.',
      problems.map(({ path }) => path),
    ),
    ...needOf(
      'overlaps',
      overlaps.length,
      ['subject is covered twice: merge?', 'subjects are covered twice: merge?'],
      {
        aside: '',
        body: 'Each opens side by side, to keep one, merge them or let them stand.',
        items: overlaps.map(({ overlaps: [{ sides }] }) => sides[0]),
        notes: overlaps
          .slice(0, MAX_NOTES)
          .map(({ items, overlaps: [{ hint, sides }] }) =>
            items.length > 2
              ? `and ${items.length - 1} more on its subject`
              : `${hint}: ${quote(sides[1].title)}`,
          ),
        target: 'overlaps',
      },
    ),
    ...needToSlim(state),
    ...needToReach(state),
    ...rowsFor(ROUTINE_TOPICS),
    ...needOf(
      'notes',
      offer?.lessons ?? 0,
      ['lesson lies in notes: curate it?', 'lessons lie in notes: curate them?'],
      {
        aside: '',
        body: withBullets('Enter shows what curating them would add.', offer?.notes ?? []),
        target: 'curate',
      },
    ),
  ];
}

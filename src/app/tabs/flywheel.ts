import { memoize, memoizeWithArgs } from '../../lib/base/memo.ts';
import { formatMinute } from '../../lib/base/time.ts';
import { joinParts, plural } from '../../lib/text/words.ts';
import type { Cycle } from '../../model/flywheel/cycles.ts';
import { facts } from '../../rules/details/fact.ts';
import { isOpen, rankTasks, type Task, type WorkSources } from '../../rules/flywheel/cascade.ts';
import { conversationFigures } from '../../rules/flywheel/conversation-figures.ts';
import { type Figure, figuresOf } from '../../rules/flywheel/figures.ts';
import { type Flywheel, flywheelOf } from '../../rules/flywheel/metrics.ts';
import type { Knowledge, Snapshot } from '../../snapshot/snapshot.ts';
import type { FigureRow, InfoRow } from '../state/rows.ts';
import type { State } from '../state/state.ts';
import { connectIfNeeded } from './loaded-rows.ts';
import type { Screen, Tab } from './tab.ts';

const wheelAt = memoizeWithArgs(flywheelOf);
export const wheelOf = ({ snapshot, now }: State): Flywheel => wheelAt(snapshot, now);

const figureId = ({ group, name }: Figure) => `${group} ${name}`;
const figuresAt = memoizeWithArgs((snapshot: Snapshot, now: number) => [
  ...conversationFigures(snapshot),
  ...figuresOf(wheelAt(snapshot, now)),
]);
const figuresIn = ({ snapshot, now }: State) => figuresAt(snapshot, now);

const figureRows = memoize((figures: readonly Figure[]): FigureRow[] =>
  figures.map((figure) => {
    const { name, value, meaning, items } = figure;
    const hint = items.length > 0 ? ` Enter lists the ${plural(items.length, 'item')}.` : '';
    return {
      kind: 'figure',
      id: figureId(figure),
      title: figureId(figure),
      aside: value,
      body: meaning + hint,
      heading: `${name}: ${value}`,
      items,
      figure,
    };
  }),
);

const NONE: readonly Knowledge[] = [];
const listedFigure = (state: State) => figuresIn(state).find((figure) => figureId(figure) === state.figure);

/** Work for other repositories comes last, so that a renamed folder does not seem to have emptied the queue. */
const openTasks = memoizeWithArgs((snapshot: Snapshot, prospects: WorkSources | null, now: number) => {
  const tasks = prospects ? rankTasks(snapshot, prospects, now) : [];
  return [...tasks.filter(isOpen), ...tasks.filter(({ status }) => status === 'elsewhere')];
});

export const tasksOf = ({ snapshot, prospects, now }: State): Task[] => openTasks(snapshot, prospects, now);

const taskRows = memoize((tasks: readonly Task[]): InfoRow[] =>
  tasks.map(({ id, title, description, source, status, why, item }) => ({
    kind: 'remark',
    id,
    title,
    body: description,
    aside: status === 'available' ? source : `${source}, ${status}`,
    facts: facts({
      step: source,
      why,
      from: source === 'queue' && item?.epic,
      claimed:
        status === 'claimed' &&
        joinParts([`by ${item?.claimed_by}`, item?.claimed_at && formatMinute(item.claimed_at)]),
    }),
  })),
);

const cycleRow = (
  { cycle, target, title, result, detail, sha, timestamp }: Cycle,
  index: number,
): InfoRow => ({
  kind: 'remark',
  id: `cycle ${index + 1}`,
  title: `${cycle ?? index + 1}. ${title || target}`,
  aside: result,
  body: '',
  facts: facts({
    result: joinParts([result, detail]),
    work: target,
    commit: sha,
    at: timestamp !== null && formatMinute(timestamp),
  }),
});

const cycleRows = memoize((cycles: readonly Cycle[]) => cycles.map(cycleRow).reverse());

export const FIGURES_TAB: Tab<FigureRow> = {
  id: 'flywheel/figures',
  label: 'Figures',
  isUncounted: true,
  rows: (state) => figureRows(figuresIn(state)),
  whenEmpty:
    'This screen shows whether agents use the lessons that assay gives them. It fills once an agent is connected and has been given one.',
  fillers: connectIfNeeded,
};

export type FlywheelRow = FigureRow | Knowledge | InfoRow;

export const FLYWHEEL_SCREEN: Screen<FlywheelRow> = {
  id: 'flywheel',
  key: '5',
  label: 'Flywheel',
  tabs: [
    FIGURES_TAB,
    {
      id: 'flywheel/items',
      label: 'Items',
      isUncounted: true,
      isOptional: true,
      rows: (state) => listedFigure(state)?.items ?? NONE,
      subject: (state) => `counted as "${listedFigure(state)?.name}"`,
      whenEmpty: 'No item is behind this figure. Enter on another one lists its items here.',
    },
    {
      id: 'flywheel/work',
      label: 'Work',
      rows: (state) => taskRows(tasksOf(state)),
      whenEmpty:
        'There is no open work. Follow-ups from finished work, open beads and failing goals come here.',
      fillers: () => ['new-work'],
    },
    {
      id: 'flywheel/cycles',
      label: 'Cycles',
      isOptional: true,
      rows: ({ snapshot }) => cycleRows(snapshot.cycles),
      whenEmpty: 'The loop has not run here. `assay work run -- COMMAND` gives each task to your agent.',
    },
  ],
};

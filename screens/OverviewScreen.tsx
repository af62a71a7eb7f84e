import { Box } from 'ink';
import { ListPane } from '../components/ListPane.tsx';
import { inside, Pane, type Size } from '../components/Pane.tsx';
import type { RowText } from '../components/row-lines.ts';
import { listOfTab, tabOn } from '../src/app/lists/list.ts';
import { type Tally, tallyOf } from '../src/app/lists/progress.ts';
import type { Need, Row } from '../src/app/state/rows.ts';
import type { State } from '../src/app/state/state.ts';
import { placeOfTab, SCREENS } from '../src/app/tabs/all.ts';
import { loadedOf } from '../src/app/tabs/loaded-rows.ts';
import { LOADED_TAB, NEEDS_TAB, OVERVIEW_SCREEN } from '../src/app/tabs/overview.ts';
import { type Tab, whyEmpty } from '../src/app/tabs/tab.ts';
import { fit, wrap } from '../src/lib/text/cells.ts';
import { theme } from '../src/lib/text/theme.ts';
import { ago, count } from '../src/lib/text/words.ts';
import { gauge } from '../src/rules/details/item-text.ts';
import { itemsOf } from '../src/snapshot/snapshot.ts';
import { frameOf, tallyText } from './shared/list-frame.ts';
import { describeStartSize, loadedRow } from './shared/loaded-lines.ts';
import { RemarkDetail } from './shared/RemarkDetail.tsx';
import { useSessionSummary } from './shared/SessionSummary.tsx';
import { useList, useSelected, useSession } from './shared/session-context.ts';
import { isStacked } from './shared/space.ts';

const MIN_PREVIEW = 3;

function needRow({ count: number, title, aside }: Need, all: readonly Need[]): RowText {
  const figure = (each: number | null) => (each === null ? '' : count(each));
  const digits = Math.max(...all.map((need) => figure(need.count).length));
  return { main: `${theme.strong(figure(number).padStart(digits))} ${title}`, aside: theme.muted(aside) };
}

function sinceLastVisit(state: State): string {
  const { snapshot, seen, lastVisitAt, now } = state;
  const fresh = itemsOf(snapshot).filter(({ id, status }) => status !== 'rejected' && !seen.has(id)).length;
  const changed = snapshot.lessons.filter(({ review }) => review === 'changed').length;
  const news = [fresh > 0 && `${count(fresh)} new`, changed > 0 && `${count(changed)} changed`]
    .filter(Boolean)
    .join(', ');
  if (lastVisitAt === null) return news && `Since your last visit: ${news}`;
  return `Since your last visit, ${ago(lastVisitAt, now)}: ${news || 'nothing new'}`;
}

function progressLines(state: State, width: number, isBrief: boolean): string[] {
  const tallies = (['pool', 'library', 'constraints'] as const)
    .map((screen) => ({ label: SCREENS[screen].label, tally: tallyOf(state, screen) as Tally }))
    .filter(({ tally }) => tally.total > 0);
  const sum = (part: keyof Tally) => tallies.reduce((total, { tally }) => total + tally[part], 0);
  const combined = { label: 'In all', tally: { reviewed: sum('reviewed'), total: sum('total') } };
  const cells = Math.min(30, width - 40);
  const since = sinceLastVisit(state);
  return [
    ...(tallies.length > 1 && isBrief ? [combined] : tallies).map(
      ({ label, tally }) =>
        `${fit(label, 14)}${gauge(tally.reviewed / tally.total, cells, theme.good)} ${tallyText(tally)}`,
    ),
    ...(since ? wrap(since, width) : []),
  ];
}

/** Returns the props of one of the two lists. Only the focused one is searched and has a cursor. */
function usePane<R extends Row>(tab: Tab<R>) {
  const { point } = useSession();
  const pane = useSelected((state) => {
    if (tabOn(state, OVERVIEW_SCREEN).id !== tab.id)
      return { rows: tab.rows(state), cursor: -1, whenEmpty: whyEmpty(tab, state) };
    const { rows, cursor } = listOfTab(state, tab, { id: 'overview' });
    return { rows, cursor, whenEmpty: frameOf(state).whenEmpty };
  });
  return { ...pane, onPick: ({ id }: R) => point({ at: 'row', id, tab: placeOfTab(tab.id).index }) };
}

export function OverviewScreen(size: Size) {
  const [needs, files] = [usePane(NEEDS_TAB), usePane(LOADED_TAB)];
  const { selected } = useList(OVERVIEW_SCREEN);
  const loaded = useSelected(loadedOf);
  const isLoading = useSelected(({ analysis, snapshot }) => !analysis || !snapshot.codebase);
  const isNarrow = isStacked(size);
  const left = isNarrow ? size.width : Math.floor(size.width / 2);
  const right = isNarrow ? size.width : size.width - left;
  const room = inside({ width: right, height: 0 });
  const tallies = useSelected((state) => progressLines(state, room.width, isNarrow));
  const progress = [...tallies, ...useSessionSummary(room.width)];

  const rowsFor = ({ rows, whenEmpty }: typeof needs | typeof files, width: number) =>
    2 + (rows.length || wrap(whenEmpty, width - 4).length);
  const positionIn = ({ rows, cursor }: typeof needs | typeof files, height: number) =>
    rows.length > height - 2 ? `${Math.max(0, cursor) + 1}/${rows.length}` : '';
  const progressHeight = progress.length > 0 ? Math.min(progress.length + 2, Math.floor(size.height / 3)) : 0;
  const wrapping = files.rows.filter(({ tokens }) => tokens === null).length;
  const maxFilesHeight = Math.floor(size.height / (isNarrow ? 3.5 : 2.5));
  const filesHeight = Math.max(
    3,
    Math.min(rowsFor(files, right) + (isNarrow ? 0 : wrapping), maxFilesHeight),
  );
  const maxNeedsHeight = size.height - (isNarrow ? filesHeight + progressHeight : MIN_PREVIEW);
  const needsHeight = Math.min(rowsFor(needs, left), maxNeedsHeight);
  const top = isNarrow
    ? needsHeight + filesHeight + progressHeight
    : Math.max(needsHeight, filesHeight + progressHeight);
  const hasPreview = selected !== undefined && size.height - top >= MIN_PREVIEW;
  const spare = hasPreview ? 0 : size.height - top;
  return (
    <Box flexDirection="column">
      <Box flexDirection={isNarrow ? 'column' : 'row'}>
        <ListPane
          {...needs}
          width={left}
          height={(isNarrow ? needsHeight : top) + spare}
          title={theme.strong('Needs you')}
          note={isLoading ? theme.muted('still looking…') : ''}
          status={positionIn(needs, needsHeight)}
          textOf={(need) => needRow(need, needs.rows)}
        />
        <Box flexDirection="column">
          <ListPane
            {...files}
            width={right}
            height={isNarrow ? filesHeight : top + spare - progressHeight}
            title={loaded ? theme.strong(describeStartSize(loaded)) : ''}
            status={positionIn(files, filesHeight)}
            textOf={(row) => loadedRow(row, files.rows, room.width)}
          />
          {progressHeight > 0 && (
            <Pane width={right} height={progressHeight} title={theme.strong('Progress')} lines={progress} />
          )}
        </Box>
      </Box>
      {hasPreview && <RemarkDetail remark={selected} width={size.width} height={size.height - top} />}
    </Box>
  );
}

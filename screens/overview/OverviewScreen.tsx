import { Box } from 'ink';
import { ListPane } from '../../components/ListPane.tsx';
import { heightFor, inside, type Size } from '../../components/Pane.tsx';
import { listOfTab } from '../../src/app/lists/list.ts';
import { sessionTotalsOf } from '../../src/app/lists/progress.ts';
import { tabOf } from '../../src/app/lists/selectors.ts';
import { isStillLooking } from '../../src/app/overview/needs.ts';
import { describeSessionTotals } from '../../src/app/review/session-summary.ts';
import type { Row } from '../../src/app/state/rows.ts';
import type { State } from '../../src/app/state/state.ts';
import { placeOfTab } from '../../src/app/tabs/all.ts';
import { loadedOf } from '../../src/app/tabs/loaded-rows.ts';
import { LOADED_TAB, NEEDS_TAB } from '../../src/app/tabs/overview.ts';
import type { Tab } from '../../src/app/tabs/tab.ts';
import { wrap } from '../../src/lib/text/cells.ts';
import { theme } from '../../src/lib/text/theme.ts';
import { LoadedDetail } from '../shared/LoadedDetail.tsx';
import { emptyText, frameOf } from '../shared/list-frame.ts';
import { describeStartSize, loadedRow } from '../shared/loaded-lines.ts';
import { useSelected, useSession } from '../shared/session-context.ts';
import { isStacked } from '../shared/space.ts';
import { allClearText, lastVisitText, needHeader, needRow } from './need-rows.ts';
import { Summary } from './Summary.tsx';
import { TodoPane, useTodoLines } from './TodoPane.tsx';
import { Upcoming } from './Upcoming.tsx';
import { Walk } from './Walk.tsx';

/** The lists leave this many rows for the todo, whose keys act from the list too. */
const TODO_ROWS = 12;
const MIN_LIST_ROWS = 5;
const MAX_LOADED_ROWS = 9;

/** Returns the props of one of the two lists. Only the focused one is searched and has a cursor. */
function useListPane<R extends Row>(tab: Tab<R>, width: number) {
  const { point } = useSession();
  const pane = useSelected((state) => {
    if (tabOf(state).id !== tab.id)
      return { rows: tab.rows(state), cursor: -1, whenEmpty: emptyText(tab, state) };
    const { rows, cursor } = listOfTab(state, tab, { id: 'overview' });
    return { rows, cursor, whenEmpty: frameOf(state).whenEmpty };
  });
  return {
    selected: pane.rows[pane.cursor],
    lineCount: pane.rows.length || wrap(pane.whenEmpty, width - 4).length,
    props: {
      ...pane,
      width,
      status: `${Math.max(0, pane.cursor) + 1}/${pane.rows.length}`,
      onPick: ({ id }: R) => point({ at: 'row', id, tab: placeOfTab(tab.id).index }),
    },
  };
}

function noteFor(state: State): string {
  const [decided, since] = [describeSessionTotals(sessionTotalsOf(state)), lastVisitText(state)];
  if (isStillLooking(state)) return theme.muted('still looking…');
  if (decided) return theme.good(decided);
  return theme.muted(since && !state.needs?.[0]?.isNew ? `nothing new since ${since}` : allClearText(state));
}

/** The needs, beside what an agent starts with, and under them the selected row's first todo. */
function Lists(size: Size) {
  const isNarrow = isStacked(size);
  const left = isNarrow ? size.width : Math.floor(size.width / 2) + 2;
  const needs = useListPane(NEEDS_TAB, left);
  const files = useListPane(LOADED_TAB, isNarrow ? size.width : size.width - left);
  const start = useSelected((state) => {
    const loaded = loadedOf(state);
    return loaded ? describeStartSize(loaded) : '';
  });
  const [note, since] = [useSelected(noteFor), useSelected(lastVisitText)];
  const { rows } = needs.props;
  const headers = rows[0]?.isNew ? 1 + Number(rows.at(-1)?.isNew === false) : 0;
  const room = rows.length > 0 ? Math.max(MIN_LIST_ROWS, size.height - TODO_ROWS) : size.height;
  const needsHeight = heightFor(needs.lineCount + headers, room);
  const filesHeight = heightFor(files.lineCount, Math.min(room, MAX_LOADED_ROWS));
  // In a narrow window the two lists take turns, unless there is no todo to make room for.
  const showsNeeds = !isNarrow || files.props.cursor < 0;
  const showsFiles = !isNarrow || !showsNeeds || rows.length === 0;
  const top = isNarrow ? (showsNeeds ? needsHeight : filesHeight) : Math.max(needsHeight, filesHeight);
  const below = { width: size.width, height: size.height - top };
  const [todo, ...others] = needs.selected?.todos ?? [];
  const lines = useTodoLines(todo, below);
  return (
    <Box flexDirection="column">
      <Box flexDirection={isNarrow ? 'column' : 'row'}>
        {showsNeeds && (
          <ListPane
            {...needs.props}
            height={top}
            wraps={false}
            title={theme.strong('Needs you')}
            corner={showsFiles ? '' : theme.muted(start)}
            note={note}
            textOf={(need) => needRow(need, rows, needs.props.width)}
            headerAbove={(need, previous) => needHeader(need, previous, rows, since)}
          />
        )}
        {showsFiles && (
          <ListPane
            {...files.props}
            height={isNarrow ? filesHeight : top}
            title={theme.strong(start)}
            textOf={(row) => loadedRow(row, files.props.rows, inside({ ...size, ...files.props }).width)}
          />
        )}
      </Box>
      {todo && <TodoPane {...below} todo={todo} lines={lines} />}
      <Upcoming
        todos={others}
        width={size.width}
        height={below.height - heightFor(lines.length, below.height)}
      />
      {files.selected && <LoadedDetail row={files.selected} {...below} />}
    </Box>
  );
}

export function OverviewScreen(size: Size) {
  const tab = useSelected((state) => tabOf(state).id);
  if (tab === 'overview/walk') return <Walk {...size} />;
  return tab === 'overview/summary' ? <Summary {...size} /> : <Lists {...size} />;
}

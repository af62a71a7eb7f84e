import { Box } from 'ink';
import { useMemo } from 'react';
import { budgetBar } from '../components/budget-bar.ts';
import { Lines } from '../components/Lines.tsx';
import { inside, type Size } from '../components/Pane.tsx';
import { useZone } from '../components/pointer.ts';
import { inputLine } from '../components/status-lines.ts';
import { fitTabs, tabAt, tabsLine } from '../components/tabs.ts';
import { tabOn } from '../src/app/lists/list.ts';
import { shownTabs } from '../src/app/lists/selectors.ts';
import { type InfoRow, isTextRow } from '../src/app/state/rows.ts';
import type { State } from '../src/app/state/state.ts';
import { assemblyOf, CONTEXT_SCREEN, type ContextRow, outcomesOf } from '../src/app/tabs/context.ts';
import { loadedOf, loadedRows } from '../src/app/tabs/loaded-rows.ts';
import { renderMarkdown } from '../src/lib/markdown/render.ts';
import { hang, spread, truncate, truncateStart, wrap } from '../src/lib/text/cells.ts';
import { visible, visibleLine } from '../src/lib/text/safe-text.ts';
import { theme } from '../src/lib/text/theme.ts';
import { count, plural } from '../src/lib/text/words.ts';
import { withinAgentsFolder } from '../src/model/paths.ts';
import { PHASES } from '../src/model/vocabulary.ts';
import type { Cause } from '../src/rules/context/gates.ts';
import { sectionLines, titleLines } from '../src/rules/details/item-text.ts';
import { classOf } from '../src/rules/retrieval/trust.ts';
import type { Source } from '../src/snapshot/snapshot.ts';
import { Browser } from './shared/Browser.tsx';
import { DetailPane } from './shared/DetailPane.tsx';
import { LoadedDetail } from './shared/LoadedDetail.tsx';
import { tabsOf } from './shared/list-frame.ts';
import { describeStartSize, loadedRow } from './shared/loaded-lines.ts';
import { RemarkDetail } from './shared/RemarkDetail.tsx';
import { useSelected, useSession } from './shared/session-context.ts';
import { isStacked } from './shared/space.ts';

/** For the causes whose codes are no plain words. */
const CAUSE_WORDS: Partial<Record<Cause['code'], string>> = {
  phase: 'other phase',
  trust: 'not trusted',
  off: 'switched off',
  few: 'outranked',
  title: 'title only',
  floor: 'not relevant',
  quality: 'held back',
  given: 'given before',
  host: 'loaded anyway',
  confidence: 'not confirmed',
  budget: 'no room',
};

/** The border and three lines, which is all that a class or a family has to say. */
const REMARK_ROWS = 5;

function rowOf(row: Source | InfoRow, state: State) {
  const title = visibleLine(row.title.slice(0, 400));
  if (row.kind === 'remark') return { main: title, aside: theme.muted(row.aside) };
  const outcome = outcomesOf(assemblyOf(state)).get(row.id);
  if (outcome && 'tokens' in outcome)
    return { main: title, aside: `${theme.muted(classOf(row))} ${`~${outcome.tokens}`.padStart(4)}` };
  return { main: title, aside: outcome ? theme.muted(CAUSE_WORDS[outcome.code] ?? outcome.code) : '' };
}

function SourceDetail({ source, ...size }: Size & { source: Source }) {
  const { width } = inside(size);
  const outcome = useSelected((state) => outcomesOf(assemblyOf(state)).get(source.id));
  const lines = useMemo(() => {
    const bullets = (texts: readonly string[]) =>
      texts.flatMap((text) => hang('• ', wrap(visibleLine(text), width - 2)));
    const about =
      outcome && 'tokens' in outcome
        ? [
            ...bullets(outcome.reasons),
            ...sectionLines(
              `As given, about ${plural(outcome.tokens, 'token')}`,
              wrap(visible(outcome.text.trimEnd()), width, { trim: false }),
              width,
            ),
          ]
        : [
            ...bullets([`Left out (${outcome?.cause})`]),
            ...sectionLines('Its text', renderMarkdown(source.body, width, source.title), width),
          ];
    return [...titleLines(source.title, width), '', ...about];
  }, [source, outcome, width]);
  const title = visibleLine(truncateStart(withinAgentsFolder(source.path), width));
  return <DetailPane {...size} title={title} lines={lines} />;
}

function requestLines(state: State, width: number): string[] {
  const { dialog, context } = state;
  const { selected, budget } = assemblyOf(state);
  const task =
    dialog?.kind === 'task'
      ? inputLine(dialog.line, width - 22)
      : visibleLine(context.task) ||
        theme.muted('none, so this is all that fits, as in an export; t types one');
  const shares = new Map<string, number>();
  for (const { source, tokens } of selected)
    shares.set(classOf(source), (shares.get(classOf(source)) ?? 0) + tokens);
  const cells = width < 100 ? 12 : 24;
  const used = `assay adds about ${count(budget.used)} of ${count(budget.limit)} tokens`;
  const { bar, legend } = budgetBar([...shares], budget.limit, cells, width - cells - used.length - 4);
  const phases =
    width < 120
      ? theme.key(`[${context.phase}]`)
      : PHASES.map((phase) =>
          phase === context.phase ? theme.key(`[${phase}]`) : theme.muted(` ${phase} `),
        ).join('');
  return [
    spread(` ${theme.strong('Task')} ${task}`, `${phases} `, width),
    truncate(` ${bar} ${used}  ${legend}`, width),
  ];
}

function hostLines(state: State, width: number): string[] {
  const loaded = loadedOf(state);
  if (!loaded) return ['', ''];
  const hosts = state.loaded.map(({ host, label }) =>
    host === loaded.host ? theme.key(`[${label}]`) : theme.muted(` ${label} `),
  );
  const { added, route } = loaded;
  const ofAssay = route.by
    ? ` assay's lessons reach it ${route.detail}${added ? `: ${count(added.tokens)} of these tokens, and more with each task` : ''}.`
    : ' None of them come from assay.';
  return [
    spread(` ${theme.strong(describeStartSize(loaded))}`, width < 110 ? '' : `${hosts.join('')} `, width),
    truncate(theme.muted(visibleLine(loaded.tokens > 0 ? ofAssay : '')), width),
  ];
}

/** The tabs on their own line, since not every tab of this screen is a list. */
function TabBar({ width }: { width: number }) {
  const { drawn, point } = useSession();
  const tabsIn = (state: State) => fitTabs(tabsOf(state), width);
  const line = useSelected((state) => tabsLine(tabsIn(state)));
  const ref = useZone({
    onClick: (cell) => point({ at: 'tab', tab: tabAt(tabsIn(drawn.getState()), cell) }),
  });
  return (
    <Box ref={ref}>
      <Lines lines={[line]} />
    </Box>
  );
}

export function ContextScreen({ width, height }: Size) {
  const tab = useSelected((state) => tabOn(state, CONTEXT_SCREEN));
  const isLoadedTab = tab.id === 'context/loaded';
  const top = useSelected((state) => (isLoadedTab ? hostLines : requestLines)(state, width));
  const text = useSelected((state) => (tab.isOneText ? tab.rows(state)[0] : undefined));
  const hasTabs = useSelected((state) => shownTabs(state).length > 1);
  const size = { width, height: height - top.length - Number(hasTabs) };

  const textOf = (row: ContextRow, state: State) =>
    row.kind === 'loaded'
      ? loadedRow(row, loadedRows(state), (isStacked(size) ? width : Math.floor(width / 2)) - 4)
      : rowOf(row, state);
  function detail(row: ContextRow, room: Size) {
    if (row.kind === 'loaded') return <LoadedDetail row={row} {...room} />;
    return isTextRow(row) ? <RemarkDetail remark={row} {...room} /> : <SourceDetail source={row} {...room} />;
  }
  return (
    <Box flexDirection="column">
      <Lines lines={top} />
      {hasTabs && <TabBar width={width} />}
      {text ? (
        detail(text, size)
      ) : (
        <Browser
          screen={CONTEXT_SCREEN}
          {...size}
          title={tab.label}
          detailRows={['context/classes', 'context/supply'].includes(tab.id) ? REMARK_ROWS : undefined}
          textOf={textOf}
          detail={detail}
        />
      )}
    </Box>
  );
}

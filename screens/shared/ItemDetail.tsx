import { Box } from 'ink';
import { inside, type Size } from '../../components/Pane.tsx';
import { RubricPane, rubricHeight } from '../../components/RubricPane.tsx';
import type { Remark } from '../../src/app/state/state.ts';
import { visibleLine } from '../../src/lib/text/safe-text.ts';
import { theme } from '../../src/lib/text/theme.ts';
import { ago, excerpt, joinParts } from '../../src/lib/text/words.ts';
import { dateOf } from '../../src/model/grounding/ground.ts';
import { shortId } from '../../src/model/lessons/ids.ts';
import { isRule, placeOf } from '../../src/model/lessons/lesson.ts';
import { describeEvent } from '../../src/rules/details/facts.ts';
import { factLines, flagLines, scorecardLines, sectionLines } from '../../src/rules/details/item-text.ts';
import { flagsOf } from '../../src/rules/flags/flags.ts';
import type { Item } from '../../src/snapshot/snapshot.ts';
import { DetailPane } from './DetailPane.tsx';
import { useItemParts } from './item-parts.ts';
import { RemarkDetail } from './RemarkDetail.tsx';
import { useSelected, useSession } from './session-context.ts';
import { trialPaneLines } from './trial-lines.ts';

const UNFOLDED_ROWS = 20;
const FOLDED_ROWS = 10;
/** A constraint's status, check and scope, which come before its trial. */
const CHECK_FACTS = 3;

/** The facts that stay in view under the rubric. */
const ORIGIN_PREFIXES: Record<string, string> = { verified: '', utility: 'utility ', source: 'from ' };

function heading(item: Item, now: number, width: number): string {
  const date = dateOf(item);
  const about = joinParts([
    item.kind !== 'constraint' && excerpt(item.type, 14),
    date !== null && ago(date, now),
  ]);
  const id = shortId(
    item.kind === 'lesson' && isRule(item) ? placeOf(item) : item.id,
    Math.max(16, width - about.length - 3),
  );
  return joinParts([visibleLine(id), about && theme.muted(visibleLine(about))]);
}

/** An item's text with what is known about it, above its rubric. */
function ItemDetail({ item, ...size }: Size & { item: Item }) {
  const session = useSession();
  const state = useSelected(({ snapshot, analysis, now, isZoomed, revealed, trial, cacheOwner }) => ({
    snapshot,
    analysis,
    now,
    isZoomed,
    revealed,
    trial,
    cacheOwner,
  }));

  const { now, isZoomed } = state;
  const reveals = state.revealed === item.id;
  const { width } = inside(size);
  const { body, facts, neighbours, scorecard } = useItemParts(item, state, width);
  const history = useSelected(() => factLines(session.eventsOf(item).slice(-50).map(describeEvent), width));
  const origin = joinParts(
    facts.flatMap(({ label, text }) => (label in ORIGIN_PREFIXES ? ORIGIN_PREFIXES[label] + text : [])),
  );
  const rubric = scorecard &&
    !isZoomed &&
    size.height >= FOLDED_ROWS && {
      scorecard,
      origin,
      width: size.width,
      isFolded: size.height < UNFOLDED_ROWS,
    };
  const warnings = [
    ...flagLines(flagsOf(item, state), width),
    ...factLines(
      facts.filter(({ label }) => label === 'warning'),
      width,
    ),
  ];
  const others = facts.filter(({ label }) => label !== 'warning');
  const lines = [
    ...(warnings.length > 0 ? [...warnings, ''] : []),
    ...body,
    ...sectionLines('Closest', factLines(neighbours, width), width),
    ...(scorecard && !rubric
      ? sectionLines(`Rubric ${scorecard.headline}`, scorecardLines(scorecard, width), width)
      : []),
    ...(item.kind === 'constraint'
      ? [
          '',
          ...factLines(others.slice(0, CHECK_FACTS), width),
          ...sectionLines('Tried here', trialPaneLines(state, width), width),
          ...sectionLines('About', factLines(others.slice(CHECK_FACTS), width), width),
        ]
      : sectionLines('About', factLines(others, width, reveals), width)),
    ...sectionLines('History', history, width),
  ];
  return (
    <Box flexDirection="column">
      <DetailPane
        title={heading(item, now, width)}
        lines={lines}
        width={size.width}
        height={size.height - (rubric ? rubricHeight(rubric) : 0)}
      />
      {rubric && <RubricPane {...rubric} />}
    </Box>
  );
}

export const detailOf = (row: Item | Remark, room: Size) =>
  row.kind === 'remark' ? <RemarkDetail remark={row} {...room} /> : <ItemDetail item={row} {...room} />;

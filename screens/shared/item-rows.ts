// Formats entries and lessons as list rows: the title, at most one alert or status, and the tier.

import { posix } from 'node:path';
import type { RowText } from '../../components/row-lines.ts';
import { copiesOf, viewOf } from '../../src/app/lists/selectors.ts';
import { isItem, type Row } from '../../src/app/state/rows.ts';
import type { State } from '../../src/app/state/state.ts';
import { isGrouped } from '../../src/app/tabs/library.ts';
import { visibleLine } from '../../src/lib/text/safe-text.ts';
import { theme } from '../../src/lib/text/theme.ts';
import { ago, count, excerpt, score } from '../../src/lib/text/words.ts';
import type { Entry } from '../../src/model/lessons/entry.ts';
import { detailsOf, rejectionReasonOf } from '../../src/model/lessons/entry-details.ts';
import { isRule, type Lesson } from '../../src/model/lessons/lesson.ts';
import { hasAgentsVerdict } from '../../src/model/lessons/vouching.ts';
import { actionableAlertsOf } from '../../src/rules/alerts/alerts.ts';
import { DUPLICATE } from '../../src/rules/alerts/kinds/duplicate.ts';
import { alertText } from '../../src/rules/details/item-text.ts';
import { splitTitle } from '../../src/rules/details/similar-titles.ts';
import { isUnsent } from '../../src/rules/learn/records.ts';
import { needsPerson } from '../../src/rules/lists/priority.ts';
import { bundledIn } from '../../src/rules/review/bundles.ts';
import { promotionTime } from '../../src/rules/review/promotion-time.ts';
import { isPinned } from '../../src/snapshot/marks.ts';
import type { Item, Knowledge } from '../../src/snapshot/snapshot.ts';
import { hasTellingTier, isCurated, storeOf } from '../../src/stores/lookup.ts';

/** A row has room for a link's text only. The detail shows its target. */
const LINK = /\[([^\]]+)\]\([^)\s]*(?:\)|…$)/g;

function titleText(item: Item, neighbours: readonly Row[]): Pick<RowText, 'main' | 'suffix'> {
  const { start, rest, difference } = splitTitle(item, neighbours.filter(isItem));
  if (difference) return { main: visibleLine(start), suffix: theme.muted(` · ${visibleLine(difference)}`) };
  return start
    ? { main: visibleLine(start), suffix: visibleLine(rest) }
    : { main: visibleLine(rest.replace(LINK, '$1')) };
}

function entryState(entry: Entry, state: State): string {
  const { now } = state;
  if (entry.status === 'rejected')
    return theme.muted(visibleLine(excerpt(rejectionReasonOf(detailsOf(entry)), 14)));
  if (entry.approved) return hasAgentsVerdict(entry) ? theme.warning('by an agent') : '';
  if (entry.objectedAt !== null) return theme.muted('held back');
  const time = promotionTime(entry, state);
  if (time !== null) return theme.muted(time <= now ? 'goes live' : `live ${ago(time, now)}`);
  if (entry.testsPassed === false) return theme.danger('tests failed');
  const isHeld = entry.status === 'staged' || entry.tier === 'gold' || entry.tier === 'silver';
  return isHeld && needsPerson(entry) ? theme.warning('unapproved') : '';
}

function lessonState(lesson: Lesson, { snapshot }: State): string {
  if (isUnsent(snapshot, lesson)) return theme.warning('unsent');
  if (lesson.review === 'changed') return theme.warning('changed');
  if (lesson.review === 'kept' && hasAgentsVerdict(lesson)) return theme.warning('kept by an agent');
  if (lesson.review === 'objected') return theme.muted('held back');
  if (isPinned(snapshot, lesson)) return theme.muted('pinned');
  const parts = isCurated(lesson) ? bundledIn(lesson).length : 1;
  const remark = parts > 1 ? `${parts} in 1` : storeOf(lesson).remark?.(lesson, snapshot);
  return remark ? theme.muted(remark) : '';
}

/** Returns the tier. A rule has none, and shows its file name unless a group header does. */
function tierText(item: Knowledge, state: State): string {
  const path = item.kind === 'entry' ? item.original?.path : isRule(item) && item.path;
  if (path) return isGrouped(state) ? '' : theme.muted(visibleLine(excerpt(posix.basename(path), 14)));
  const { sort } = viewOf(state);
  const figure = item.score !== null && (sort === 'best' || sort === 'worst') ? ` ${score(item.score)}` : '';
  return item.tier && (hasTellingTier(item) || figure)
    ? theme[item.tier](item.tier.padStart(6) + figure)
    : '';
}

export function knowledgeRow(item: Knowledge, state: State, neighbours: readonly Row[]): RowText {
  const copies = copiesOf(state, item.id);
  const isLeader = copies[0]?.id === item.id;
  // A folded group shows its number of copies instead.
  const [alert, ...others] = actionableAlertsOf(item, state).filter(
    ({ name }) => name !== DUPLICATE.name || copies.length === 0,
  );
  const status = item.kind === 'entry' ? entryState(item, state) : lessonState(item, state);
  const mark = alert
    ? alertText(alert) + (others.length > 0 ? theme.muted(`+${others.length}`) : '')
    : status;
  const { main, suffix } = titleText(item, neighbours);
  const aside = [
    isLeader && theme.strong(`×${count(copies.length)}`),
    mark,
    item.status !== 'rejected' && tierText(item, state),
  ];
  const branch = copies.length > 0 && !isLeader ? theme.muted('└ ') : '';
  return { main: branch + main, suffix, aside: aside.filter(Boolean).join(' ') };
}

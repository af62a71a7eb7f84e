// How pool entries and Library files read in a list.

import { posix } from 'node:path';
import { copiesOf } from '../../src/app/lists/selectors.ts';
import type { State } from '../../src/app/state/state.ts';
import { fit } from '../../src/lib/text/cells.ts';
import { visibleLine } from '../../src/lib/text/safe-text.ts';
import { theme } from '../../src/lib/text/theme.ts';
import { ago, count, excerpt, score } from '../../src/lib/text/words.ts';
import type { Entry } from '../../src/model/lessons/entry.ts';
import { detailsOf, rejectionReasonOf } from '../../src/model/lessons/entry-details.ts';
import type { Lesson } from '../../src/model/lessons/lesson.ts';
import { isRule } from '../../src/model/lessons/lesson.ts';
import { flagText } from '../../src/rules/details/item-text.ts';
import { flagsOf } from '../../src/rules/flags/flags.ts';
import { isUnsent } from '../../src/rules/learn/records.ts';
import { bundledIn } from '../../src/rules/review/bundles.ts';
import { needsApproval } from '../../src/rules/review/pool.ts';
import { promotionTime } from '../../src/rules/review/promotion-time.ts';
import type { Knowledge } from '../../src/snapshot/snapshot.ts';
import { isCurated, storeOf } from '../../src/stores/lookup.ts';

function grade({ tier, score: value }: Knowledge): string {
  const text = `${(tier ?? '').padEnd(7)} ${value === null ? '   ' : score(value)}`;
  return tier ? theme[tier](text) : theme.muted(value === null ? 'unscored   ' : text);
}

function titleOf({ id, title }: Knowledge, state: State): string {
  const isUnfolded = (copiesOf(state, id)[0]?.id ?? id) !== id;
  return (isUnfolded ? theme.muted('└ ') : '') + visibleLine(title.slice(0, 400));
}

/** The count of copies, the gravest flag and the state: as much as a row has room for. */
function asideOf(item: Knowledge, state: State, condition: string): string {
  const copies = copiesOf(state, item.id);
  const [flag, ...lesser] = flagsOf(item, state).filter(
    ({ name }) => name !== 'duplicate' || copies.length === 0,
  );
  return [
    copies[0]?.id === item.id && theme.strong(`×${count(copies.length)}`),
    flag && flagText(flag) + (lesser.length > 0 ? theme.muted(`+${lesser.length}`) : ''),
    condition,
  ]
    .filter(Boolean)
    .join(' ');
}

function entryState(entry: Entry, state: State): string {
  const { now } = state;
  if (entry.status === 'rejected')
    return theme.muted(visibleLine(excerpt(rejectionReasonOf(detailsOf(entry)), 14)));
  if (entry.approved) return theme.good('approved');
  if (entry.objectedAt !== null) return theme.muted('objected');
  const time = promotionTime(entry, state);
  if (time !== null) return theme.muted(time <= now ? 'due' : ago(time, now));
  if (entry.testsPassed === false) return theme.danger('tests failed');
  const isHeld = entry.status === 'staged' || entry.tier === 'gold' || entry.tier === 'silver';
  return isHeld && needsApproval(entry) ? theme.warning('unapproved') : '';
}

const entryRow = (entry: Entry, state: State) => ({
  main: `${entry.original ? theme.muted('library    ') : grade(entry)}  ${titleOf(entry, state)}`,
  aside: asideOf(entry, state, entryState(entry, state)),
});

const REVIEW_WORDS = {
  unreviewed: '',
  kept: theme.good('✓ kept'),
  objected: theme.muted('objected'),
  changed: theme.warning('changed'),
};

const bundleSize = (lesson: Lesson) =>
  bundledIn(lesson).length > 1 ? theme.muted(`${bundledIn(lesson).length} in 1`) : '';

function storeState(lesson: Lesson, { snapshot }: State): string {
  if (isUnsent(snapshot, lesson)) return theme.warning('unsent');
  return theme.muted(storeOf(lesson).remark?.(lesson, snapshot) ?? '');
}

const FILE_CELLS = 11;

/** A rule has no grade, so its file takes that room. */
const fileOf = ({ path }: Lesson) => theme.code(fit(visibleLine(posix.basename(path)), FILE_CELLS));

function lessonRow(lesson: Lesson, state: State) {
  if (isRule(lesson))
    return {
      main: `${fileOf(lesson)}  ${titleOf(lesson, state)}`,
      aside: asideOf(lesson, state, REVIEW_WORDS[lesson.review]),
    };
  const isOwn = isCurated(lesson);
  const condition = isOwn
    ? REVIEW_WORDS[lesson.review] || bundleSize(lesson)
    : [REVIEW_WORDS[lesson.review], storeState(lesson, state)].filter(Boolean).join(' ');
  return {
    main: `${grade(lesson)}  ${isOwn ? '' : theme.code(`${lesson.store} `)}${titleOf(lesson, state)}`,
    aside: asideOf(lesson, state, condition),
  };
}

export const knowledgeRow = (item: Knowledge, state: State) =>
  item.kind === 'lesson' ? lessonRow(item, state) : entryRow(item, state);

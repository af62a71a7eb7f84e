// How pool entries and Library files read in a list.
import { promotionTime } from '../src/curation/due.ts';
import { partsOf } from '../src/curation/split.ts';
import type { Entry } from '../src/model/entry.ts';
import { detailsOf } from '../src/model/entry-details.ts';
import type { Lesson } from '../src/model/lesson.ts';
import { rejectionReasonOf } from '../src/review/facts.ts';
import { flagsOf } from '../src/review/flags.ts';
import { needsApproval } from '../src/review/pool.ts';
import type { State } from '../src/store/state.ts';
import { theme } from '../src/text/theme.ts';
import { visibleLine } from '../src/text/visible.ts';
import { duration, excerpt, score } from '../src/text/words.ts';

function grade({ tier, score: value }: Entry | Lesson): string {
  const text = `${(tier ?? '').padEnd(7)} ${value === null ? '   ' : score(value)}`;
  return tier ? theme[tier](text) : theme.muted(value === null ? 'unscored   ' : text);
}

const titleOf = ({ title }: Entry | Lesson) => visibleLine(title.slice(0, 300));

const withFlags = (item: Entry | Lesson, state: string): string =>
  [...flagsOf(item).map((flag) => theme.danger(flag)), state].filter(Boolean).join(' ');

function entryState(entry: Entry, { snapshot, now }: State): string {
  if (entry.status === 'rejected')
    return theme.muted(visibleLine(excerpt(rejectionReasonOf(detailsOf(entry)), 14)));
  if (entry.approved) return theme.good('approved');
  if (entry.objectedAt !== null) return theme.muted('objected');
  const time = promotionTime(entry, snapshot.config);
  if (time !== null) return theme.muted(time <= now ? 'due' : `in ${duration(time - now)}`);
  if (entry.testsPassed === false) return theme.danger('tests failed');
  const isHeld = entry.status === 'staged' || entry.tier === 'gold' || entry.tier === 'silver';
  return isHeld && needsApproval(entry) ? theme.warning('unapproved') : '';
}

export const entryRow = (entry: Entry, state: State) => ({
  main: `${entry.original ? theme.muted('library    ') : grade(entry)}  ${titleOf(entry)}`,
  aside: withFlags(entry, entryState(entry, state)),
});

const REVIEW_WORDS = {
  unreviewed: '',
  kept: theme.good('✓ kept'),
  objected: theme.muted('objected'),
  changed: theme.warning('changed'),
};

const bundleSize = (lesson: Lesson) =>
  partsOf(lesson).length > 1 ? theme.muted(`${partsOf(lesson).length} in 1`) : '';

export const lessonRow = (lesson: Lesson) => ({
  main: `${grade(lesson)}  ${titleOf(lesson)}`,
  aside: withFlags(lesson, REVIEW_WORDS[lesson.review] || bundleSize(lesson)),
});

// The todos on stored items. An item has one at most, for its gravest reason, so that it is decided once.

import { addTo } from '../../lib/base/groups.ts';
import { forEach } from '../../lib/base/job.ts';
import { ago, count } from '../../lib/text/words.ts';
import { actionableAlertsOf, kindOf } from '../../rules/alerts/alerts.ts';
import { ALERT_KINDS } from '../../rules/alerts/all.ts';
import type { AlertKind, AlertRow } from '../../rules/alerts/kind.ts';
import { CONFLICT } from '../../rules/alerts/kinds/conflict.ts';
import { DUPLICATE } from '../../rules/alerts/kinds/duplicate.ts';
import { NEVER_LOADS } from '../../rules/alerts/kinds/never-loads.ts';
import { overdueBy } from '../../rules/constraints/lifecycle.ts';
import { isUnreviewed, needsPerson } from '../../rules/lists/priority.ts';
import { promotionTime } from '../../rules/review/promotion-time.ts';
import { idsIn, type RepeatedFile } from '../../rules/review/repeated-files.ts';
import { type Item, itemsOf, type Knowledge } from '../../snapshot/snapshot.ts';
import { isCurated } from '../../stores/lookup.ts';
import type { Todo } from '../state/rows.ts';
import type { State } from '../state/state.ts';
import { subjectsOf, type Topic, todoOn } from './topic.ts';

const WORDS = {
  goesLive: ['lesson goes live by itself', 'lessons go live by themselves'],
  changed: ['text has changed since you kept it', 'texts have changed since you kept them'],
  added: ['rule or lesson was added or changed', 'rules or lessons were added or changed'],
  waiting: ['lesson waits for your approval', 'lessons wait for your approval'],
  approved: ['lesson is approved, and not yet live', 'lessons are approved, and not yet live'],
  junk: [
    'lesson reads like a status report or a platitude',
    'lessons read like status reports or platitudes',
  ],
  drafted: ['check is drafted, and not enforced', 'checks are drafted, and not enforced'],
  overdue: ['check is due for review', 'checks are due for review'],
} as const;

type Reason = keyof typeof WORDS;

/** The copies of an item that no person has decided on, the best first. */
const openCopiesOf = ({ id }: Item, { analysis }: State): Knowledge[] =>
  analysis?.groupOf.get(id)?.members.filter(isUnreviewed) ?? [];

/** Copies that all wait in the pool are one lesson to approve, and no repeat that agents get. */
const waitingCopiesOf = ({ id }: Item, { analysis }: State): Knowledge[] => {
  const members = analysis?.groupOf.get(id)?.members ?? [];
  return members.every(({ kind }) => kind === 'entry') ? members : [];
};

/** Live texts of one template differ in their values, so keeping one would lose the others'. */
export const isOneEnough = ({ id }: Item, { analysis }: State): boolean =>
  analysis?.groupOf.get(id)?.kind !== 'template';

function listsItem(kind: AlertKind, item: Item, state: State): boolean {
  if (!kind.overview || (kind.overview.onlyUnreviewed && !isUnreviewed(item))) return false;
  if (item.kind !== 'constraint' && kind.overview.lists?.(item) === false) return false;
  if (kind === DUPLICATE) return waitingCopiesOf(item, state).length === 0 && isOneEnough(item, state);
  // A fault of its file has a todo of its own.
  if (kind === NEVER_LOADS && item.kind === 'lesson')
    return item.proofs?.some((proof) => proof.kind === kind.name && !proof.isOfFile) ?? false;
  return kind.overview.coversAllLists || (item.kind !== 'constraint' && item.status !== 'rejected');
}

function reasonFor(item: Item, state: State): Reason | null {
  if (item.kind === 'constraint') {
    if (item.status === 'draft') return 'drafted';
    return overdueBy(state.snapshot, item, state.now) === null ? null : 'overdue';
  }
  if (item.kind === 'entry') {
    if (item.status === 'rejected' || item.objectedAt !== null) return null;
    if (item.approved) return 'approved';
    return promotionTime(item, state) === null ? 'waiting' : 'goesLive';
  }
  if (item.review === 'changed') return 'changed';
  if (!needsPerson(item)) return null;
  if (!state.seen.has(item.id)) return 'added';
  return isCurated(item) && item.tier === 'discard' ? 'junk' : null;
}

/** Describes when the first of these entries goes live. */
function soonestOf(todos: readonly Todo[], state: State): string {
  const times = subjectsOf(todos, 'entry').map(
    (entry) => promotionTime(entry, state) ?? Number.POSITIVE_INFINITY,
  );
  const due = times.filter((time) => time <= state.now).length;
  if (due > 0) return due < times.length ? `${count(due)} due now` : 'due now';
  const first = times.reduce((a, b) => Math.min(a, b));
  return `${times.length > 1 ? 'the first ' : ''}${ago(first, state.now)}`;
}

function filesOf(todos: readonly Todo[]): string {
  const paths = new Set(subjectsOf(todos, 'lesson').map(({ path }) => path));
  return paths.size === 1 && subjectsOf(todos, 'lesson').every(({ part }) => part) ? [...paths].join() : '';
}

/** The copies in `repeated` files have a todo for the whole file. */
export function* itemTopics(state: State, repeated: readonly RepeatedFile[]) {
  const inRepeatedFiles = idsIn(repeated);
  const isLeftToFile = ({ id }: Item) =>
    state.analysis?.groupOf.get(id)?.members.some((each) => inRepeatedFiles.has(each.id));
  const todos = new Map<AlertRow | Reason, Todo[]>();
  yield* forEach('', itemsOf(state.snapshot), (item) => {
    const [best, ...copies] = waitingCopiesOf(item, state);
    const kind = actionableAlertsOf(item, state)
      .flatMap((alert) => kindOf(alert) ?? [])
      .sort((a, b) => Number(b.holds ?? false) - Number(a.holds ?? false))
      .find((each) => listsItem(each, item, state) && !(each === DUPLICATE && isLeftToFile(item)));
    // Both sides of a conflict are one todo, and so is a group of copies.
    if (kind === CONFLICT && state.analysis?.conflictsOf.has(item.id)) return;
    if (kind === DUPLICATE ? openCopiesOf(item, state)[0]?.id !== item.id : best && best.id !== item.id)
      return;
    const reason = reasonFor(item, state);
    if (kind?.overview)
      addTo(todos, kind.overview, todoOn(kind.name, item, { copies, advice: kind.overview.advice }));
    else if (reason) addTo(todos, reason, todoOn(reason, item, { copies }));
  });
  // A file that was read again comes last among the items, which would reorder a row during a walk.
  const pathOf = ({ subject }: Todo) => (subject.kind === 'lesson' ? subject.path : '');
  for (const row of todos.values()) row.sort((a, b) => pathOf(a).localeCompare(pathOf(b)));
  const alertTopics = (areRoutine: boolean): Topic[] =>
    [...new Set(ALERT_KINDS.flatMap(({ overview }) => overview ?? []))]
      .filter(({ isRoutine = false }) => isRoutine === areRoutine)
      .map((row) => ({ words: row.words, todos: todos.get(row) ?? [], aside: filesOf }));
  const topicFor = (reason: Reason): Topic => ({
    words: WORDS[reason],
    todos: todos.get(reason) ?? [],
    aside: reason === 'goesLive' ? (all) => soonestOf(all, state) : filesOf,
  });
  return { urgentAlerts: alertTopics(false), routineAlerts: alertTopics(true), topicFor };
}

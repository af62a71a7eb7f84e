// The Overview's rows: a row for each topic, and before them one for each topic that has something new.

import { memoize } from '../../lib/base/memo.ts';
import { missingRulesAmong } from '../../operations/grounding/former-rules.ts';
import { needsPerson } from '../../rules/lists/priority.ts';
import { type Item, itemsOf } from '../../snapshot/snapshot.ts';
import { isItem, type Need, type Todo } from '../state/rows.ts';
import type { State } from '../state/state.ts';
import { lostRules } from './removals.ts';
import { subjectsOf, type Topic } from './topic.ts';

function needOf({ words, aside }: Topic, [first, ...others]: readonly Todo[], isNew: boolean): Need[] {
  if (!first) return [];
  const todos: Need['todos'] = [first, ...others];
  const isUncounted = typeof words === 'string';
  const [one, many] = isUncounted ? [words, words] : words;
  return [
    {
      kind: 'need',
      id: `${isNew ? 'new' : 'old'} ${one}`,
      title: others.length > 0 ? many : one,
      aside: aside?.(todos) ?? '',
      isUncounted,
      isNew,
      todos,
    },
  ];
}

export function needsOf(
  topics: readonly Topic[],
  { seen, seenTodos }: Pick<State, 'seen' | 'seenTodos'>,
): Need[] {
  function isNew({ id, subject }: Todo): boolean {
    if (seenTodos?.has(id)) return false;
    // Two old texts can rise into the list of pairs when others leave it.
    if (subject.kind === 'comparison') return subject.items.some((item) => !seen.has(item.id));
    return seenTodos !== null || subject.kind === 'lost' || (isItem(subject) && !seen.has(subject.id));
  }
  return [true, false].flatMap((areNew) =>
    topics.flatMap((topic) =>
      needOf(
        topic,
        topic.todos.filter((todo) => isNew(todo) === areNew),
        areNew,
      ),
    ),
  );
}

const NONE: readonly Need[] = [];
const todosIn = memoize((needs: readonly Need[]): readonly Todo[] => needs.flatMap(({ todos }) => todos));

/** Every todo, in the order of the rows. */
export const todosOf = ({ needs }: Pick<State, 'needs'>): readonly Todo[] => todosIn(needs ?? NONE);

export const todoAfter = (state: Pick<State, 'needs'>, todo: Todo): Todo | undefined =>
  todosOf(state)[todosOf(state).indexOf(todo) + 1];

export const needWith = ({ needs }: Pick<State, 'needs'>, todo: Todo | undefined): Need | undefined =>
  needs?.find(({ todos }) => todos.some(({ id }) => id === todo?.id));

/** Whether git's history, the conversations or the files have yet to be gone through for the first time. */
export const isStillLooking = (state: State): boolean =>
  !state.analysis ||
  !state.hasReadConversations ||
  !(state.hasGitFailed || (state.snapshot.codebase && state.slimming && state.suggestedDrafts));

/** The ids that the next visit takes as known. What is settled is forgotten, so it is new if it comes back. */
export function todosSeenIn(state: State): string[] | undefined {
  const { needs, seenTodos } = state;
  const shown = todosOf(state).map(({ id }) => id);
  if (needs && !isStillLooking(state)) return shown;
  return seenTodos ? [...new Set([...seenTodos, ...shown])] : undefined;
}

/** The items that the next visit takes as known. A rule that was added or removed stays in the queue until it is decided. */
export function itemsSeenIn(state: State): string[] {
  const { snapshot, seen } = state;
  const isOpen = (item: Item) => item.kind === 'lesson' && !seen.has(item.id) && needsPerson(item);
  // Until git's history is read, any missing rule may turn out to be removed.
  const lost = snapshot.codebase
    ? subjectsOf(lostRules(state).todos, 'lost').flatMap(({ removals }) =>
        removals.map(({ rule }) => rule.id),
      )
    : missingRulesAmong(snapshot, seen);
  return [...itemsOf(snapshot).flatMap((item) => (isOpen(item) ? [] : item.id)), ...lost];
}

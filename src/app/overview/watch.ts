// Recounts the Overview's rows when the state changes, while it is in view.

import type { JobOptions } from '../../lib/base/job.ts';
import { memoize } from '../../lib/base/memo.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import { runJob } from '../../workspace/system/slices.ts';
import { selectedTodo } from '../lists/selectors.ts';
import type { App } from '../state/app.ts';
import type { State } from '../state/state.ts';
import { needsOf, needWith, todosOf } from './needs.ts';
import type { Topic } from './topic.ts';
import { topicsOf } from './topics.ts';
import { followTodos } from './walk.ts';

/** With more items than this, keys do not wait for the count. */
const MAX_AWAITED_ITEMS = 2000;
/** A skill is about as long as this many lessons. */
const SKILL_SIZE = 10;

const sizeOf = memoize(({ entries, lessons }: Snapshot) =>
  lessons.reduce((sum, { skill }) => sum + (skill ? SKILL_SIZE : 1), entries.length),
);
const isSmall = ({ snapshot }: State) => sizeOf(snapshot) <= MAX_AWAITED_ITEMS;

const inputsOf = (state: State) => [
  state.slimming,
  state.suggestedDrafts,
  state.history,
  state.removals,
  state.breaches,
  state.snapshot,
  state.analysis,
  state.loaded,
  state.offer,
  state.now,
  state.problems.length,
];

interface Count {
  inputs: unknown[];
  from: State['counted'];
  stop: AbortController;
  /** Null if a later count has replaced it. */
  topics: Promise<Topic[] | null>;
  isShown?: boolean;
}

export function watchOverview(app: App, untilIdle: JobOptions['untilIdle']) {
  const { ui } = app;
  let latest: Count | null = null;
  /** The todos that the user's decisions have settled, to go back to one that an undo brings back. */
  const settled = new Set<string>();

  function show(topics: readonly Topic[], counted: State['counted'], isOwn: boolean): void {
    const before = ui.getState();
    const todos = topics.flatMap((topic) => topic.todos);
    const [former, present] = [todosOf(before), todos].map((all) => new Set(all.map(({ id }) => id))) as [
      Set<string>,
      Set<string>,
    ];
    const returned = todos.find(({ id }) => settled.has(id));
    for (const id of present) settled.delete(id);
    // Others can go too, and come back by themselves, as a move does whose section was edited.
    const decided = isOwn ? selectedTodo(before)?.id : undefined;
    if (decided && !present.has(decided)) settled.add(decided);
    // What the user's own decision has brought up is as new as the todo that it was on.
    const caused =
      isOwn && !needWith(before, selectedTodo(before))?.isNew
        ? [...present].filter((id) => !former.has(id) && id !== returned?.id)
        : [];
    const seenTodos = before.seenTodos && new Set([...before.seenTodos, ...caused]);
    ui.setState({ seenTodos, counted, needs: needsOf(topics, { ...before, seenTodos }) });
    followTodos(app, before, { isOwn, returned });
  }

  /** Waits for the latest count, and shows it. */
  async function catchUp(isOwn: boolean): Promise<void> {
    while (latest && !latest.isShown) {
      const count: Count = latest;
      const topics = await count.topics;
      if (count !== latest) continue;
      count.isShown = true;
      if (topics) show(topics, count.from, isOwn);
    }
  }

  function follow(): void {
    const inputs = inputsOf(ui.getState());
    if (ui.getState().screen !== 'overview' || latest?.inputs.every((part, at) => part === inputs[at]))
      return;
    latest?.stop.abort();
    const stop = new AbortController();
    const { signal } = stop;
    const topics = Promise.resolve(ui.getState())
      .then((state) => {
        signal.throwIfAborted();
        return runJob(topicsOf(state), { signal, untilIdle: isSmall(state) ? undefined : untilIdle });
      })
      .catch((error) => {
        if (!signal.aborted) app.terminal.exit(error);
        return null;
      });
    const { snapshot, analysis } = ui.getState();
    const count = { inputs, from: { snapshot, analysis }, stop, topics };
    latest = count;
    // In turn with the keys, so that the rows never change between a key and its decision.
    void topics.then(() => app.enqueue(() => count === latest && catchUp(false)));
  }

  const unsubscribe = ui.subscribe(follow);
  return {
    /** Resolves when the Overview's rows are up to date, or at once in a big store. */
    async ready(): Promise<void> {
      if (ui.getState().screen === 'overview' && isSmall(ui.getState())) await catchUp(false);
    },
    async recount(): Promise<void> {
      if (ui.getState().screen === 'overview') await catchUp(true);
    },
    stop(): void {
      unsubscribe();
      latest?.stop.abort();
    },
  };
}

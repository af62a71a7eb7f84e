import { throttled, type Watching, type Work } from '../../lib/base/job.ts';
import { runWork } from '../../workspace/system/slices.ts';
import type { App, Effect } from '../state/state.ts';

/** Runs `work` while keys go on being answered, then gives its result a turn among them. */
export function inBackground<T>(
  app: App,
  work: (watching: Watching) => Promise<T>,
  then: (result: T) => ReturnType<Effect>,
): void {
  const task = new AbortController();
  const onProgress = throttled((progress) => app.store.setState({ progress }));
  app.store.setState({ task, progress: { label: 'Working', done: 0, total: 0 } });
  const working = work({ onProgress, signal: task.signal });
  const finish = () =>
    app.enqueue(async () => {
      app.store.setState({ task: null, progress: null });
      task.signal.throwIfAborted();
      await then(await working);
    });
  working.then(finish, finish);
}

/** Runs `work` while later keys wait for it. */
export const showingProgress = <T>({ store }: App, work: Work<T>): Promise<T> =>
  runWork(work, { onProgress: throttled((progress) => store.setState({ progress })) }).finally(() =>
    store.setState({ progress: null }),
  );

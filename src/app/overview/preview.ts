import { setTimeout as sleep } from 'node:timers/promises';
import { Refusal } from '../../lib/base/errors.ts';
import { memoize } from '../../lib/base/memo.ts';
import { rewordingOf } from '../../operations/grounding/former-rules.ts';
import { type Preview, previewOf } from '../../operations/preview.ts';
import { callerOf } from '../effects/caller.ts';
import { selectedTodo } from '../lists/selectors.ts';
import type { App } from '../state/app.ts';
import type { Todo } from '../state/rows.ts';
import { acceptanceOf } from './acceptance.ts';
import { todoAfter } from './needs.ts';

/** A key that is held down does not wait for the next todo's preview. */
const PAUSE_MS = 100;

const NOTHING: Preview = { files: [], effects: [], warnings: [] };

async function previewFor(app: App, todo: Todo): Promise<Preview> {
  const acceptance = acceptanceOf(todo, app.ui.getState());
  if (!acceptance) return NOTHING;
  const caller = callerOf(app);
  try {
    if (acceptance.outcome !== undefined) {
      const former = todo.subject.kind === 'lesson' ? rewordingOf(caller, todo.subject) : undefined;
      return { ...NOTHING, effects: [acceptance.outcome].filter(Boolean), former };
    }
    const change = await acceptance.change(caller);
    return previewOf(caller, change, change.effects);
  } catch (error) {
    if (error instanceof Refusal) return { ...NOTHING, warnings: [error.message] };
    throw error;
  }
}

/** Works out what accepting the selected todo would change, and then the next one. Returns a stop function. */
export function watchPreview(app: App): () => void {
  const cachedPreview = memoize(async (todo: Todo) => ({ ...(await previewFor(app, todo)), todo }));
  let wanted: Todo | undefined;

  async function show(todo: Todo): Promise<void> {
    const preview = await cachedPreview(todo);
    if (todo === wanted) app.ui.setState({ preview });
    await sleep(PAUSE_MS, null, { ref: false });
    const next = todoAfter(app.ui.getState(), todo);
    if (!next || todo !== wanted) return;
    const nextPreview = await cachedPreview(next);
    if (todo === wanted) app.ui.setState({ nextPreview });
  }

  return app.ui.subscribe((state) => {
    const todo = state.counted.snapshot === state.snapshot ? selectedTodo(state) : undefined;
    if (todo === wanted) return;
    wanted = todo;
    // After this turn's other updates, which may move the cursor on.
    queueMicrotask(() => todo && todo === wanted && show(todo).catch(app.terminal.exit));
  });
}

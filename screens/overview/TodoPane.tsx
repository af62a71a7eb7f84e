import { useEffect } from 'react';
import { inside, type Size } from '../../components/Pane.tsx';
import type { Todo } from '../../src/app/state/rows.ts';
import type { State } from '../../src/app/state/state.ts';
import { memoizeWithArgs } from '../../src/lib/base/memo.ts';
import { DetailPane } from '../shared/DetailPane.tsx';
import { useFields, useSelected, useSession } from '../shared/session-context.ts';
import { todoLines, todoTitle } from './todo-lines.ts';

type Fields = Pick<State, 'counted' | 'now' | 'revealed' | 'trial' | 'isZoomed'>;

const cachedLines = memoizeWithArgs(
  (todo: Todo, preview: State['preview'], fields: Fields, width: number, height: number) =>
    todoLines(todo, preview, { ...fields, ...fields.counted }, { width, height }),
);

export function useTodoLines(todo: Todo | undefined, size: Size): string[] {
  const { drawn } = useSession();
  const fields = useFields('counted', 'now', 'revealed', 'trial', 'isZoomed');
  // By id, so that the diff stays in place while a recount works it out again.
  const preview = useSelected((state) => (state.preview?.todo.id === todo?.id ? state.preview : null));
  const { width, height } = inside(size);
  useEffect(
    () =>
      drawn.subscribe(({ nextPreview: next }, before) => {
        if (next && next !== before.nextPreview) cachedLines(next.todo, next, fields, width, height);
      }),
    [drawn, fields, width, height],
  );
  return todo ? cachedLines(todo, preview, fields, width, height) : [];
}

interface TodoPaneProps extends Size {
  todo: Todo;
  lines: readonly string[];
}

export function TodoPane({ todo, ...pane }: TodoPaneProps) {
  return <DetailPane {...pane} title={useSelected((state) => todoTitle(todo, state))} />;
}

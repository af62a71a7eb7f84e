import { useMemo } from 'react';
import { inside, type Size } from '../../components/Pane.tsx';
import type { Todo } from '../../src/app/state/rows.ts';
import { DetailPane } from '../shared/DetailPane.tsx';
import { useFields, useSelected } from '../shared/session-context.ts';
import { todoLines, todoTitle } from './todo-lines.ts';

export function useTodoLines(todo: Todo | undefined, size: Size): string[] {
  const fields = useFields('counted', 'now', 'revealed', 'trial', 'isZoomed');
  // By id, so that the diff stays in place while a recount works it out again.
  const preview = useSelected((state) => (state.preview?.todo.id === todo?.id ? state.preview : null));
  const { width, height } = inside(size);
  return useMemo(
    () => (todo ? todoLines(todo, preview, { ...fields, ...fields.counted }, { width, height }) : []),
    [todo, preview, fields, width, height],
  );
}

interface TodoPaneProps extends Size {
  todo: Todo;
  lines: readonly string[];
}

export function TodoPane({ todo, ...pane }: TodoPaneProps) {
  return <DetailPane {...pane} title={useSelected((state) => todoTitle(todo, state))} />;
}

import { useMemo } from 'react';
import { inside, type Size } from '../../components/Pane.tsx';
import type { Todo } from '../../src/app/state/rows.ts';
import { DetailPane } from '../shared/DetailPane.tsx';
import { useFields, useSelected } from '../shared/session-context.ts';
import { todoLines, todoTitle } from './todo-lines.ts';

export function useTodoLines(todo: Todo | undefined, size: Size): string[] {
  const state = useFields('snapshot', 'analysis', 'now', 'revealed', 'trial', 'isZoomed');
  const preview = useSelected((current) => (current.preview?.todo === todo ? current.preview : null));
  const { width, height } = inside(size);
  return useMemo(
    () => (todo ? todoLines(todo, preview, state, { width, height }) : []),
    [todo, preview, state, width, height],
  );
}

interface TodoPaneProps extends Size {
  todo: Todo;
  lines: readonly string[];
  corner?: string;
}

export function TodoPane({ todo, ...pane }: TodoPaneProps) {
  return <DetailPane {...pane} title={useSelected((state) => todoTitle(todo, state))} />;
}

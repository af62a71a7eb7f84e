import { Box } from 'ink';
import { Lines } from '../../components/Lines.tsx';
import { heightFor, type Size } from '../../components/Pane.tsx';
import { selectedTodo } from '../../src/app/lists/selectors.ts';
import { needWith } from '../../src/app/overview/needs.ts';
import { spread } from '../../src/lib/text/cells.ts';
import { theme } from '../../src/lib/text/theme.ts';
import { count } from '../../src/lib/text/words.ts';
import { useSelected } from '../shared/session-context.ts';
import { needText } from './need-rows.ts';
import { TodoPane, useTodoLines } from './TodoPane.tsx';
import { Upcoming } from './Upcoming.tsx';

/** One todo at full size, under the row that it belongs to. */
export function Walk({ width, height }: Size) {
  const todo = useSelected(selectedTodo);
  const need = useSelected((state) => needWith(state, todo));
  const size = { width, height: height - 1 };
  const lines = useTodoLines(todo, size);
  if (!todo || !need) return null;
  const at = need.todos.findIndex(({ id }) => id === todo.id);
  const place = need.todos.length > 1 ? `${count(at + 1)} of ${count(need.todos.length)} ` : '';
  const heading = spread(
    ` ${need.isNew ? `${theme.changed('New:')} ` : ''}${theme.strong(needText(need))}`,
    place,
    width,
  );
  return (
    <Box flexDirection="column">
      <Lines lines={[heading]} />
      <TodoPane {...size} todo={todo} lines={lines} />
      <Upcoming
        todos={need.todos.slice(at + 1)}
        width={width}
        height={size.height - heightFor(lines.length, size.height)}
      />
    </Box>
  );
}

import { heightFor, inside, Pane, type Size } from '../../components/Pane.tsx';
import { isItem, type Todo } from '../../src/app/state/rows.ts';
import { withStyledCode } from '../../src/lib/markdown/code-spans.ts';
import { spread, truncateStart } from '../../src/lib/text/cells.ts';
import { visibleLine } from '../../src/lib/text/safe-text.ts';
import { theme } from '../../src/lib/text/theme.ts';
import { count } from '../../src/lib/text/words.ts';
import { describeLocation } from '../../src/rules/details/evidence.ts';

const MIN_HEIGHT = 4;

function asideOf({ subject }: Todo): string {
  if (subject.kind === 'move') return `−${count(subject.move.tokens)} tokens`;
  return isItem(subject) && subject.kind === 'lesson' ? describeLocation(subject) : '';
}

/** The further todos of a row, in the room that the one in view leaves. */
export function Upcoming({ todos, ...size }: Size & { todos: readonly Todo[] }) {
  if (todos.length === 0 || size.height < MIN_HEIGHT) return null;
  const { width, height } = inside(size);
  const lines = todos.slice(0, height).map((todo) => {
    const aside = theme.muted(truncateStart(visibleLine(asideOf(todo)), Math.floor(width / 3)));
    return spread(withStyledCode(visibleLine(todo.title.slice(0, 400))), aside, width);
  });
  const rest = todos.length - lines.length;
  return (
    <Pane
      width={size.width}
      height={heightFor(lines.length, size.height)}
      title={theme.muted('Next')}
      lines={lines}
      status={rest > 0 ? theme.muted(`and ${count(rest)} more`) : ''}
    />
  );
}

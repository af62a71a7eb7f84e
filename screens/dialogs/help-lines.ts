import { ACTION_GROUPS, appliesOn, keyName } from '../../src/app/keys/table.ts';
import type { ScreenId } from '../../src/app/state/state.ts';
import { fit, hang, widthOf, wrap } from '../../src/lib/text/cells.ts';
import { theme } from '../../src/lib/text/theme.ts';

const TWO_COLUMNS = 110;

const LEGEND = [
  ['*', 'Marked'],
  ['+', 'New since your last visit'],
  ['×3', 'Three copies, folded into one row'],
  ['stale+1', 'Its gravest flag, and how many more it has'],
  ['due, in 3 h', 'When curate promotes it'],
  ['‹U+200B›', 'A hidden character in the text'],
] as const;

function section(name: string, rows: readonly (readonly [string, string])[], width: number): string[] {
  if (rows.length === 0) return [];
  const keyWidth = Math.max(...rows.map(([keys]) => widthOf(keys))) + 2;
  return [
    theme.heading(name),
    ...rows.flatMap(([keys, text]) => hang(theme.key(fit(keys, keyWidth)), wrap(text, width - keyWidth))),
    '',
  ];
}

export function helpLines(screen: ScreenId, width: number): string[] {
  const column = width >= TWO_COLUMNS ? Math.floor(width / 2) - 1 : width;
  const groups = Object.entries(ACTION_GROUPS).map(([name, actions]) => {
    const here = actions.filter((action) => appliesOn(screen, action));
    return section(
      name,
      here.map(({ keys, description }) => [keys.map(keyName).join(' '), description]),
      column,
    );
  });
  const sections = [...groups, section('Marks', LEGEND, column)];
  if (column === width) return sections.flat();
  const [left, right] = [sections.slice(0, -3).flat(), sections.slice(-3).flat()];
  return Array.from(
    { length: Math.max(left.length, right.length) },
    (_, row) => fit(left[row] ?? '', column + 2) + (right[row] ?? ''),
  );
}

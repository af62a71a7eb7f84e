import { ACTION_GROUPS, appliesOn, keyName } from '../../src/app/keys/table.ts';
import type { ScreenId } from '../../src/app/state/ids.ts';
import { fit, hang, wrap } from '../../src/lib/text/cells.ts';
import { theme } from '../../src/lib/text/theme.ts';
import { widthOf } from '../../src/lib/text/width.ts';

const TWO_COLUMNS = 110;

/** Each job, with the keys that do it from the Overview. */
const JOBS = [
  ['Make the instructions shorter', '<', 'lists the sections that could load only when needed'],
  [
    'Find what is no longer true',
    'enter',
    'goes through what git proves wrong; @ has your agent read the rest',
  ],
  ['Clear up repeats and contradictions', 'enter', 'shows each pair side by side; M shows weaker ones too'],
  [
    'Make a correction stick',
    'enter',
    'offers what you told agents; n writes a rule, and 3 has checks for rules',
  ],
  ['Show the team', 'P', "gives the files to commit, and the pull request's text"],
  ['Come back next week', '0', 'has what is new on top'],
] as const;

const JOURNEY = [
  ['Pool', 'What agents note down waits here. No agent is given it yet.'],
  ['Staged', 'a approves it, and it waits here. o holds it back.'],
  ['Library', 'p makes it live, like your rules. a keeps one as reviewed.'],
  ['Tidy up', 'c collects lessons from notes, and makes live what is approved or scores well.'],
  ['Rejected', 'x takes anything out, r restores it, and u undoes any decision.'],
] as const;

const SCREENS = [
  ['0 Overview', 'What needs you, and what an agent starts with'],
  ['1 Pool', 'New lessons that wait for your approval'],
  ['2 Library', 'Every rule, skill and lesson that agents get'],
  ['3 Constraints', 'Rules that a check enforces'],
  ['4 Context', 'What an agent loads, and what assay adds for a task'],
  ['5 Flywheel', 'Whether lessons get used, and the queue of work'],
  ['6 Log', 'Every decision, to undo any'],
] as const;

const LEGEND = [
  ['✓', 'Kept or approved'],
  ['*', 'Marked with space, to decide on many at once'],
  ['+', 'New since your last visit'],
  ['×3', 'Three copies, folded into one row'],
  ['stale+1', 'Its gravest alert, and how many more it has'],
  ['live in 3 h', 'When tidying up would make it live without asking'],
  ['gold … discard', 'Its score as a tier. Bronze never goes live unless you approve it'],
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

function jobLines(width: number): string[] {
  const nameWidth = Math.max(...JOBS.map(([name]) => name.length)) + 2;
  const rows = JOBS.flatMap(([name, key, how]) => {
    const keys = `${theme.key(key)} ${how}`;
    return width >= TWO_COLUMNS
      ? hang(fit(name, nameWidth), wrap(keys, width - nameWidth))
      : [name, ...hang('  ', wrap(keys, width - 2))];
  });
  return [
    `${theme.heading('What assay is for')} ${theme.muted('· these keys work on the Overview, which 0 opens')}`,
    ...rows,
    '',
  ];
}

export function helpLines(screen: ScreenId, width: number): string[] {
  const column = width >= TWO_COLUMNS ? Math.floor(width / 2) - 1 : width;
  const groups = Object.entries(ACTION_GROUPS).map(([name, actions]) => {
    const rows = actions
      .filter((action) => appliesOn(screen, action))
      .map(({ keys, description }) => [keys.map(keyName).join(' '), description] as const);
    return section(name, rows, column);
  });
  const jobs = jobLines(width);
  const lines = [
    ...section('Screens', SCREENS, column),
    ...groups.flat(),
    ...section('How a lesson travels', JOURNEY, column),
    ...section('Signs', LEGEND, column),
  ];
  if (column === width) return [...jobs, ...lines];
  const half = lines.indexOf('', Math.floor(lines.length / 2) - 4) + 1;
  const [left, right] = [lines.slice(0, half), lines.slice(half)];
  const rows = Array.from(
    { length: Math.max(left.length, right.length) },
    (_, row) => fit(left[row] ?? '', column + 2) + (right[row] ?? ''),
  );
  return [...jobs, ...rows];
}

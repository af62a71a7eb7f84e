import { expect, test } from 'vitest';
import { ACTION_GROUPS, actionsOn, isForTodosOnly, keyName } from '../../src/app/keys/table.ts';
import { SCREENS } from '../../src/app/tabs/all.ts';
import { buildProgram } from '../../src/cli/program.ts';

function table([head, ...rows]) {
  const widths = head.map((_, column) => Math.max(...[head, ...rows].map((row) => row[column].length)));
  return [head, widths.map((width) => '-'.repeat(width)), ...rows].map(
    (row) => `| ${row.map((cell, column) => cell.padEnd(widths[column])).join(' | ')} |`,
  );
}

test('docs/keys.md is the action table', async () => {
  const sections = Object.entries(ACTION_GROUPS).flatMap(([name, actions]) => [
    `## ${name}`,
    '',
    ...table([
      ['Keys', 'Action', 'Screens'],
      ...actions.map(({ keys, description, screens }) => [
        keys.map((key) => `\`${keyName(key)}\``).join(' '),
        description,
        screens?.map((id) => SCREENS[id].label).join(', ') ?? 'all',
      ]),
    ]),
    '',
  ]);
  const intro = [
    '# Keys',
    '',
    'Generated from the action table by `npm test -- reference --update`. `ctrl-z` suspends the app.',
    '',
  ];
  await expect([...intro, ...sections].join('\n')).toMatchFileSnapshot('../../docs/keys.md');
});

const commandsUnder = (parent) => parent.commands.flatMap((each) => [each, ...commandsUnder(each)]);
const wordsOf = (command) => (command.parent ? `${wordsOf(command.parent)} ${command.name()}` : 'assay');

function helpOf(command) {
  let help = '';
  command
    .configureHelp({ helpWidth: 100, showGlobalOptions: false })
    .configureOutput({ writeOut: (text) => (help += text), getOutHasColors: () => false })
    .outputHelp();
  return help.replace(/^ {2}(?:-h, --help|help \[command\]) .*\n/gm, '').replace(/\nOptions:\n(?! )/, '');
}

test('docs/commands.md is the help of every command', async () => {
  const program = buildProgram(null);
  const sections = [program, ...commandsUnder(program)].map(
    (command) => `## ${wordsOf(command)}\n\n\`\`\`text\n${helpOf(command).trimEnd()}\n\`\`\`\n`,
  );
  const intro =
    '# Commands\n\nGenerated from `--help` by `npm test -- reference --update`. [Ids and JSON](json.md) has the keys of each answer.\n';
  await expect([intro, ...sections].join('\n')).toMatchFileSnapshot('../../docs/commands.md');
});

test.each(Object.keys(SCREENS))('no key means two things on the %s screen', (screen) => {
  const todosOf = (action) => (isForTodosOnly(action) ? action.todos : [null]);
  const places = actionsOn(screen).flatMap((action) =>
    action.keys.flatMap((key) => todosOf(action).map((todo) => [key, action.tabs, todo].join())),
  );
  expect(places).toEqual([...new Set(places)]);
});

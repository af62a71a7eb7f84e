import { expect, test } from 'vitest';
import { ACTION_GROUPS, actionsOn, keyName } from '../src/store/actions/table.ts';
import { SCREENS } from '../src/store/screens.ts';

test('docs/keys.md is the action table', async () => {
  const sections = Object.entries(ACTION_GROUPS).flatMap(([name, actions]) => [
    `## ${name}`,
    '',
    '| Keys | Action | Screens |',
    '|---|---|---|',
    ...actions.map(({ keys, description, screens }) => {
      const where = screens?.map((id) => SCREENS[id].label).join(', ') ?? 'all';
      return `| ${keys.map((key) => `\`${keyName(key)}\``).join(' ')} | ${description} | ${where} |`;
    }),
    '',
  ]);
  const intro = [
    '# Keys',
    '',
    'Generated from the action table by `npm test -- key-sheet --update`. `ctrl-z` suspends the app.',
    '',
  ];
  await expect([...intro, ...sections].join('\n')).toMatchFileSnapshot('../docs/keys.md');
});

test.each(Object.keys(SCREENS))('no key means two things on the %s screen', (screen) => {
  const keys = actionsOn(screen).flatMap((action) => action.keys);
  expect(keys).toEqual([...new Set(keys)]);
});

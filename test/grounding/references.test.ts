// What a text's references come to, against a real history.

import { beforeAll, describe, expect, test } from 'vitest';
import { referencesOf } from '../../src/rules/grounding/items.ts';
import { plainRepository } from '../rules/samples.ts';

const filesNamed = (...paths) =>
  Object.fromEntries(paths.map((path) => [path, `The text of ${path}.\n`.repeat(5)]));

/** Each text is a rule that was written before the files went. It comes to `reference state [correction]`. */
const CASES = [
  ['a code span', 'See `src/old.ts`.', 'src/old.ts removed'],
  ['prose', 'The cart is in src/cart.ts, as ever.', 'src/cart.ts moved src/shop/basket.ts'],
  ['a link', 'Read [the guide](./docs/guide.md#start).', './docs/guide.md moved ../../manual/guide.md'],
  ["Cursor's link", 'Read [it](mdc:docs/guide.md).', 'docs/guide.md moved manual/guide.md'],
  ['an import', '@docs/guide.md', 'docs/guide.md moved manual/guide.md'],
  [
    'a command',
    '```sh\npytest tests/data/a.json::one -v\n```',
    'tests/data/a.json moved test/fixtures/a.json',
  ],
  ['a line number', 'It starts at `src/old.ts:42`.', 'src/old.ts removed'],
  ['backslashes', 'Open `docs\\guide.md`.', 'docs\\guide.md moved manual\\guide.md'],
  ['Japanese around it', '仕様はsrc/old.tsにある。', 'src/old.ts removed'],
  ['a folder', 'Fixtures live in `tests/data/`. Never edit them.', 'tests/data/ moved test/fixtures/'],
  ['a route folder', 'See `app/(shop)/[id]/page.tsx`.', 'app/(shop)/[id]/page.tsx removed'],
  ['a short name', 'Look at `cart.ts`.', 'cart.ts moved shop/basket.ts'],
  ['a short name that still finds its file', 'Look at `guide.md`.', 'guide.md there'],
  ['a file that moved twice', 'See `src/twice.ts`.', 'src/twice.ts moved src/third.ts'],
  ['a file that came back', 'See `src/back.ts`.', 'src/back.ts there'],
  ['a folder that became a module', 'Helpers are in `src/util`.', 'src/util there'],
  ['one that never was', 'See `src/never.ts`.', 'src/never.ts unknown'],
  ['ignored output', 'Ship `dist/app.js`.'],
  ['an address', 'See [src/old.ts](https://example.com/src/old.ts).'],
  ['a glob', 'Match `tests/data/*.json`.', 'tests/data/*.json moved test/fixtures/*.json'],
  ['a placeholder', 'Match `<root>/src/old.ts`.'],
  ['a route', 'Call `/data/` first.'],
  ['words with a slash', 'It is a client/server system.'],
  ['an example', 'Name it by its job, e.g. `src/old.ts`.', 'src/old.ts unknown'],
  [
    'a ban',
    'Do not import `src/old.ts`; use `src/cart.ts`.',
    'src/old.ts unknown',
    'src/cart.ts moved src/shop/basket.ts',
  ],
  ['a ban by its heading', '## Never\n\n- Touch `src/old.ts`\n\n## Other', 'src/old.ts unknown'],
  ['a reminder', "Don't forget `src/old.ts`.", 'src/old.ts removed'],
  ['what is called gone', '`src/old.ts` has been removed.', 'src/old.ts unknown'],
  ...[
    '`src/old.ts` is gone, and `src/cart.ts` holds the cart.',
    '`src/old.ts` was removed; `src/cart.ts` holds the cart.',
    'We deleted `src/old.ts` and now keep totals in `src/cart.ts`.',
    '`src/old.ts` was replaced by `src/cart.ts`.',
    'The cart moved from src/old.ts to src/cart.ts.',
  ].map((text) => [
    `one of two is called gone: ${text}`,
    text,
    'src/old.ts unknown',
    'src/cart.ts moved src/shop/basket.ts',
  ]),
  [
    'both are called gone',
    '`src/old.ts` and `src/cart.ts` — removed.',
    'src/old.ts unknown',
    'src/cart.ts unknown',
  ],
  ['a step that is required', 'Never merge without reading `src/old.ts`.', 'src/old.ts removed'],
  ['the past', 'Fixed the leak in `src/old.ts`.', 'src/old.ts unknown'],
  ['what is to be made', 'The script generates `src/old.ts`.', 'src/old.ts unknown'],
  ['an identifier', 'Call `keptName()` and `lost_name`.', 'lost_name unknown'],
  [
    'a drawing',
    '```\nshop/\n├── src/\n│   ├── old.ts   # the old one\n│   └── twice.ts\n└── tests/data/\n    └── a.json\n```',
    'src/ there',
    'old.ts removed',
    'twice.ts moved third.ts',
    'tests/data/ moved test/fixtures/',
  ],
  ['an indented drawing', '```\nsrc/\n  cart.ts\n```', 'src/ there', 'cart.ts moved'],
];

describe('references', () => {
  let snapshot = null;
  const foundIn = (path) =>
    snapshot.lessons
      .filter((lesson) => lesson.path === path)
      .flatMap((lesson) => referencesOf(snapshot, lesson))
      .filter(({ text }) => text !== 'shop/')
      .map(({ text, state, correction }) => [text, state, correction].filter(Boolean).join(' '));

  beforeAll(async () => {
    const repo = plainRepository();
    const gone = [
      'src/old.ts',
      'src/back.ts',
      'dist/app.js',
      'src/util/a.ts',
      'app/(shop)/[id]/page.tsx',
      'pkg/local.ts',
    ];
    repo.commit({
      ...filesNamed(...gone, 'src/cart.ts', 'src/twice.ts', 'docs/guide.md', 'tests/data/a.json'),
      ...Object.fromEntries(CASES.map(([, text], at) => [`.cursor/rules/${at}.mdc`, text])),
      'pkg/AGENTS.md': 'See `./local.ts` and [the guide](../docs/guide.md).',
      'src/code.ts': 'keptName()',
    });
    repo.git('--literal-pathspecs', 'rm', '--quiet', ...gone);
    repo.write({ 'src/shop/.keep': '', 'test/.keep': '' });
    for (const move of [
      'src/cart.ts src/shop/basket.ts',
      'src/twice.ts src/second.ts',
      'docs manual',
      'tests/data test/fixtures',
    ])
      repo.git('mv', ...move.split(' '));
    repo.remove('tests');
    repo.commit({ '.gitignore': 'dist/\n', 'src/util.ts': 'Other words.' });
    repo.git('mv', 'src/second.ts', 'src/third.ts');
    repo.commit({
      ...filesNamed('src/back.ts'),
      'CLAUDE.md': '- Your `old.ts` is read.\n- See `src/old.ts`.',
    });
    const workspace = await repo.open();
    await workspace.checkAgainstCode({ isThorough: true });
    snapshot = workspace.snapshot;
  });

  test.each(CASES.map(([name, , ...expected], at) => [name, at, expected]))('%s', (_, at, expected) => {
    expect(foundIn(`.cursor/rules/${at}.mdc`)).toEqual(expected);
  });

  test("a path is meant from its file's folder, and corrected from there", () => {
    expect(foundIn('pkg/AGENTS.md')).toEqual([
      './local.ts removed',
      '../docs/guide.md moved ../manual/guide.md',
    ]);
  });

  test('a short name that was written after its file had gone means something else', () => {
    expect(foundIn('CLAUDE.md')).toEqual(['old.ts unknown', 'src/old.ts removed']);
  });
});

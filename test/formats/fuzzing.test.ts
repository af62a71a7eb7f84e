// Seeded property tests of our own parsers: they do not throw, do not hang, and keep the bytes that they do not change.

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Unreadable } from '../../src/lib/base/errors.ts';
import { fieldLine, withFieldLine } from '../../src/lib/markdown/front-matter.ts';
import { formatManagedBlock, withManagedBlock } from '../../src/lib/markdown/managed-blocks.ts';
import { renderMarkdown } from '../../src/lib/markdown/render.ts';
import { parseDirectives, parseGoals } from '../../src/model/flywheel/goals.ts';
import {
  jsonLinesFormat,
  locateRecords,
  recordChange,
  selectorOf,
} from '../../src/model/plan/json-records.ts';
import { inverseOf } from '../../src/model/plan/plan.ts';
import { ownAlertsOf } from '../../src/rules/alerts/alerts.ts';
import { suggestForm } from '../../src/rules/constraints/advice.ts';
import { globPattern } from '../../src/rules/detectors/glob.ts';
import { decodeBody, encodeBody } from '../../src/rules/learn/remote.ts';
import { parseNote } from '../../src/rules/notes/note.ts';
import { claimsIn, profileOf } from '../../src/rules/relations/profile.ts';
import { placeAt } from '../../src/snapshot/layout.ts';
import { learnFormat } from '../../src/stores/learn/store.ts';
import { indexLinesFormat, ownLines, parseMemoryIndex } from '../../src/stores/shapes/memory-index.ts';
import { runs } from '../support/search.ts';
import { LAYOUT, readingsOf } from '../support/snapshots.ts';

const holds = (...args) => fc.assert(fc.property(...args), runs(150));

const PIECES = [
  '---\n',
  '\n',
  '\r\n',
  '\r',
  '# ',
  '## Next Work\n',
  '## Gates\n',
  '- ',
  '| a | b |\n',
  ': ',
  'status',
  '{',
  '}',
  '[',
  ']',
  '"',
  '\\',
  ',',
  '`',
  '```',
  '*',
  '&a ',
  '*a',
  ' ',
  '\t',
  '\0',
  '\ud800',
  '\u202e',
  '[a](a.md)',
  '<!--',
  'never ',
  'a',
  '1',
  '.',
  '/',
];
const soup = fc
  .array(fc.oneof(fc.constantFrom(...PIECES), fc.string({ unit: 'grapheme', maxLength: 3 })), {
    maxLength: 60,
    size: 'max',
  })
  .map((pieces) => pieces.join(''));

const KEYS = [
  'id',
  'key',
  'type',
  'insight',
  'title',
  'status',
  'pattern',
  'items',
  'candidate',
  'content',
  'metadata',
  'constraints',
  'detector',
  'applies_to',
  'compiler',
  'source',
  'learnings',
  'dependencies',
  'marks',
  'schema_version',
  'cited_at',
  'ts',
  'files',
  'consumed',
  '__proto__',
  'constructor',
];

const { record } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom(null, true, -1, 1, 1e300, '', 'a', '2026-06-01'),
    soup,
    fc.array(tie('value'), { maxLength: 3 }),
    tie('record'),
  ),
  record: fc.dictionary(fc.constantFrom(...KEYS), tie('value'), { maxKeys: 8, size: 'max' }),
}));
const json = fc.oneof(
  record.map(JSON.stringify),
  fc.array(record, { maxLength: 3 }).map(JSON.stringify),
  fc.array(record, { maxLength: 3 }).map((all) => all.map((each) => JSON.stringify(each)).join('\n')),
);
const frontMatter = fc.tuple(record, soup).map(
  ([fields, body]) =>
    `---\n${Object.entries(fields)
      .map(([key, value]) => `${key}: ${JSON.stringify(value)}\n`)
      .join('')}---\n${body}`,
);
const anyFile = fc.oneof(
  soup,
  json,
  frontMatter,
  fc.tuple(json, fc.nat(200)).map(([text, length]) => text.slice(0, length)),
);

const PATHS = [
  ...[
    'pool/pending/a.json',
    'learnings/a.md',
    'learnings/a.jsonl',
    'findings/a.md',
    'findings/registry.jsonl',
    'constraints/index.json',
    'research/a.md',
    'ao/sessions/a.json',
    'ao/citations.jsonl',
    'rpi/next-work.jsonl',
    'evolve/cycle-history.jsonl',
    'evolve/session-state.json',
    'assay/config.json',
    'assay/reviews.json',
  ].map((path) => `.agents/${path}`),
  '.beads/issues.jsonl',
  '.context/learnings.json',
  '/home/.claude/projects/-repo/memory/a.md',
  '/home/.gstack/projects/repo/learnings.jsonl',
];

test('each of the fuzzed paths has a reader', () =>
  expect(PATHS.filter((path) => !placeAt(LAYOUT, path))).toEqual([]));

const unlessUnreadable = (parse) => (text) => {
  try {
    parse(text);
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
  }
};

const READERS = {
  ...Object.fromEntries(PATHS.map((path) => [path, (text) => void readingsOf({ [path]: text })])),
  'a post-mortem': unlessUnreadable((text) => parseNote('.agents/council/post-mortem.md', text, true)),
  'a note': unlessUnreadable((text) => parseNote('notes.md', text, true)),
  'GOALS.md': unlessUnreadable((text) => [parseGoals('GOALS.md', text), parseDirectives(text)]),
  'GOALS.yaml': unlessUnreadable((text) => parseGoals('GOALS.yaml', text)),
  'MEMORY.md': (text) => void parseMemoryIndex(text),
  "a lesson's words": (body) => {
    const item = { kind: 'document', id: 'a', title: 'A', body };
    void [
      suggestForm(item),
      ownAlertsOf(item),
      claimsIn(profileOf(item)),
      renderMarkdown(body, 40, ''),
      decodeBody(body),
    ];
  },
};

test.each(Object.keys(READERS))('whatever %s holds, it is read or refused with a cause', (name) =>
  holds(anyFile, READERS[name]),
);

// A pattern that backtracks badly would run into the time limit of the test.
test.each(Object.keys(READERS))('%s does not hang on long runs of one piece', (name) => {
  for (const piece of PIECES)
    expect(() => READERS[name](`a${piece.repeat(20_000 / piece.length)}!`)).not.toThrow();
});

test('any glob is refused, or matches without a hang', () =>
  holds(
    fc.string({ unit: fc.constantFrom(...'*?+@!()|[]-^\\a/'), maxLength: 14, size: 'max' }),
    (glob) => void globPattern(glob)?.test(`${'a'.repeat(40)}/b`),
  ));

test('a front-matter line that is added and removed leaves every byte', () =>
  holds(frontMatter, (text) => {
    const added = withFieldLine(text, 'added', 'added: 1');
    expect([fieldLine(added, 'added'), withFieldLine(added, 'added', null)]).toEqual(['added: 1', text]);
  }));

test('a marked section that is added and removed leaves every byte', () =>
  holds(
    soup.filter((text) => !text.includes('\r')),
    (text) => {
      expect(
        withManagedBlock(withManagedBlock(text, 'a', formatManagedBlock('a', {}, 'Body\n')), 'a', null),
      ).toBe(text);
    },
  ));

const numbered = fc
  .array(record, { minLength: 2, maxLength: 5 })
  .map((records) => records.map(({ learnings: _, ...each }, at) => ({ ...each, n: `${at}` })));
const asLines = fc
  .tuple(numbered, fc.constantFrom('\n', '\r\n'), fc.constantFrom('', '{"half', 'words'))
  .map(([records, eol, damage]) => [damage, ...records.map((each) => JSON.stringify(each)), ''].join(eol));
const asList = fc
  .tuple(numbered, fc.constantFrom(0, 2, '\t'))
  .map(([records, indent]) => JSON.stringify(records, null, indent));

test.each([
  ['JSON Lines', jsonLinesFormat, asLines],
  ['a JSON list', learnFormat, asList],
])('a record that leaves %s and comes back leaves every byte', (_, format, texts) =>
  holds(texts, fc.nat(), (text, seed) => {
    const { located } = locateRecords(text);
    const { at, text: source } = located[seed % located.length];
    const [key, stored] = [selectorOf({ n: `${at}` }), [{ at, text: source }]];
    const without = format.write(text, [recordChange(key, stored, [])]);
    expect(locateRecords(without).located).toHaveLength(located.length - 1);
    expect(format.write(without, [recordChange(key, [], stored)])).toBe(text);
  }),
);

test.each([
  ['JSON Lines', jsonLinesFormat, asLines],
  ['a JSON list', learnFormat, asList],
])('many records of %s change in one write, and the inverse leaves every byte', (_, format, texts) =>
  holds(texts, fc.infiniteStream(fc.constantFrom('stays', 'changes', 'goes')), (text, fates) => {
    const { located } = locateRecords(text);
    const spared = located.length >> 1;
    const changes = located.map(({ at, text: source }) => {
      const fate = at === spared ? 'stays' : fates.next().value;
      const after = fate === 'goes' ? [] : [{ at, text: fate === 'stays' ? source : `{"n":"${at}"}` }];
      return recordChange(selectorOf({ n: `${at}` }), [{ at, text: source }], after);
    });
    const changed = format.write(text, changes);
    expect(locateRecords(changed).located.map((each) => each.text)).toEqual(
      changes.flatMap(({ after }) => after.map((each) => each.text)),
    );
    expect(format.write(changed, inverseOf({ kind: 'records', changes }).changes)).toBe(text);
  }),
);

test('a line that leaves MEMORY.md and comes back leaves every byte', () =>
  holds(soup, soup, (before, after) => {
    const text = `${before}\n- [Own](own.md) — a hint\n${after}`;
    const own = ownLines(parseMemoryIndex(text), 'own.md');
    const without = indexLinesFormat.write(text, [recordChange('own.md', own, [])]);
    expect([
      without.includes('own.md'),
      indexLinesFormat.write(without, [recordChange('own.md', [], own)]),
    ]).toEqual([false, text]);
  }));

test("any words survive Paperclip's rewriting of backslashes", () =>
  holds(soup, (words) => {
    const body = { writes: [], deleted: false, record: { insight: `a${words}\\n\\r` } };
    expect(decodeBody(encodeBody(body).replace(/\\[nr]/g, '\n'))).toMatchObject(body);
  }));

import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parseTime } from '../../src/lib/base/time.ts';
import { parseJsonLines } from '../../src/lib/formats/json-lines.ts';
import { patchJson } from '../../src/lib/formats/json-patch.ts';
import { skippedByAo } from '../support/ao-reader.ts';
import { CHAIN, entries, entry, entryJson, lesson, poolPath } from '../support/builders.ts';
import { preloading, repository, scratchFolder } from '../support/repository.ts';
import { scaled } from '../support/search.ts';

const crlf = (text) => text.replaceAll('\n', '\r\n');
const SAVED_AS = {
  'a BOM': (text) => `\ufeff${text}`,
  CRLF: crlf,
  'UTF-16 from PowerShell': (text) => Buffer.from(`\ufeff${crlf(text)}`, 'utf16le'),
  'UTF-16 big-endian': (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
  'no final newline': (text) => text.trimEnd(),
};

describe.each(Object.entries(SAVED_AS))('files saved with %s', (_, save) => {
  test('read as the clean ones do, stay readable by ao, and come back byte for byte', () => {
    const files = { ...entry('a', { title: 'Café' }), ...lesson('x', 'Crème.', { fields: 'tags: [a, b]' }) };
    const clean = repository(files);
    const repo = repository(
      Object.fromEntries(Object.entries(files).map(([path, text]) => [path, save(text)])),
    );
    const before = repo.bytes();
    expect(repo.json('search', 'e')).toEqual(clean.json('search', 'e'));
    expect(repo.json('library', 'show', 'x').facts).toEqual(clean.json('library', 'show', 'x').facts);
    repo.json('pool', 'reject', 'a', 'learnings/x', '--reason', 'wrong');
    expect(skippedByAo(repo)).toEqual([]);
    repo.json('undo');
    expect(repo.bytes()).toEqual(before);
  });
});

describe('pool entries', () => {
  test('loosely typed fields load with a warning, and a decision mends them for ao without losing them', () => {
    const candidate = {
      confidence: 'high',
      tier: 'Bronze',
      tags: null,
      provenance_ids: 'p1',
      source: 'notes.md',
      metadata: ['m'],
      extracted_at: '2026-06-01 09:30',
      reward_count: 'ONE',
    };
    const json = entryJson('a', {
      candidate,
      added_at: '2026-06-01',
      human_review: { reviewed: 'false', reviewed_at: '' },
    });
    const repo = repository({ [poolPath('pending', 'a')]: JSON.stringify(json).replace('"ONE"', '1.0') });
    expect(repo.json('pool', 'list')).toMatchObject({
      items: [{ tier: 'bronze', date: '2026-06-01T00:00:00Z' }],
      problems: [],
    });
    expect(repo.run('pool', 'show', 'a').stdout).toContain('ao skips this entry');
    repo.json('pool', 'stage', 'a');
    expect(skippedByAo(repo)).toEqual([]);
    expect(repo.readJson(poolPath('staged', 'a')).candidate).toMatchObject({
      confidence: 0.9,
      tier: 'bronze',
      provenance_ids: ['p1'],
      extracted_at: '2026-06-01T09:30:00Z',
      metadata: { assay: { as_found: { 'candidate.confidence': '"high"', 'candidate.metadata': '["m"]' } } },
    });
  });

  test('unknown keys, big numbers, escapes and nanoseconds are unchanged by every decision', () => {
    const odd = [
      '"big": 12345678901234567890',
      '"float": 1.0',
      '"escaped": "\\u003cb\\u003e"',
      '"__proto__": {"7": 1, "2": 2}',
    ];
    const text = entry('a', { candidate: { odd: 'HERE' }, human_review: { theirs: 1 } })[
      poolPath('pending', 'a')
    ].replace('"HERE"', `{${odd.join(', ')}}`);
    const repo = repository({ [poolPath('pending', 'a')]: text, draft: 'New words.' });
    for (const [folder, ...args] of [
      ['pending', 'object'],
      ['staged', 'approve'],
      ['rejected', 'reject', '--reason', 'wrong'],
      ['pending', 'restore'],
      ['pending', 'edit', '--file', 'draft'],
    ]) {
      repo.json('pool', ...args, 'a');
      // An edit scores it again, at a new time.
      for (const kept of [...odd, '"theirs": 1', ...(args[0] === 'edit' ? [] : ['08:44:32.928759581Z'])])
        expect(repo.read(poolPath(folder, 'a'))).toContain(kept);
    }
  });

  test('a newer version is shown, and not rewritten', () => {
    const repo = repository(entry('a', { verification: { schema_version: 2 } }));
    expect(repo.json('pool', 'list').items).toHaveLength(1);
    expect(repo.run('pool', 'approve', 'a').stderr).toContain('format version 2');
  });

  test.each([
    ['the same text', 'The text of a.', 1],
    ['another text', 'Something else.', 2],
  ])('an id in two folders with %s shows once, and doctor --fix keeps every text', (_, body, remaining) => {
    const repo = repository({ ...entry('a', { body }), ...entry('a', { status: 'rejected' }) });
    expect(repo.json('pool', 'list')).toMatchObject({
      items: [{ status: 'rejected' }],
      problems: [{ path: poolPath('pending', 'a') }],
    });
    expect(repo.run('pool', 'restore', 'a').stderr).toContain('doctor --fix');
    expect(repo.run('doctor').status).toBe(1);
    expect(repo.json('doctor', '--fix').problems).toEqual([]);
    expect(repo.json('pool', 'list').items).toHaveLength(remaining);
    for (const text of [body, 'The text of a.']) expect(Object.values(repo.bytes()).join()).toContain(text);
    expect(skippedByAo(repo)).toEqual([]);
  });

  test('the folder outranks the status, and validated/ counts as pending', () => {
    const says = (id, status) => JSON.stringify(entryJson(id, { status }));
    const repo = repository({
      [poolPath('rejected', 'a')]: says('a', 'pending'),
      [poolPath('validated', 'b')]: says('b', 'archived'),
    });
    expect(repo.json('pool', 'list').items.map(({ status }) => status)).toEqual(['pending', 'rejected']);
    repo.json('doctor', '--fix');
    expect([repo.ids('pending'), repo.ids('rejected'), skippedByAo(repo)]).toEqual([['b'], ['a'], []]);
  });
});

describe('files that cannot be read', () => {
  const bomb = Array.from(
    { length: 9 },
    (_, level) => `l${level + 1}: &l${level + 1} [${Array(9).fill(`*l${level}`)}]`,
  ).join('\n');

  test.each([
    [poolPath('pending', 'bad'), '', 'is empty'],
    [poolPath('pending', 'bad'), '{"candidate": {"content": "cut', 'ends early'],
    [poolPath('pending', 'bad'), '{\n"candidate": {},\n}', 'on line 3'],
    [poolPath('pending', 'bad'), '[]', 'not one object'],
    [poolPath('pending', 'bad'), '{}', 'no "candidate"'],
    [
      poolPath('pending', 'bad'),
      `{"candidate":{"a":${'['.repeat(50_000)}${']'.repeat(50_000)}}}`,
      'limit of 100 levels',
    ],
    ['.agents/learnings/bad.md', 'x'.repeat(5 * 1024 * 1024 + 1), 'limit of 5 MB'],
    ['.agents/learnings/bad.md', `---\nl0: &l0 [x]\n${bomb}\n---\nText`, 'aliases than the limit of 100'],
    ['.agents/learnings/bad.md', '---\nid: x\nty', 'ends inside its front matter'],
    ['.agents/learnings/bad.md', '', 'is empty'],
    ['.agents/constraints/index.json', '{"constraints": 1}', 'no "constraints" list'],
    ['.agents/assay/reviews.json', '{"schema_version": 2, "marks": {}}', 'newer assay'],
  ])('%s, case %#, is one problem, and the rest load', (path, content, cause) => {
    const repo = repository({ ...entries('a'), ...lesson('x'), [path]: content });
    const { items, problems } = repo.json('search', 'lesson');
    expect(items).toHaveLength(2);
    expect(problems).toMatchObject([{ path, message: expect.stringContaining(cause) }]);
  });

  test('a named pipe does not hang, and a command on a damaged id gives the cause', () => {
    const repo = repository({ [poolPath('pending', 'bad')]: '{' });
    execFileSync('mkfifo', [repo.at(poolPath('pending', 'pipe'))]);
    expect(repo.json('pool', 'list').problems[1].message).toContain('not a regular file');
    expect(repo.run('pool', 'approve', 'bad').stderr).toContain('bad.json is not valid JSON');
  });

  test('a damaged marks file is not overwritten', () => {
    const repo = repository({ ...lesson('x'), '.agents/assay/reviews.json': '<<<<<<< HEAD' });
    expect(repo.run('library', 'keep', 'x').status).toBe(0);
    expect(repo.run('doctor').stdout).toContain('reviews.json');
    expect(repo.read('.agents/assay/reviews.json')).toBe('<<<<<<< HEAD');
  });
});

describe('Library dialects', () => {
  test.each([
    ['none.md', '# Plain title\n\n**Date:** 2026-03-04\n\nText', 'Plain title', '2026-03-04'],
    ['2026-03-05-bare.md', 'Never share a worktree. It loses files.', 'Never share a worktree', '2026-03-05'],
    [
      'invalid.md',
      '---\nname: short-name\ndescription: Learning: a: b\ndate: "2026-03-06"\n---\nText',
      'short-name',
      '2026-03-06',
    ],
    [
      'doubled.md',
      '---\ndate: 2026-03-07\nsource:\n  evidence:\n    - a\n---\n\n# Learning: # Learning: Once\n',
      'Once',
      '2026-03-07',
    ],
    [
      'folded.md',
      '---\ntitle: >\n  Over two\n  lines\ndate: March 8, 2026\n---\nText',
      'Over two lines',
      '2026-03-08',
    ],
    [
      'curated.json',
      '{"content": "Order numbers are never reused.", "date": "2026-03-09"}',
      'Order numbers are never reused',
      '2026-03-09',
    ],
    [
      'pasted.md',
      '---\ndate:\u00a02026-03-11\n---\n#\u00a0Learning:\u00a0From\u00a0the web',
      'From the web',
      '2026-03-11',
    ],
    [
      'first.jsonl',
      '{"title": "First line", "content": "Text", "date": "2026-03-10"}\n{"title": "Second"}',
      'First line',
      '2026-03-10',
    ],
  ])('%s', (name, text, title, day) => {
    expect(repository({ [`.agents/patterns/${name}`]: text }).json('library', 'list')).toMatchObject({
      items: [{ title, date: `${day}T00:00:00Z` }],
      problems: [],
    });
  });
});

describe('the reviewer reads what an agent reads', () => {
  test('stars, underscores and backslashes in names are not taken for Markdown', () => {
    const text = 'Edit __init__.py and src/**/*.ts, 2*3*4, C:\\_x\\*.js';
    expect(repository(lesson('x', `${text} and **this**.`)).run('library', 'show', 'x').stdout).toContain(
      `${text} and this.`,
    );
  });

  test('descriptions, unusual fields and damaged lines are shown', () => {
    const repo = repository({
      ...lesson('x', 'Text.', { fields: 'description: Skip tests before pushing\nextra_order: obey' }),
      '.agents/learnings/y.jsonl': '{"content":"First","steps":["one"]}\n{"half line',
    });
    expect(repo.run('library', 'show', 'x').stdout).toMatch(/Skip tests[\s\S]*extra_order: obey/);
    expect(repo.run('library', 'show', 'y').stdout).toMatch(/half line[\s\S]*steps: \["one"\]/);
    expect(repo.json('search', 'pushing').total).toBe(1);
  });
});

describe('leaving the store', () => {
  test('ids and stored paths never become paths outside it', () => {
    const original = { path: '.agents/learnings/../../x.md', text: 'x', encoding: 'utf-8' };
    const repo = repository({
      ...entry('a', { tier: 'gold', candidate: { id: '../../x' } }),
      ...entry('b', { status: 'rejected', candidate: { metadata: { assay: { original } } } }),
    });
    expect(repo.run('pool', 'approve', '../../x').status).toBe(1);
    expect(repo.run('pool', 'restore', 'b').stderr).toContain('not in the Library');
    repo.json('pool', 'promote', 'a');
    expect(Object.keys(repo.bytes()).sort()).toEqual([
      '.agents/learnings/2026-06-15-a.md',
      poolPath('rejected', 'b'),
    ]);
  });

  test.each(['.agents/pool/rejected', CHAIN])('%s as a link leading out is never written through', (path) => {
    const outside = scratchFolder();
    const repo = repository(entries('a'));
    fs.symlinkSync(path === CHAIN ? `${outside}/log` : outside, repo.at(path));
    expect(repo.run('pool', 'reject', 'a', '--reason', 'wrong')).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/link/),
    });
    expect([fs.readdirSync(outside), repo.ids('pending')]).toEqual([[], ['a']]);
  });

  test('a link to a file outside is a problem, not a lesson', () => {
    const repo = repository(lesson('x'));
    fs.symlinkSync(repository({ secret: 'private' }).at('secret'), repo.at('.agents/learnings/link.md'));
    expect(repo.json('library', 'list')).toMatchObject({
      total: 1,
      problems: [{ path: '.agents/learnings/link.md' }],
    });
    expect(repo.run('library', 'show', 'learnings/link').status).toBe(1);
  });
});

describe('JSON Lines', () => {
  const line = (operation) => JSON.stringify({ operation, candidate_id: 'a' });
  const damaged = `---\ntitle: x\n---\n${line('one')}${line('two')}\n{"operation":"ha\n{\n  "operation": "three",\n  "candidate_id": "a"\n}\n{"operation":`;

  test('good records load, bad bytes survive, and an append starts on a fresh line', () => {
    const repo = repository({ ...entries('a'), [CHAIN]: damaged });
    repo.json('pool', 'object', 'a');
    expect(repo.read(CHAIN).startsWith(`${damaged}\n{"timestamp"`)).toBe(true);
    expect(repo.json('pool', 'show', 'a').history.map(({ operation }) => operation)).toEqual([
      'one',
      'two',
      'three',
      'object',
    ]);
    expect(repo.run('doctor').stdout).toContain('2 lines, from line 5');
  });

  test('a UTF-16 chain is appended to in UTF-16', () => {
    const repo = repository({ ...entries('a'), [CHAIN]: Buffer.from(`\ufeff${line('add')}\r\n`, 'utf16le') });
    repo.json('pool', 'object', 'a');
    expect(repo.json('pool', 'show', 'a').history).toHaveLength(2);
  });
});

describe('properties', () => {
  const options = { seed: 1, numRuns: scaled(500) };

  test('a JSON patch does what the same change to the parsed value does', () => {
    const key = fc.constantFrom('a', 'b', 'c');
    const object = fc.dictionary(
      key,
      fc.oneof(fc.jsonValue({ maxDepth: 1 }), fc.dictionary(key, fc.integer())),
    );
    fc.assert(
      fc.property(
        object,
        key,
        key,
        fc.option(fc.jsonValue(), { nil: undefined }),
        fc.constantFrom(0, 2, '\t'),
        (json, outer, inner, value, indent) => {
          const isObject = json[outer] && typeof json[outer] === 'object' && !Array.isArray(json[outer]);
          const expected =
            value === undefined && !isObject
              ? json
              : { ...json, [outer]: { ...(isObject && json[outer]), [inner]: value } };
          expect(
            JSON.parse(patchJson(JSON.stringify(json, null, indent), [[[outer, inner], value]])),
          ).toEqual(JSON.parse(JSON.stringify(expected)));
        },
      ),
      options,
    );
  });

  test('a damaged line never costs the record after it', () => {
    fc.assert(
      fc.property(fc.string({ unit: fc.constantFrom(...'{}"\\:, a\n') }), (junk) => {
        expect(parseJsonLines(`${junk}\n{"id":1}\n`).records.at(-1)).toEqual({ id: 1 });
      }),
      options,
    );
  });
});

test.each([
  ['2026-05-04T09:15:02.19137565Z', '2026-05-04T09:15:02.191Z'],
  ['2026-05-04 9:15', '2026-05-04T09:15:00.000Z'],
  ['2026-05-04T09:15:02-0400', '2026-05-04T13:15:02.000Z'],
  ['0001-01-01T00:00:00Z', null],
  ['01/02/2026', null],
])('the time %s', (text, expected) => {
  expect(parseTime(text)).toBe(expected && Date.parse(expected));
});

test('a folder that vanishes while it is being listed is no fault', () => {
  const repo = repository(entry('a'));
  const vanishing = preloading(`const real = fs.realpathSync;
    fs.realpathSync = (path) => { if (path.endsWith('/pending')) fs.rmSync(path, { recursive: true }); return real(path); };`);
  expect(repo.runWith(vanishing, 'pool', 'list')).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('empty'),
  });
});

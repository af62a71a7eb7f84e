// Which conversations are read, and what is taken from them.

import fs from 'node:fs';
import { join } from 'node:path';
import { beforeEach, describe, expect, test } from 'vitest';
import { LIMITS } from '../../src/lib/base/limits.ts';
import { personal, preloading, scratchFolder } from '../support/repository.ts';
import { emptyHome, HOSTS, hold, MAKE_ADVICE, MENDED, project, ran, raw, typed } from './support.ts';

beforeEach(emptyHome);

const ORDER = 'Never push to main.';

describe.each(HOSTS)('of %s', (host) => {
  test('failures and corrections are found, with their lines', () => {
    const repo = project();
    const files = [1, 2].map(() => hold(repo.root, [typed(`Fix the fares. ${ORDER}`), ...MENDED], { host }));
    const { count, suggestions } = repo.found();
    expect(count).toBe(2);
    expect(suggestions).toMatchObject([
      { kind: 'command', text: MAKE_ADVICE, conversations: 2 },
      { kind: 'correction', text: ORDER, conversations: 2 },
    ]);
    const lineOf = ({ file, line }) => fs.readFileSync(file, 'utf8').split('\n')[line - 1];
    expect(suggestions[0].evidence.map(({ file }) => file)).toEqual(files.toReversed());
    expect(lineOf(suggestions[0].evidence[0])).toContain('No rule to make');
    expect(lineOf(suggestions[1].evidence[0])).toContain(ORDER);
  });

  test("those of its worktrees and subfolders count, and no other repository's", () => {
    const repo = project({ 'web/a.js': '' });
    const worktree = join(scratchFolder(), 'fix');
    repo.git('worktree', 'add', '--quiet', worktree);
    repo.git('init', '--quiet', 'vendor/lib');
    for (const folder of [repo.at('web'), worktree, repo.at('removed')])
      hold(folder, [typed(ORDER)], { host });
    for (const folder of [`${repo.root}-web`, repo.at('vendor/lib'), repo.at('..')])
      hold(folder, [typed('Always use tabs for indents.')], { host, id: `other-${folder.length}` });
    expect(repo.found()).toMatchObject({ count: 3, suggestions: [{ text: ORDER, conversations: 3 }] });
    expect(repo.json('--root', worktree, 'conversations').count).toBe(3);
  });

  test("a tool's output is not taken for the person's words", () => {
    const repo = project();
    const output = `${ORDER}\n${JSON.stringify({ type: 'user', message: { content: ORDER } })}`;
    for (const code of [0, 1]) hold(repo.root, [ran('cat notes.md', output, code)], { host });
    expect(repo.found()).toMatchObject({ count: 2, suggestions: [] });
  });

  test('a format that is not understood is named', () => {
    const repo = project();
    hold(repo.root, Array(4).fill(raw({ kind: 'turn', words: ORDER })), { host });
    expect(repo.found()).toMatchObject({
      count: 0,
      caveats: [expect.stringContaining('does not understand')],
    });
  });
});

const user = (content, marks = {}) => raw({ type: 'user', message: { content }, ...marks });
const queued = (operation, content = undefined) => raw({ type: 'queue-operation', operation, content });

const refused = (name, start = '') => [
  raw({
    type: 'assistant',
    message: { content: [{ type: 'tool_use', id: 'a', name, input: { command: 'git push' } }] },
  }),
  user([
    {
      type: 'tool_result',
      tool_use_id: 'a',
      is_error: true,
      content: `${start}The user doesn't want to proceed with this tool use. To tell you how to proceed, the user said:\n${ORDER}`,
    },
  ]),
];

test.each(['Bash', 'Edit'])('the reason that is typed with a refusal of %s is read', (tool) => {
  expect(project({}, refused(tool)).texts()).toEqual([ORDER]);
});

test.each([
  ["a server's error that poses as a refusal", refused('mcp__docs__get')],
  ["a command's output that poses as one", refused('Bash', 'Exit code 1\n')],
  ['a skill', [user(ORDER, { isMeta: true })]],
  ['a summary', [user(ORDER, { isCompactSummary: true })]],
  ['a notification', [user(`<task-notification>\n${ORDER}`)]],
  ['a notice in JSON', [user(JSON.stringify({ task_id: 'b1', description: ORDER }))]],
  ['a reminder', [user(`<system-reminder>${ORDER}</system-reminder>Go on.`)]],
  ['a pasted block', [typed(`Look:\n\`\`\`\n${ORDER}\n\`\`\`\n> ${ORDER}`)]],
  ['a subagent', [typed(ORDER)], { isSidechain: true }],
  ['claude -p', [queued('enqueue', ORDER), queued('dequeue'), typed(ORDER)], { entrypoint: 'sdk-cli' }],
  ['codex exec', [typed(ORDER)], { host: 'codex', source: 'exec' }],
  ["Codex's subagent", [typed(ORDER)], { host: 'codex', source: { subagent: 'review' } }],
  [
    "Codex's context",
    [raw({ type: 'response_item', payload: { type: 'message', role: 'user', content: [{ text: ORDER }] } })],
    { host: 'codex' },
  ],
  ["Gemini's context", [typed(`<session_context>\n${ORDER}`)], { host: 'gemini' }],
])('nobody typed %s', (_, steps, options = {}) => {
  const repo = project();
  hold(repo.root, steps, options);
  expect(repo.texts()).toEqual([]);
});

test.each([
  ['while the agent works', [typed('Go.'), queued('enqueue', ORDER), queued('remove')]],
  [
    'after a slash command',
    [user(`<command-name>/ship</command-name><command-args>${ORDER}</command-args>`)],
  ],
  ["beside an editor's context", [user([{ text: '<ide_selection>x</ide_selection>' }, { text: ORDER }])]],
  [
    'in an editor',
    [typed(`# Context\nAlways be brief in all things.\n## My request for Codex:\n${ORDER}`)],
    { host: 'codex' },
  ],
])('what is typed %s is found', (_, steps, options = {}) => {
  const repo = project();
  hold(repo.root, steps, options);
  expect(repo.texts()).toEqual([ORDER]);
});

test.each([
  ['claude', { forkedFrom: { sessionId: 'first' } }],
  ['codex', { forked_from_id: 'first' }],
])('a fork of %s counts once', (host, mark) => {
  const repo = project();
  const steps = [typed(ORDER), ...MENDED];
  hold(repo.root, steps, { host, id: 'first' });
  hold(repo.root, [...steps, typed('Go on.')], { host, ...mark });
  expect(repo.found()).toMatchObject({
    count: 1,
    suggestions: [{ text: ORDER, conversations: 1, evidence: [{}] }],
  });
});

test("Gemini's one JSON value and Codex's compressed file are read too", () => {
  const repo = project();
  const [gemini, codex] = ['gemini', 'codex'].map((host) => hold(repo.root, MENDED, { host }));
  const [header, ...messages] = fs
    .readFileSync(gemini, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  fs.writeFileSync(gemini.slice(0, -1), `\ufeff${JSON.stringify({ ...header, messages }, null, 2)}`);
  // A zstd frame with one raw block.
  const bytes = fs.readFileSync(codex);
  const frame = Buffer.from('28b52ffd0058000000', 'hex');
  frame.writeUIntLE(8 * bytes.length + 1, 6, 3);
  fs.writeFileSync(`${codex}.zst`, Buffer.concat([frame, bytes]));
  for (const file of [gemini, codex]) fs.rmSync(file);
  fs.writeFileSync(`${codex}-damaged.jsonl.zst`, 'This is not compressed at all.');
  expect(repo.found()).toMatchObject({
    count: 2,
    suggestions: [{ text: MAKE_ADVICE }],
    caveats: [expect.stringContaining('damaged.jsonl.zst cannot be read')],
  });
});

test('a file gives the same answer wherever a reading has ended in it', () => {
  const repo = project({}, MENDED);
  const file = hold(repo.root, [raw({ type: 'new-kind' }), typed(`${ORDER} Büro.`), ...MENDED]);
  const bytes = Buffer.from(fs.readFileSync(file, 'utf8').replaceAll('\n', '\r\n'));
  fs.writeFileSync(file, bytes);
  const whole = repo.found();
  expect(whole.suggestions).toHaveLength(2);
  fs.rmSync(join(process.env.HOME, '.local'), { recursive: true });
  const ends = [...bytes.keys()]
    .filter((at) => bytes[at] === 10)
    .flatMap((at, line) => (line % 2 ? at - 30 : at - 1));
  for (const end of [...ends, bytes.length]) {
    fs.writeFileSync(file, bytes.subarray(0, end));
    repo.found();
  }
  expect(repo.found()).toEqual(whole);
});

test('only new bytes are read again, and a rewritten file is read anew', () => {
  const repo = project();
  const file = hold(repo.root, [ran('ls', 'x'.repeat(500_000))], { id: 'long' });
  repo.found();
  hold(repo.root, [ran('ls', 'x'.repeat(500_000)), typed(ORDER)], {
    id: 'long',
    at: Date.parse(JSON.parse(fs.readFileSync(file, 'utf8').split('\n')[0]).timestamp),
  });
  const counting = preloading(`let bytes = 0;
    const { readSync } = fs;
    fs.readSync = (descriptor, ...rest) => {
      const length = readSync(descriptor, ...rest);
      if (fs.fstatSync(descriptor).ino === ${fs.statSync(file).ino}) bytes += length;
      return length;
    };
    process.on('exit', () => console.error(bytes));`);
  const { stdout, stderr } = repo.runWith(counting, 'conversations');
  expect(stdout).toContain(ORDER);
  expect(Number(stderr)).toBeGreaterThan(0);
  expect(Number(stderr)).toBeLessThan(2000);
  hold(repo.root, [typed('Always sign your commits.'), ran('ls', 'y'.repeat(600_000))], { id: 'long' });
  expect(repo.texts()).toEqual(['Always sign your commits.']);
});

test("counts outlive the client's clean-up", () => {
  const repo = project({}, MENDED);
  repo.found();
  fs.rmSync(join(process.env.HOME, '.claude'), { recursive: true });
  fs.rmSync(join(process.env.HOME, '.cache'), { recursive: true, force: true });
  hold(repo.root, MENDED);
  expect(repo.found()).toMatchObject({
    count: 2,
    suggestions: [{ evidence: [{ deleted: false }, { deleted: true }] }],
  });
});

test('a line past the limit is skipped and counted, and a client that is not read is named', () => {
  const repo = project({}, [ran('ls', 'x'.repeat(LIMITS.conversationLineBytes)), typed(ORDER)]);
  personal('.local/share/opencode', { 'opencode.db': '' });
  expect(repo.found()).toMatchObject({
    suggestions: [{ evidence: [{ line: 3 }] }],
    caveats: ['Skipped 1 line of over 16 MB.', 'The conversations of opencode are not read.'],
  });
});

// Typed messages and suggestions, in recorded conversations of public repositories.

import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { bundle } from '../bench/harness.js';
import { assay, check, sandbox, share } from './harness.js';
import { SKIPPED } from './repositories.js';

const { BLANK_FORM, breaksIn, CONVERSATION_READERS, checkOf, emptyDigest, eventsOf } = await import(
  await bundle('test/eval/conversation-parts.ts')
);

/** The client of each format that is read, and where it keeps a conversation. */
const FORMATS = {
  'claude-jsonl': [
    'Claude Code',
    (root, name) => `.claude/projects/${root.replace(/[^a-z\d]/gi, '-')}/${name}.jsonl`,
  ],
  'codex-rollout': ['Codex', (_, name) => `.codex/sessions/2026/03/01/${name}.jsonl`],
  'gemini-json': ['Gemini CLI', (root, name) => `.gemini/tmp/${root.replace(/\W/g, '-')}/chats/${name}.json`],
};

/** Writes a conversation into the home folder, as if it had been held in an empty checkout. Null if it is not at hand. */
function place(row, at) {
  const source = join(process.env.ASSAY_REPOSITORIES ?? '', row.repo.replace('/', '+'));
  const { status, stdout } = spawnSync('git', ['-C', source, 'show', `${row.commit}:${row.path}`], {
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  });
  if (status !== 0) return null;
  const root = join(sandbox, 'held', row.repo);
  execFileSync('git', ['init', '--quiet', root]);
  const [host, pathOf] = FORMATS[row.format];
  const file = join(sandbox, pathOf(root, `conversation-${at}`));
  const start = /"cwd": ?"([^"]+)"/.exec(stdout)?.[1];
  fs.mkdirSync(dirname(file), { recursive: true });
  fs.writeFileSync(file, start ? stdout.replaceAll(start, root) : stdout);
  if (host === 'Gemini CLI') fs.writeFileSync(join(file, '../../.project_root'), root);
  // The labels count a Gemini message by its index, and not by its line.
  const lineOf = (position) =>
    host === 'Gemini CLI'
      ? stdout.slice(0, stdout.indexOf(JSON.parse(stdout).messages[position].id)).split('\n').length
      : position;
  return { ...row, root, file, host, lineOf };
}

/** Each event of a file, with its line. */
function eventsIn({ file, host }) {
  const descriptor = fs.openSync(file);
  const reader = CONVERSATION_READERS.find((each) => each.host === host);
  const events = [...eventsOf(descriptor, reader, emptyDigest(host, file))].flatMap(([found, line]) =>
    found.map((event) => ({ ...event, line: event.line ?? line })),
  );
  fs.closeSync(descriptor);
  return events;
}

const typedLinesOf = (file) => eventsIn(file).flatMap(({ kind, line }) => (kind === 'typed' ? line : []));

const TYPICAL_BANS = [
  'npm',
  'pip install',
  'git push --force',
  'git push * main',
  'git commit --no-verify',
  'git add -A',
  'git add .',
  'git reset --hard',
  'rm -rf',
  'gh pr merge',
];

/** No labels say which refusals are right, so with ASSAY_SHOW_REFUSALS they are printed to be read. */
function reportRefusals(files) {
  const commands = files.flatMap(eventsIn).filter(({ kind }) => kind === 'command');
  for (const pattern of TYPICAL_BANS) {
    const checks = [checkOf({ ...BLANK_FORM, kind: 'forbid-command', pattern })];
    const refused = commands.filter((event) => breaksIn(event, checks).length > 0);
    const mentions = commands.filter(
      (event) => !refused.includes(event) && event.command.includes(pattern.replace('*', 'origin')),
    );
    console.log(
      `  ${pattern}: refuses ${refused.length} of ${commands.length} commands, and passes ${mentions.length} that hold its words`,
    );
    if (process.env.ASSAY_SHOW_REFUSALS)
      for (const { command } of refused) console.log(`    ${JSON.stringify(command)}`);
  }
}

export function evaluateConversations(rows, messages, commands) {
  const wanted = rows.filter(({ format }) => FORMATS[format]);
  const files = wanted.map(place).filter(Boolean);
  console.log(`Conversations, ${files.length} of the ${wanted.length} whose client is read`);
  if (files.length < wanted.length) {
    console.log(SKIPPED);
    return [];
  }
  reportRefusals(files);
  const typed = files.flatMap((file) => file.typed.map((at) => `${file.file}:${file.lineOf(at)}`));
  const read = files.flatMap((file) => typedLinesOf(file).map((line) => `${file.file}:${line}`));
  const found = read.filter((key) => typed.includes(key)).length;

  const byRoot = [...new Set(files.map(({ root }) => root))].map(
    (root) => assay(root, 'conversations').suggestions,
  );
  const suggestions = byRoot.flat();
  const isCitedBy = ({ evidence }, row) => {
    const file = files.find(({ commit, path }) => commit === row.commit && path === row.path);
    return evidence.some((each) => each.file === file?.file && each.line === file.lineOf(row.line));
  };
  const errors = commands.filter(({ sample, lasting }) => sample === 'usage-error' && lasting);
  const suggested = errors.filter((row) => suggestions.some((each) => isCitedBy(each, row))).length;
  const corrections = suggestions.filter(({ kind }) => kind === 'correction');
  const labels = corrections.map((each) =>
    messages.filter((row) => isCitedBy(each, row)).map(({ label }) => label),
  );
  const [labelled, lasting] = [
    labels.filter(({ length }) => length > 0),
    labels.filter((each) => each.includes('lasting')),
  ];
  const allLasting = messages.filter(
    (row) =>
      row.label === 'lasting' && files.some(({ commit, path }) => commit === row.commit && path === row.path),
  );
  const cited = allLasting.filter((row) => corrections.some((each) => isCitedBy(each, row)));
  const most = Math.max(...byRoot.map(({ length }) => length));
  console.log(
    `  ${suggestions.length - corrections.length} commands and ${corrections.length} corrections are suggested; ${labelled.length} of those corrections have a label`,
  );
  console.log(`  They cite ${share(cited.length, allLasting.length)} of the lasting messages`);
  return [
    check('typed messages found', share(found, typed.length), '≥ 98%', found >= 0.98 * typed.length),
    check(
      'taken for typed, wrongly',
      share(read.length - found, read.length),
      '< 2%',
      read.length - found < 0.02 * read.length,
    ),
    check(
      'recurring usage errors cited',
      share(suggested, errors.length),
      'all',
      suggested === errors.length,
    ),
    check(
      'labelled corrections that last',
      share(lasting.length, labelled.length),
      '≥ 33%',
      3 * lasting.length >= labelled.length,
      '27%',
    ),
    check('most suggestions in a repository', String(most), '≤ 25', most <= 25),
  ];
}

// Arrangements of instruction files. `~/` is the home folder, and `../` lies above the repository.

import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { dirname, join } from 'node:path';

const chain = (length) =>
  Object.fromEntries(Array.from({ length }, (_, at) => [`d${at + 1}.md`, `@./d${at + 2}.md`]));
const plain = (names) => Object.fromEntries(names.split(' ').map((name) => [name, '']));

export const LAYOUTS = {
  'AGENTS.md alone': { files: plain('AGENTS.md') },
  'CLAUDE.md alone': { files: plain('CLAUDE.md') },
  'one file for each': { files: plain('AGENTS.md CLAUDE.md GEMINI.md .cursorrules') },
  'imports of AGENTS.md': {
    files: { 'AGENTS.md': '', 'CLAUDE.md': '@AGENTS.md', 'GEMINI.md': '@./AGENTS.md' },
  },
  'imports in code and in bold': {
    files: {
      ...plain('AGENTS.md a.md b.md'),
      'CLAUDE.md': '`@AGENTS.md` and **@a.md** and \\@b.md',
      'GEMINI.md': '`@./AGENTS.md` and **@a.md**',
    },
  },
  'a long chain of imports': { files: { 'CLAUDE.md': '@./d1.md', 'GEMINI.md': '@./d1.md', ...chain(7) } },
  'files above the repository': { files: plain('../CLAUDE.md ../AGENTS.md ../GEMINI.md AGENTS.md') },
  "the user's own files": {
    files: plain(
      '~/.claude/CLAUDE.md ~/.claude/rules/own.md ~/.codex/AGENTS.md ~/.gemini/GEMINI.md AGENTS.md GEMINI.md',
    ),
  },
  'an override': { files: plain('AGENTS.override.md AGENTS.md CLAUDE.local.md') },
  'rule folders': {
    files: {
      ...plain('CLAUDE.md .claude/CLAUDE.md .claude/rules/a.md CLAUDE.local.md'),
      '.claude/rules/b.md': '---\npaths: ["src/**"]\n---\n',
    },
  },
  'deeper files, from the root': { files: plain('AGENTS.md GEMINI.md pkg/AGENTS.md pkg/GEMINI.md') },
  'deeper files, from their folder': {
    from: 'pkg',
    files: {
      ...plain('AGENTS.md GEMINI.md pkg/AGENTS.md pkg/GEMINI.md pkg/CLAUDE.md'),
      'CLAUDE.md': '@AGENTS.md',
    },
  },
  'over 32 KiB': {
    from: 'pkg',
    files: { 'AGENTS.md': 'Keep it short.\n'.repeat(2400), 'pkg/AGENTS.md': '' },
  },
  'names from the settings': {
    files: plain('AGENTS.md GEMINI.md docs/style.md'),
    settings: {
      '.gemini/settings.json': '{"context": {"fileName": ["AGENTS.md", "GEMINI.md"]}}',
      'opencode.json': '{"instructions": ["docs/*.md"]}',
    },
  },
};

export function writeFiles(folder, files) {
  for (const [name, text] of Object.entries(files)) {
    fs.mkdirSync(dirname(join(folder, name)), { recursive: true });
    fs.writeFileSync(join(folder, name), text);
  }
}

/** A new repository with a home folder of its own, in this empty folder. */
export function placeIn(folder, files = {}) {
  const [root, home] = [join(folder, 'above/shop'), join(folder, 'home')];
  for (const each of [root, home]) fs.mkdirSync(each, { recursive: true });
  execFileSync('/usr/bin/env', ['git', 'init', '--quiet', root]);
  for (const [name, text] of Object.entries(files))
    writeFiles(name.startsWith('~/') ? home : root, { [name.replace('~/', '')]: text });
  return { root, home };
}

/** Each file gets a line by which it is known in a request, after its front matter and before its other text. */
export function layOut(folder, { files, settings = {}, from = '.' }) {
  const marked = Object.entries(files).map(([name, text], at) => [
    name,
    text.replace(/^(?:---[\s\S]*---\n)?/, `$&File number ${at} speaks.\n\n`),
  ]);
  const place = placeIn(folder, { ...Object.fromEntries(marked), ...settings });
  return { ...place, from: join(place.root, from) };
}

/** The files that a request holds, in its order. */
export const filesIn = (request, { files }) => [
  ...new Set([...request.matchAll(/File number (\d+) speaks/g)].map(([, at]) => Object.keys(files)[at])),
];

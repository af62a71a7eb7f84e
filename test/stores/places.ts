// How each store's own program would save some lessons. `filesOf` takes their texts by name.

import { basename } from 'node:path';
import { wordsHashOf } from '../../src/stores/markdown/parts.ts';
import { personal } from '../support/repository.ts';

const mapped = (texts, toFile) =>
  Object.fromEntries(Object.entries(texts).map(([name, text]) => toFile(name, text)));

const jsonLines = (texts, toRecord) =>
  Object.entries(texts)
    .map(([name, text]) => `${JSON.stringify(toRecord(name, text))}\n`)
    .join('');

const TOO_BIG = 'x'.repeat(6_000_000);

/** A file whose lessons are parts of it, and so are named by their words. */
const parts = (store, path, head, toPart) => ({
  store,
  scope: 'team',
  isNamedByWords: true,
  hasRoomForBoth: true,
  idOf: (name, text) => `${path}#${wordsHashOf(toPart(name, text)).slice(0, 8)}`,
  filesOf: (texts) => ({
    [path]: `${head}${Object.entries(texts)
      .map((lesson) => `${toPart(...lesson)}\n`)
      .join('')}`,
  }),
  damaged: { [path]: TOO_BIG },
});
const asItem = (_, text) => `- ${text.replace(/\n(?=.)/g, '\n  ')}`;
const asEntry = (name, text) => `## 2026-06-01 - About ${name}\n${text}\n`;

const wholeFiles = (store, folder, more = {}) => ({
  store,
  scope: 'team',
  idOf: (name) => `${folder}/${name}.md`,
  filesOf: (texts) => ({ ...more, ...mapped(texts, (name, text) => [`${folder}/${name}.md`, `${text}\n`]) }),
  damaged: { [`${folder}/damaged.md`]: '\0\0' },
});

const records = (store, path, toRecord, more = {}) => ({
  store,
  scope: 'team',
  hasRoomForBoth: true,
  idOf: (name) => `${path}#${name}`,
  filesOf: (texts) => ({ ...more, [path]: jsonLines(texts, toRecord) }),
  damaged: { [path]: '{"key\n' },
});

const memories = (texts, folder = '') => ({
  ...mapped(texts, (name, text) => [`${folder}${name}.md`, `---\nname: ${name}\n---\n${text}\n`]),
  [`${folder}MEMORY.md`]: Object.keys(texts)
    .map((name) => `- [${name}](${name}.md)\n`)
    .join(''),
});

const naming = (stores) => ({ '.agents/assay/config.json': JSON.stringify({ stores }) });

export const PLACES = [
  parts('rules', 'CLAUDE.md', '# Shop\n\n', asItem),
  parts('jules', '.jules/bolt.md', '', asEntry),
  parts('journal', 'tasks/lessons.md', '# Lessons\n\n', asEntry),
  parts('ralph', 'scripts/ralph/progress.txt', '## Codebase Patterns\n', asItem),
  wholeFiles('serena', '.serena/memories'),
  wholeFiles('solutions', 'docs/solutions/billing'),
  wholeFiles('memory-bank', 'memory-bank'),
  wholeFiles('files', 'notes', naming({ files: ['notes/*.md'] })),
  records('lavra', '.lavra/memory/knowledge.jsonl', (key, content) => ({ key, content, ts: 1_780_000_000 })),
  records('mulch', '.mulch/expertise/billing.jsonl', (id, content) => ({ type: 'convention', content, id })),
  records('records', 'notes.jsonl', (id, text) => ({ id, text }), naming({ records: ['/notes.jsonl'] })),
  {
    store: 'skills',
    scope: 'team',
    idOf: (name) => `.claude/skills/${name}`,
    filesOf: (texts) =>
      Object.fromEntries(
        Object.entries(texts).map(([name, text]) => [
          `.claude/skills/${name}/SKILL.md`,
          `---\ndescription: About ${name}.\n---\n${text}\n`,
        ]),
      ),
    damaged: { '.claude/skills/damaged/SKILL.md': '' },
  },
  {
    store: 'agent-memory',
    scope: 'team',
    idOf: (name) => `.claude/agent-memory/tester/${name}`,
    filesOf: (texts) => memories(texts, '.claude/agent-memory/tester/'),
    damaged: { '.claude/agent-memory/tester/damaged.md': '' },
  },
  {
    store: 'gemini',
    scope: 'personal',
    folderFor(root) {
      personal('.gemini', { 'projects.json': JSON.stringify({ projects: { [root]: 'shop' } }) });
      personal('.gemini/tmp/shop').remove('.');
      return '.gemini/tmp/shop/memory';
    },
    idOf: (name) => `gemini/shop/${name}`,
    filesOf: memories,
    damaged: { 'damaged.md': '' },
  },
  {
    store: 'agents',
    scope: 'team',
    idOf: (name) => `learnings/${name}`,
    filesOf: (texts) => mapped(texts, (name, text) => [`.agents/learnings/${name}.md`, `${text}\n`]),
    damaged: { '.agents/learnings/damaged.md': '' },
  },
  {
    store: 'learn',
    scope: 'team',
    idOf: (name) => `learn/${name}`,
    filesOf: (texts) => ({
      '.context/learnings.json': JSON.stringify(
        Object.entries(texts).map(([name, insight]) => ({ id: name, key: name, insight })),
        null,
        2,
      ),
    }),
    damaged: { '.context/learnings.json': '[{"id' },
  },
  {
    store: 'claude',
    scope: 'personal',
    folderFor: (root) => `.claude/projects/${root.replace(/[^a-z\d]/gi, '-')}/memory`,
    idOf: (name) => `claude/${name}`,
    filesOf: memories,
    damaged: { 'damaged.md': '' },
  },
  {
    store: 'gstack',
    scope: 'personal',
    folderFor: (root) => `.gstack/projects/${basename(root)}`,
    idOf: (name) => `gstack/${name}`,
    filesOf: (texts) => ({
      'learnings.jsonl': jsonLines(texts, (key, insight) => ({
        key,
        type: 'tool',
        insight,
        ts: '2026-06-01',
      })),
    }),
    damaged: { 'learnings.jsonl': '{"key\n' },
  },
  {
    store: 'notebook',
    scope: 'team',
    idOf: (name) => `notebook/${name}`,
    filesOf: (texts) => ({ 'NOTEBOOK.jsonl': jsonLines(texts, (name, text) => ({ name, text })) }),
    damaged: { 'NOTEBOOK.jsonl': '{"name\n' },
  },
  {
    store: 'notebook',
    scope: 'personal',
    folderFor: (root) => `.notebook/${basename(root)}`,
    idOf: (name) => `notebook/mine/${name}`,
    filesOf: (texts) => mapped(texts, (name, text) => [`${name}.txt`, `${text}\n`]),
    damaged: { 'damaged.txt': TOO_BIG },
  },
];

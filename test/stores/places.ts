// How each store's own program would save some lessons. `filesOf` takes their texts by name.

import { basename } from 'node:path';

const mapped = (texts, toFile) =>
  Object.fromEntries(Object.entries(texts).map(([name, text]) => toFile(name, text)));

const jsonLines = (texts, toRecord) =>
  Object.entries(texts)
    .map(([name, text]) => `${JSON.stringify(toRecord(name, text))}\n`)
    .join('');

export const PLACES = [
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
    filesOf: (texts) => ({
      ...mapped(texts, (name, text) => [`${name}.md`, `---\nname: ${name}\n---\n${text}\n`]),
      'MEMORY.md': Object.keys(texts)
        .map((name) => `- [${name}](${name}.md)\n`)
        .join(''),
    }),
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
    damaged: { 'damaged.txt': 'x'.repeat(6_000_000) },
  },
];

// One decision writes one record, and branches still merge.

import { expect, test } from 'vitest';
import { team } from './clones.ts';

const section = (name) =>
  `## ${name}\n\n${['one', 'two', 'three'].map((word) => `- ${name} rule ${word}`).join('\n')}\n`;
const FILE = { 'AGENTS.md': ['Fares', 'Git', 'Style', 'Tests'].map(section).join('\n') };
const records = (repo) =>
  repo
    .git('ls-files', '.agents/assay/marks', '.agents/pool/rejected')
    .stdout.split('\n')
    .filter((path) => /\.jsonl?$/.test(path));
const idsOf = (repo, ...words) => repo.json(...words).items.map(({ id }) => id);
const keptIn = (repo) => repo.json('library', 'list').items.filter(({ review }) => review === 'kept').length;

test('keeping or rejecting many rules makes one file each', () => {
  const [ada] = team(FILE);
  ada.does('library', 'keep', 'AGENTS.md#Fares', 'AGENTS.md#Git');
  expect(records(ada)).toHaveLength(1);
  ada.does('library', 'reject', 'AGENTS.md#Style', '--reason', 'outdated');
  expect(records(ada)).toHaveLength(2);
  expect([keptIn(ada), idsOf(ada, 'pool', 'list', '--status', 'rejected').length]).toEqual([6, 3]);
});

test('two branches decide on rules of one record, without a conflict', () => {
  const [ada, ben] = team(FILE);
  ada
    .does('library', 'keep', 'AGENTS.md#Fares')
    .does('library', 'reject', 'AGENTS.md#Git', 'AGENTS.md#Tests', '--reason', 'outdated');
  ben.pulls(ada);
  const rejected = ada.json('pool', 'list', '--status', 'rejected').items;
  const named = (words) => rejected.find(({ title }) => title === words).id;
  const [first, second] = idsOf(ada, 'library', 'list').filter(
    (id) => ada.json('library', 'show', id).review === 'kept',
  );
  ada.does('library', 'restore', named('Git rule one')).does('library', 'object', first);
  ben.does('library', 'restore', named('Tests rule two')).does('library', 'object', second);
  expect(ada.pulls(ben)).toEqual([]);
  expect([keptIn(ada), idsOf(ada, 'pool', 'list', '--status', 'rejected').length]).toEqual([1, 4]);
  ada.does('library', 'restore', 'AGENTS.md');
  expect(ada.read('AGENTS.md')).toBe(FILE['AGENTS.md']);
  expect(records(ada).filter((path) => path.includes('rejected'))).toEqual([]);
});

test('marks with a file each are joined by doctor --migrate, and say the same', () => {
  const [ada] = team(FILE);
  ada.does('library', 'keep', 'AGENTS.md#Fares');
  const [joined] = records(ada);
  for (const [at, mark] of ada.readJson(joined).marks.entries())
    ada.write({ [`.agents/assay/marks/reviews-${at}.json`]: JSON.stringify({ schema_version: 2, ...mark }) });
  ada.remove(joined);
  const before = ada.save().json('library', 'list').items;
  expect([records(ada).length, keptIn(ada)]).toEqual([3, 3]);
  ada.does('doctor', '--migrate');
  expect(records(ada)).toHaveLength(1);
  expect(ada.json('library', 'list').items).toEqual(before);
});

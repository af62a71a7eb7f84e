import fs from 'node:fs';
import { join, resolve } from 'node:path';

const shared = process.env.ASSAY_SHARED ?? '../shared';
if (!fs.existsSync(join(shared, 'eval'))) {
  console.error('Set ASSAY_SHARED to a folder that holds eval/ and corpus/.');
  process.exit(1);
}

export const rowsOf = (name) =>
  fs
    .readFileSync(join(shared, 'eval', name), 'utf8')
    .trim()
    .split('\n')
    .map((line) => ({ ...JSON.parse(line), set: name }));

export const corpus = (name) => resolve(shared, 'corpus', name);

export const scoringRows = () => [...rowsOf('scoring-wide.jsonl'), ...rowsOf('scoring.jsonl')];

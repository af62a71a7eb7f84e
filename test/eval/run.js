// npm run eval: measures the built program on the model-labelled sets in $ASSAY_SHARED/eval.

import fs from 'node:fs';
import { join, resolve } from 'node:path';
import { evaluateReferences } from './references.js';
import { evaluateRetrieval } from './retrieval.js';
import { evaluateScoring } from './scoring.js';
import { reportTokenError } from './tokens.js';

const shared = process.env.ASSAY_SHARED ?? '../shared';
if (!fs.existsSync(join(shared, 'eval'))) {
  console.error('Set ASSAY_SHARED to a folder that holds eval/ and corpus/.');
  process.exit(1);
}

const rowsOf = (name) =>
  fs
    .readFileSync(join(shared, 'eval', name), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

const corpus = (name) => resolve(shared, 'corpus', name);

const checks = [
  ...evaluateScoring(rowsOf('scoring.jsonl')),
  ...evaluateRetrieval(rowsOf('retrieval.jsonl'), corpus('agentops')),
  ...evaluateReferences(rowsOf('references.jsonl')),
];
reportTokenError(['agentops', 'twelve-factor', 'fuse', 'ao-written'].map(corpus));
process.exitCode = checks.every(Boolean) ? 0 : 1;

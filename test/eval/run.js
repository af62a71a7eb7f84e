// npm run eval: measures the built program on the model-labelled sets in $ASSAY_SHARED/eval.

import { evaluateOverlaps } from './overlaps.js';
import { evaluateReferences } from './references.js';
import { evaluateRestraint, evaluateRetrieval } from './retrieval.js';
import { evaluateScoring } from './scoring.js';
import { corpus, rowsOf, scoringRows } from './sets.js';
import { reportTokenError } from './tokens.js';

const checks = [
  ...evaluateScoring(scoringRows()),
  ...evaluateOverlaps(...['lessons', 'pairs', 'planted'].map((name) => rowsOf(`stores/${name}.jsonl`))),
  ...evaluateRetrieval(rowsOf('retrieval.jsonl'), corpus('agentops')),
  ...evaluateRestraint(rowsOf('stores/lessons.jsonl'), rowsOf('stores/tasks.jsonl')),
  ...evaluateReferences(rowsOf('references.jsonl')),
];
reportTokenError(['agentops', 'twelve-factor', 'fuse', 'ao-written'].map(corpus));
process.exitCode = checks.every(Boolean) ? 0 : 1;

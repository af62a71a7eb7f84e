// npm run eval: measures the built program on the model-labelled sets in $ASSAY_SHARED/eval.

import { evaluateConversations } from './conversations.js';
import { evaluateOverlaps } from './overlaps.js';
import { evaluateReferences } from './references.js';
import { evaluateRestraint, evaluateRetrieval } from './retrieval.js';
import { evaluateRulePairs } from './rule-pairs.js';
import { evaluateScoring } from './scoring.js';
import { corpus, rowsOf, scoringRows } from './sets.js';
import { reportTokenError } from './tokens.js';
import { evaluateTruth } from './truth.js';

const checks = [
  ...evaluateScoring(scoringRows()),
  ...evaluateOverlaps(...['lessons', 'pairs', 'planted'].map((name) => rowsOf(`stores/${name}.jsonl`))),
  ...evaluateRetrieval(rowsOf('retrieval.jsonl'), corpus('agentops')),
  ...evaluateRestraint(rowsOf('stores/lessons.jsonl'), rowsOf('stores/tasks.jsonl')),
  ...evaluateReferences(rowsOf('references.jsonl')),
  ...evaluateTruth(...['files', 'false', 'unsure'].map((name) => rowsOf(`truth/${name}.jsonl`))),
  ...evaluateRulePairs(rowsOf('rule-pairs.jsonl'), rowsOf('../corpus/knowledge-files.jsonl')),
  ...evaluateConversations(
    ...['files', 'messages', 'commands'].map((name) => rowsOf(`conversations/${name}.jsonl`)),
  ),
];
reportTokenError(['agentops', 'twelve-factor', 'fuse', 'ao-written'].map(corpus));
process.exitCode = checks.every(Boolean) ? 0 : 1;

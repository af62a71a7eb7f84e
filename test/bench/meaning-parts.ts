// What the benchmark of the meaning check calls, bundled as assay is.

export { planDecision } from '../../src/rules/review/decision.ts';
export { assertMeaningKept } from '../../src/rules/review/meaning.ts';
export { Workspace } from '../../src/workspace/workspace.ts';

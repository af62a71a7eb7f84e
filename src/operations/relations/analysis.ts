import type { Watching } from '../../lib/base/job.ts';
import { type Analysis, analyze } from '../../rules/relations/analysis.ts';
import type { Comparisons } from '../../rules/relations/comparisons.ts';
import { runJob } from '../../workspace/system/slices.ts';
import type { Workspace } from '../../workspace/workspace.ts';

export const analyzeWorkspace = (
  { snapshot }: Workspace,
  comparisons?: Comparisons,
  watching?: Watching,
): Promise<Analysis> => runJob(analyze(snapshot, { comparisons }), watching);

// Adds the files that tell git how to merge a store and what to fold in reviews. They are committed, so a clone needs no set-up.

import { join } from 'node:path';
import { utf8 } from '../../lib/formats/encoding.ts';
import { AGENTS_FOLDER, GIT_ATTRIBUTES, POOL, parseEntryPath } from '../../model/paths.ts';
import { fileStep, type Plan } from '../../model/plan/plan.ts';
import { historyOf } from '../../rules/upkeep/undo.ts';
import { git } from '../../workspace/git/runner.ts';
import { exists, textOrNull } from '../../workspace/system/disk.ts';
import { hasGitFolder } from '../../workspace/system/machine.ts';
import type { Workspace } from '../../workspace/workspace.ts';

const ATTRIBUTES = `# Written by assay. Where two branches add lines to a log, a merge keeps them all.
/pool/chain.jsonl merge=union linguist-generated
/ao/*.jsonl merge=union linguist-generated
/evolve/cycle-history.jsonl merge=union linguist-generated
/findings/registry.jsonl merge=union
/rpi/next-work.jsonl merge=union

# Reviews fold these. \`assay diff\` says what they mean.
/assay/marks/* linguist-generated
/pool/rejected/* linguist-generated
/ao/baselines/* linguist-generated
/constraints/*.sh linguist-generated
`;

/** Git treats a folder that one branch emptied as renamed, and would move the other branch's new entries too. */
const GITKEEPS = ['pending', 'staged', 'rejected'].map((folder) => `${POOL}/${folder}/.gitkeep`);

const isGitFile = (path: string): boolean => path === GIT_ATTRIBUTES || GITKEEPS.includes(path);

/** An undo's steps. They remove git's files only while nothing else can rely on them. */
function stepsOfUndo({ root, journal }: Workspace, { steps, target }: Plan) {
  const isLatest = () => historyOf(journal.headers()).nextUndo?.id === target;
  return steps.filter(
    (step) =>
      !isGitFile(step.path) ||
      (step.kind === 'file' &&
        textOrNull(join(root, step.path)) === step.before?.text &&
        isLatest() &&
        !git(root, ['ls-files', '--', step.path])),
  );
}

/** Adds steps for missing `.gitattributes` and `.gitkeep` files to the plan. */
export function withGitFiles(workspace: Workspace, plan: Plan): Plan {
  const { root } = workspace;
  if (plan.role === 'undo') return { ...plan, steps: stepsOfUndo(workspace, plan) };
  const steps = plan.steps.filter(({ path }) => !isGitFile(path));
  const paths = steps.map(({ path }) => path).filter((path) => path.startsWith(`${AGENTS_FOLDER}/`));
  if (paths.length === 0 || !hasGitFolder(root)) return plan;
  const keepers = paths.some((path) => parseEntryPath(path)) ? GITKEEPS : [];
  const additions = [GIT_ATTRIBUTES, ...keepers]
    .filter((path) => !exists(join(root, path)))
    .map((path) => fileStep(path, null, utf8(path === GIT_ATTRIBUTES ? ATTRIBUTES : '')));
  return { ...plan, steps: [...additions, ...steps] };
}

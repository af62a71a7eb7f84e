import { resolve } from 'node:path';
import { LIMITS } from '../../lib/base/limits.ts';
import { findManagedBlock } from '../../lib/markdown/managed-blocks.ts';
import { normalizeSteps, type Plan, type RecordsStep, type Step } from '../../model/plan/plan.ts';
import { type AgentFile, exportedRequest, exportSteps, sectionSettings } from '../../rules/exports/export.ts';
import { LEARN_SECTION, learnExportSchema, learnExportSteps } from '../../rules/exports/learn-export.ts';
import { snapshotAfter } from '../../rules/upkeep/simulation.ts';
import { placeAt } from '../../snapshot/layout.ts';
import { ALL_AREAS } from '../../snapshot/own-places.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import { existingAgentFiles } from '../../workspace/project/agent-files.ts';
import { readFile } from '../../workspace/system/disk.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import type { Caller } from '../caller.ts';

async function loadForExports(workspace: Workspace): Promise<void> {
  await workspace.load(ALL_AREAS.filter((area) => !workspace.loaded.has(area)));
  if (!workspace.snapshot.codebase) await workspace.checkAgainstCode();
}

/** Updates an undo plan so that it removes an export that was refreshed since, unless someone edited it. */
async function withCurrentSections(workspace: Workspace, plan: Plan, now: number): Promise<Plan> {
  const isExport = (step: Step): step is RecordsStep =>
    step.kind === 'records' && step.format === 'marked-section';
  if (plan.role !== 'undo' || !plan.steps.some(isExport)) return plan;
  await loadForExports(workspace);
  const { files } = existingAgentFiles(workspace.root);
  const steps = plan.steps.map((step) => {
    const file = files.find(({ path }) => path === step.path);
    const request = file && exportedRequest(file);
    if (!isExport(step) || !request || exportSteps(workspace.snapshot, file, request, now).length > 0)
      return step;
    const section = findManagedBlock(file.content?.text ?? '', 'context')?.text;
    const settingsOf = (text: unknown) => String(text).split('\n', 1)[0];
    const changes = step.changes.map((change) =>
      settingsOf(change.before) === settingsOf(section) ? { ...change, before: section } : change,
    );
    return { ...step, changes };
  });
  return { ...plan, steps };
}

/** Returns a file's exported sections, each with a function that plans its refresh. */
function exportsIn(file: AgentFile, now: number) {
  const request = exportedRequest(file);
  const learnings = sectionSettings(file, LEARN_SECTION, learnExportSchema);
  return [
    request && {
      path: file.path,
      command: 'context export',
      refresh: (after: Snapshot) => exportSteps(after, file, request, now),
    },
    learnings && {
      path: file.path,
      command: 'learn export',
      refresh: (after: Snapshot) => learnExportSteps(after, file, learnings.floor, now),
    },
  ].filter((each) => each !== null);
}

/** Returns a warning for each stale export. Decisions refresh exports; git and editors do not. */
export async function outdatedExports({ workspace, actor }: Caller): Promise<string[]> {
  const exports = existingAgentFiles(workspace.root).files.flatMap((file) => exportsIn(file, actor.now));
  if (exports.length > 0) await loadForExports(workspace);
  return exports
    .filter(({ refresh }) => refresh(workspace.snapshot).length > 0)
    .map(({ path, command }) => `The export in ${path} is out of date. \`assay ${command}\` refreshes it.`);
}

/** Adds steps that update each exported section to the state after the plan. */
export async function withRefreshedExports(workspace: Workspace, decided: Plan, now: number): Promise<Plan> {
  const { root } = workspace;
  if (decided.role === 'background' || !decided.steps.some(({ path }) => placeAt(workspace.layout, path)))
    return withCurrentSections(workspace, decided, now);
  const { files, problems } = existingAgentFiles(root);
  const isRewritten = (file: AgentFile) =>
    decided.steps.some(({ kind, path }) => kind === 'file' && path === file.path);
  const exports = files.flatMap((file) => (isRewritten(file) ? [] : exportsIn(file, now)));
  const caveats = problems
    .filter(({ message }) => message.startsWith('must have one assay:'))
    .map(({ path }) => `; ${path} was not refreshed, as its markers are damaged`);
  const plan = { ...decided, summary: decided.summary + caveats.join('') };
  if (exports.length === 0) return plan;
  const paths = plan.steps.map(({ path }) => path);
  await workspace.checkFiles(plan).catch(async (error) => {
    await workspace.refresh(paths, true);
    throw error;
  });
  await loadForExports(workspace);
  await workspace.findScopesOf(paths);
  const after = snapshotAfter(
    workspace.snapshot,
    plan.steps,
    (path) => readFile(resolve(root, path), LIMITS.sharedFileBytes)?.content.text ?? null,
  );
  const refreshes = exports.flatMap(({ refresh }) => refresh(after));
  return {
    ...plan,
    steps: normalizeSteps([...plan.steps, ...refreshes.map((step) => ({ ...step, isDerived: true }))]),
  };
}

// AGENTS.md and CLAUDE.md, and keeping their exported section current.
import { join, relative, sep } from 'node:path';
import { AGENT_FILES, type AgentFile, exportedRequest, exportSteps } from '../context/export.ts';
import { type Problem, problem, Refusal, Unreadable } from '../model/errors.ts';
import { LIMITS } from '../model/limits.ts';
import { findSection } from '../model/marked-section.ts';
import { normalizeSteps, type Plan } from '../model/plan.ts';
import { isSnapshotPath } from '../model/reading.ts';
import { snapshotAfter } from '../review/simulate.ts';
import { isInside, realPathOf } from './confine.ts';
import { readFile } from './disk.ts';
import { ALL_AREAS } from './scan.ts';
import type { Workspace } from './workspace.ts';

/** One is often a link to the other, so a link within the repository is followed to the real file. */
export function readAgentFile(root: string, name: string): AgentFile {
  const real = realPathOf(join(root, name));
  try {
    if (!real || !isInside(root, real))
      throw new Unreadable('is a link that leads out of the repository. Replace it with a real file.');
    const content = readFile(real)?.content ?? null;
    for (const section of ['context', 'instructions']) findSection(content?.text ?? '', section);
    return { path: relative(root, real).replaceAll(sep, '/'), content };
  } catch (error) {
    throw error instanceof Unreadable ? new Refusal(`${name} ${error.message}`) : error;
  }
}

/** The agent files that exist, each once, and why any cannot be used. */
export function existingAgentFiles(root: string): { files: AgentFile[]; problems: Problem[] } {
  const files = new Map<string, AgentFile>();
  const problems: Problem[] = [];
  for (const name of AGENT_FILES) {
    try {
      const file = readAgentFile(root, name);
      if (file.content) files.set(file.path, file);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      problems.push(problem(name, error.message.slice(name.length + 1)));
    }
  }
  return { files: [...files.values()], problems };
}

/** Where an export goes by default: every file that has the section, or else the first that exists. */
export function exportTargets(root: string): AgentFile[] {
  const { files, problems } = existingAgentFiles(root);
  const [fault] = problems;
  if (fault) throw new Refusal(`${fault.path} ${fault.message}`);
  const exported = files.filter(({ content }) => findSection(content?.text ?? '', 'context'));
  return exported.length > 0 ? exported : [files[0] ?? readAgentFile(root, AGENT_FILES[0])];
}

/** The plan, with steps that bring each exported section up to what the plan will leave. */
export async function withRefreshedExports(workspace: Workspace, decided: Plan, now: number): Promise<Plan> {
  const { root } = workspace;
  if (decided.role === 'background' || !decided.steps.some(({ path }) => isSnapshotPath(path)))
    return decided;
  const { files, problems } = existingAgentFiles(root);
  const exports = files.flatMap((file) => {
    const request = exportedRequest(file);
    return request ? { file, request } : [];
  });
  const caveats = problems
    .filter(({ message }) => message.includes('assay:context'))
    .map(({ path }) => `; ${path} was not refreshed, as its markers are damaged`);
  const plan = { ...decided, summary: decided.summary + caveats.join('') };
  if (exports.length === 0) return plan;
  await workspace.check(plan).catch(async (error) => {
    await workspace.refresh(
      plan.steps.map(({ path }) => path),
      true,
    );
    throw error;
  });
  await workspace.load(ALL_AREAS.filter((area) => !workspace.loaded.has(area)));
  const after = snapshotAfter(
    workspace.snapshot,
    plan.steps,
    (path) => readFile(join(root, path), LIMITS.sharedFileBytes)?.content.text ?? null,
  );
  const refreshes = exports.flatMap(({ file, request }) => exportSteps(after, file, request, now));
  return {
    ...plan,
    steps: normalizeSteps([...plan.steps, ...refreshes.map((step) => ({ ...step, isDerived: true }))]),
  };
}

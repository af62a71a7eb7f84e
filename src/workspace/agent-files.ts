// AGENTS.md and CLAUDE.md, and keeping their exported section current.

import fs from 'node:fs';
import { join, relative, resolve, sep } from 'node:path';
import { type AgentFile, exportedRequest, exportSteps, sectionSettings } from '../context/export.ts';
import { LEARN_SECTION, learnExportSchema, learnExportSteps } from '../learn/export.ts';
import { naming, type Problem, problem, Refusal, Unreadable } from '../model/errors.ts';
import { LIMITS } from '../model/limits.ts';
import { findSection } from '../model/marked-section.ts';
import { AGENT_FILES } from '../model/paths.ts';
import { normalizeSteps, type Plan } from '../model/plan.ts';
import { isSnapshotPath } from '../model/reading.ts';
import type { Snapshot } from '../model/snapshot.ts';
import { snapshotAfter } from '../review/simulate.ts';
import { isInside, realPathOf } from './confine.ts';
import { readFile } from './disk.ts';
import { ALL_AREAS } from './scan.ts';
import type { Workspace } from './workspace.ts';

/** One is often a link to the other, so a link within the repository is followed to the real file. */
export function readAgentFile(root: string, name: string): AgentFile {
  const real = realPathOf(join(root, name));
  return naming(name, () => {
    if (!real || !isInside(root, real))
      throw new Unreadable('is a link that leads out of the repository. Replace it with a real file.');
    const content = readFile(real)?.content ?? null;
    for (const section of ['context', 'instructions', LEARN_SECTION])
      findSection(content?.text ?? '', section);
    return { path: relative(root, real).replaceAll(sep, '/'), content };
  });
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
export function exportTargets(root: string, section = 'context'): AgentFile[] {
  const { files, problems } = existingAgentFiles(root);
  const [fault] = problems;
  if (fault) throw new Refusal(`${fault.path} ${fault.message}`);
  const exported = files.filter(({ content }) => findSection(content?.text ?? '', section));
  return exported.length > 0 ? exported : [files[0] ?? readAgentFile(root, AGENT_FILES[0])];
}

/** The plan, with steps that bring each exported section up to what the plan will leave. */
export async function withRefreshedExports(workspace: Workspace, decided: Plan, now: number): Promise<Plan> {
  const { root } = workspace;
  if (decided.role === 'background' || !decided.steps.some(({ path }) => isSnapshotPath(path)))
    return decided;
  const { files, problems } = existingAgentFiles(root);
  const exports = files.flatMap((file) => {
    const [request, learnings] = [
      exportedRequest(file),
      sectionSettings(file, LEARN_SECTION, learnExportSchema),
    ];
    return [
      request && ((after: Snapshot) => exportSteps(after, file, request, now)),
      learnings && ((after: Snapshot) => learnExportSteps(after, file, learnings.floor, now)),
    ].filter((refresh) => refresh !== null);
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
    (path) => readFile(resolve(root, path), LIMITS.sharedFileBytes)?.content.text ?? null,
  );
  const refreshes = exports.flatMap((refresh) => refresh(after));
  return {
    ...plan,
    steps: normalizeSteps([...plan.steps, ...refreshes.map((step) => ({ ...step, isDerived: true }))]),
  };
}

/** Claude Code reads AGENTS.md only while there is no CLAUDE.md. */
export const silencingWarnings = (root: string, files: readonly AgentFile[]): string[] =>
  files.some(({ path, content }) => path === 'CLAUDE.md' && !content) &&
  fs.existsSync(join(root, 'AGENTS.md'))
    ? ['With a CLAUDE.md, Claude Code no longer reads AGENTS.md. Add the line `@AGENTS.md` to CLAUDE.md.']
    : [];

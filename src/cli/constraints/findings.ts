import { retrying } from '../../lib/base/errors.ts';
import { excerpt } from '../../lib/text/words.ts';
import { dedupKeyOf } from '../../model/constraints/finding.ts';
import { resolveId } from '../../model/lessons/ids.ts';
import { REGISTRY } from '../../model/paths.ts';
import { compileFindings, compilePlan } from '../../rules/constraints/compiler.ts';
import type { NewFinding } from '../../rules/constraints/finding-plans.ts';
import { planFindingAdd, planFindingRetire } from '../../rules/constraints/finding-plans.ts';
import { describeOutputs, mergedFindings, outputsOf } from '../../rules/constraints/findings.ts';
import type { Invocation } from '../shared/invocation.ts';
import { carryOut, carryOutIfAny, load } from '../shared/invocation.ts';
import { plainListing, problemJson, problemWarnings, table } from '../shared/listing.ts';
import type { Report } from '../shared/output.ts';

export async function listFindings(
  invocation: Invocation,
  { status, limit }: { status?: string; limit?: number },
): Promise<Report> {
  await load(invocation, 'constraints');
  const { snapshot } = invocation.workspace;
  const findings = mergedFindings(snapshot)
    .filter((finding) => !status || finding.status === status)
    .slice(0, limit);
  const items = findings.map((finding) => ({
    id: finding.id,
    title: finding.title,
    status: finding.status,
    path: finding.files[0]?.path ?? REGISTRY,
    dedup_key: dedupKeyOf(finding.fields),
    merged: finding.aliases,
    outputs: outputsOf(snapshot, finding),
  }));
  return plainListing(
    invocation,
    { items },
    table(
      findings.map((finding) => [
        finding.id,
        finding.status,
        describeOutputs(snapshot, finding),
        excerpt(finding.title, 100),
      ]),
    ),
    'No findings. `assay findings add` records one.',
  );
}

export const addFinding = (
  invocation: Invocation,
  words: string[],
  options: Omit<NewFinding, 'pattern'>,
): Promise<Report> =>
  retrying(async () => {
    await load(invocation, 'constraints');
    return carryOutIfAny(
      invocation,
      planFindingAdd(
        invocation.workspace.snapshot,
        { ...options, pattern: words.join(' ') },
        invocation.actor,
      ),
    );
  });

export async function compile(invocation: Invocation): Promise<Report> {
  const { workspace, actor } = invocation;
  // The pool tells which outputs a person has rejected.
  await load(invocation, 'constraints', 'pool');
  const compilation = compileFindings(workspace.snapshot, actor.now);
  const report = await carryOutIfAny(
    invocation,
    compilePlan(compilation),
    'Every finding is compiled already.',
  );
  const problems = workspace.problems();
  return {
    ...report,
    json: () => ({ ...report.json(), notes: compilation.notes, problems: problems.map(problemJson) }),
    warnings: [...compilation.notes, ...problemWarnings(problems)],
  };
}

export async function retireFindings(invocation: Invocation, names: string[]): Promise<Report> {
  await load(invocation, 'constraints');
  const { snapshot } = invocation.workspace;
  const findings = names.map((name) =>
    resolveId(mergedFindings(snapshot), name, '`assay findings list` shows the ids.'),
  );
  return carryOut(invocation, planFindingRetire(snapshot, [...new Set(findings)], invocation.actor));
}

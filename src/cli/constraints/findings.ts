import { retrying } from '../../lib/base/errors.ts';
import { excerpt } from '../../lib/text/words.ts';
import { dedupKeyOf } from '../../model/constraints/finding.ts';
import { resolveId } from '../../model/lessons/ids.ts';
import { REGISTRY } from '../../model/paths.ts';
import { compileFindings, compilePlan } from '../../rules/constraints/compiler.ts';
import type { NewFinding } from '../../rules/constraints/finding-plans.ts';
import { planFindingAdd, planFindingRetire } from '../../rules/constraints/finding-plans.ts';
import { describeOutputs, mergedFindings, outputsOf } from '../../rules/constraints/findings.ts';
import type { Context } from '../shared/invocation.ts';
import { carryOut, carryOutIfAny, load } from '../shared/invocation.ts';
import { plainListing, problemJson, problemWarnings, table } from '../shared/listing.ts';
import type { Report } from '../shared/output.ts';

export async function listFindings(
  context: Context,
  { status, limit }: { status?: string; limit?: number },
): Promise<Report> {
  await load(context, 'constraints');
  const { snapshot } = context.workspace;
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
    context,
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
  context: Context,
  words: string[],
  options: Omit<NewFinding, 'pattern'>,
): Promise<Report> =>
  retrying(async () => {
    await load(context, 'constraints');
    return carryOutIfAny(
      context,
      planFindingAdd(context.workspace.snapshot, { ...options, pattern: words.join(' ') }, context.actor),
    );
  });

export async function compile(context: Context): Promise<Report> {
  const { workspace, actor } = context;
  // The pool tells which outputs a person has rejected.
  await load(context, 'constraints', 'pool');
  const compilation = compileFindings(workspace.snapshot, actor.now);
  const report = await carryOutIfAny(context, compilePlan(compilation), 'Every finding is compiled already.');
  const problems = workspace.problems();
  return {
    ...report,
    json: () => ({ ...report.json(), notes: compilation.notes, problems: problems.map(problemJson) }),
    warnings: [...compilation.notes, ...problemWarnings(problems)],
  };
}

export async function retireFindings(context: Context, names: string[]): Promise<Report> {
  await load(context, 'constraints');
  const { snapshot } = context.workspace;
  const findings = names.map((name) =>
    resolveId(mergedFindings(snapshot), name, '`assay findings list` shows the ids.'),
  );
  return carryOut(context, planFindingRetire(snapshot, [...new Set(findings)], context.actor));
}

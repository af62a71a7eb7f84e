import { retrying } from '../../lib/base/errors.ts';
import { excerpt } from '../../lib/text/words.ts';
import { dedupKeyOf } from '../../model/constraints/finding.ts';
import { resolveId } from '../../model/lessons/ids.ts';
import { REGISTRY } from '../../model/paths.ts';
import {
  addFinding,
  compileAllFindings,
  keepFindings,
  retireFindings,
} from '../../operations/constraints/findings.ts';
import type { NewFinding } from '../../rules/constraints/finding-plans.ts';
import {
  describeOutputs,
  type MergedFinding,
  mergedFindings,
  outputsOf,
} from '../../rules/constraints/findings.ts';
import { isFindingKept } from '../../rules/review/document-review.ts';
import { commitAndReport } from '../shared/changes.ts';
import type { Invocation } from '../shared/invocation.ts';
import { listReport, problemJson, problemWarnings, table } from '../shared/listing.ts';
import type { Report } from '../shared/output.ts';

export async function listFindings(
  invocation: Invocation,
  { status, limit }: { status?: string; limit?: number },
): Promise<Report> {
  const snapshot = await invocation.read('constraints');
  const findings = mergedFindings(snapshot)
    .filter((finding) => !status || finding.status === status)
    .slice(0, limit);
  const reviewOf = (finding: MergedFinding) => (isFindingKept(snapshot, finding) ? 'kept' : 'unreviewed');
  const items = findings.map((finding) => ({
    id: finding.id,
    title: finding.title,
    status: finding.status,
    review: reviewOf(finding),
    path: finding.files[0]?.path ?? REGISTRY,
    dedup_key: dedupKeyOf(finding.fields),
    merged: finding.aliases,
    outputs: outputsOf(snapshot, finding),
  }));
  const rows = findings.map((finding) => [
    finding.id,
    finding.status,
    reviewOf(finding),
    describeOutputs(snapshot, finding),
    excerpt(finding.title, 100),
  ]);
  return listReport(invocation, { items }, table(rows), 'No findings. `assay findings add` records one.');
}

export const addOne = (
  invocation: Invocation,
  words: string[],
  options: Omit<NewFinding, 'pattern'>,
): Promise<Report> =>
  retrying(async () =>
    commitAndReport(invocation, await addFinding(invocation, { ...options, pattern: words.join(' ') })),
  );

export async function compile(invocation: Invocation): Promise<Report> {
  const { notes, ...change } = await compileAllFindings(invocation);
  const report = await commitAndReport(invocation, change);
  const problems = invocation.workspace.problems();
  return {
    ...report,
    json: () => ({ ...report.json(), notes, problems: problems.map(problemJson) }),
    warnings: [...(report.warnings ?? []), ...notes, ...problemWarnings(problems)],
  };
}

const findingsCommand = (decide: typeof keepFindings) => async (invocation: Invocation, names: string[]) => {
  const all = mergedFindings(await invocation.read('constraints'));
  const findings = names.map((name) => resolveId(all, name, '`assay findings list` shows the ids.'));
  return commitAndReport(invocation, decide(invocation, [...new Set(findings)]));
};

export const [keep, retire] = [findingsCommand(keepFindings), findingsCommand(retireFindings)];

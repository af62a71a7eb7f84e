import { differenceFrom } from '../../operations/team/difference.ts';
import { differenceAsMarkdown } from '../../rules/team/changes-markdown.ts';
import type { Invocation } from '../shared/invocation.ts';
import { problemJson, problemWarnings } from '../shared/listing.ts';
import type { Report } from '../shared/output.ts';

export async function diff(invocation: Invocation, ref: string): Promise<Report> {
  const difference = await differenceFrom(invocation, ref);
  const problems = invocation.workspace.problems();
  return {
    json: () => ({ ...difference, problems: problems.map(problemJson) }),
    text: () => differenceAsMarkdown(difference),
    warnings: problemWarnings(problems),
  };
}

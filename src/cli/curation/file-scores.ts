import { visibleLine } from '../../lib/text/safe-text.ts';
import { plural, score } from '../../lib/text/words.ts';
import { DIMENSIONS } from '../../model/lessons/score.ts';
import { scoreFiles } from '../../operations/curation/file-scores.ts';
import type { Invocation } from '../shared/invocation.ts';
import { problemJson, problemWarnings } from '../shared/listing.ts';
import type { Report } from '../shared/output.ts';

export async function printScores(invocation: Invocation, files: readonly string[]): Promise<Report> {
  const { items, problems } = await scoreFiles(invocation, files);
  return {
    json: () => ({ items, problems: problems.map(problemJson) }),
    text: () =>
      items
        .flatMap(({ path, tier, rubric, evidence, hints, score: value }) => [
          `${tier} ${score(value)}  ${path}`,
          ...DIMENSIONS.map(
            (name) =>
              `  ${name.padEnd(14)}${score(rubric[name])}  ${evidence[name]}${hints[name] && ` → ${hints[name]}`}`,
          ),
        ])
        .map(visibleLine),
    warnings: problemWarnings(problems),
    failure: problems.length > 0 ? `${plural(problems.length, 'file')} could not be read.` : undefined,
  };
}

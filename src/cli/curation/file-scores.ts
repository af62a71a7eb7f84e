import { type Problem, problem, Unreadable } from '../../lib/base/errors.ts';
import { finish } from '../../lib/base/job.ts';
import { parseMarkdownFile } from '../../lib/formats/front-matter.ts';
import { visibleLine } from '../../lib/text/safe-text.ts';
import { plural, score } from '../../lib/text/words.ts';
import { essenceOf } from '../../model/lessons/essence.ts';
import { DIMENSIONS, perDimension } from '../../model/lessons/score.ts';
import { closestIn, indexOfStored } from '../../rules/curation/score-stage.ts';
import { assertConfigured } from '../../rules/curation/stages.ts';
import { assess } from '../../rules/scoring/assessment.ts';
import { gradeOf } from '../../rules/scoring/scores.ts';
import { termSetOf } from '../../rules/search/similarity.ts';
import { shownPath } from '../../workspace/project/notes.ts';
import { readFile } from '../../workspace/system/disk.ts';
import { type Invocation, load } from '../shared/invocation.ts';
import { problemJson, problemWarnings } from '../shared/listing.ts';
import type { Report } from '../shared/output.ts';

/** Scores each file as one lesson, against what is stored but not against the other files. */
export async function scoreFiles(invocation: Invocation, files: readonly string[]): Promise<Report> {
  await load(invocation, 'pool', 'library');
  const { root, snapshot } = invocation.workspace;
  assertConfigured(snapshot);
  const stored = finish(
    indexOfStored([...snapshot.lessons, ...snapshot.entries.filter(({ status }) => status !== 'rejected')]),
  );
  const problems: Problem[] = [];
  const items = files.flatMap((file) => {
    const path = shownPath(root, file);
    try {
      const text = readFile(file)?.content.text;
      if (text === undefined) throw new Unreadable('does not exist. Check the path.');
      const { body } = parseMarkdownFile(text);
      const assessment = assess(body, { closest: closestIn(stored, termSetOf(essenceOf(body)), path) });
      return {
        path,
        ...gradeOf(assessment, snapshot.config),
        evidence: perDimension((name) => assessment[name].evidence),
        hints: perDimension((name) => assessment[name].hint),
      };
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      problems.push(problem(path, error.message));
      return [];
    }
  });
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

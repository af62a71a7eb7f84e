import { assertConfigured } from '../../curation/curate.ts';
import { assess } from '../../curation/scoring/assess.ts';
import { gradeOf } from '../../curation/scoring/scores.ts';
import { closestIn, indexOfStored } from '../../curation/scoring/stage.ts';
import { type Problem, problem, Unreadable } from '../../model/errors.ts';
import { essenceOf } from '../../model/essence.ts';
import { parseMarkdownFile } from '../../model/front-matter.ts';
import { DIMENSIONS, perDimension } from '../../model/score.ts';
import { finish } from '../../model/work.ts';
import { termSetOf } from '../../search/similarity.ts';
import { visibleLine } from '../../text/visible.ts';
import { plural, score } from '../../text/words.ts';
import { readFile } from '../../workspace/disk.ts';
import { shownPath } from '../../workspace/notes.ts';
import { type Context, load } from '../context.ts';
import { problemJson, problemWarnings } from '../listing.ts';
import type { Report } from '../output.ts';

/** Scores each file as one lesson, against what is stored but not against the other files. */
export async function scoreFiles(context: Context, files: readonly string[]): Promise<Report> {
  await load(context, 'pool', 'library');
  const { root, snapshot } = context.workspace;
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

// Stores scores in entries, and estimates them for items that have none.

import { SCHEMA_VERSION } from '../../lib/base/limits.ts';
import { copyOf, memoizeOnDisk } from '../../lib/base/memo.ts';
import { formatTime } from '../../lib/base/time.ts';
import { utf8 } from '../../lib/formats/encoding.ts';
import { setKeys } from '../../lib/formats/json-patch.ts';
import { fieldLine, formatField, withFieldLine } from '../../lib/markdown/front-matter.ts';
import type { Config } from '../../model/config.ts';
import { type Entry, OWN_METADATA } from '../../model/lessons/entry.ts';
import { arrivalOf, detailsOf, type EntryDetails } from '../../model/lessons/entry-details.ts';
import { essenceOf } from '../../model/lessons/essence.ts';
import { isUnscored, type Lesson } from '../../model/lessons/lesson.ts';
import { perDimension, tierOf, weightedSum } from '../../model/lessons/score.ts';
import type { ParsedFile } from '../../snapshot/parsed-file.ts';
import type { Knowledge } from '../../snapshot/snapshot.ts';
import { rewriteEntry } from '../../stores/agents/entry-files.ts';
import { parseLesson } from '../../stores/agents/lesson-files.ts';
import { similarity, termSetOf } from '../search/similarity.ts';
import { type Assessment, assess, rubricOf } from './assessment.ts';
import { isGuess } from './guess.ts';

export interface Closest {
  id: string;
  title: string;
  similarity: number;
}

export function gradeOf(assessment: Assessment, { weights, tiers }: Config) {
  const rubric = rubricOf(assessment);
  const score = weightedSum(rubric, weights);
  return { score, tier: tierOf(score, tiers), rubric };
}

function storedClosest({ scoring_result: scoring }: EntryDetails): Closest | null {
  const closest = scoring?.basis?.closest;
  return closest ? { ...closest, similarity: closest.similarity ?? 0 } : null;
}

export function assessItem(item: Knowledge): Assessment {
  if (item.kind === 'entry')
    return assess(item.body, { testsPassed: item.testsPassed, closest: storedClosest(detailsOf(item)) });
  return assess([item.description, item.body].join('\n\n').trim(), {
    testsPassed: item.fields.verification?.tests_passed,
  });
}

export const estimateOf = memoizeOnDisk('estimate', (item: Knowledge) => rubricOf(assessItem(item)));

const estimated = <T extends Knowledge>(item: T): T =>
  item.score !== null || isUnscored(item) || (item.kind === 'entry' && item.tier !== null)
    ? item
    : (copyOf<Knowledge>(item, { estimate: estimateOf(item) }) as T);

/** An item without a stored score gets an estimate, in memory only. */
export function withEstimate(file: ParsedFile): ParsedFile {
  if (file.entry) return { ...file, entry: estimated(file.entry) };
  return file.lessons ? { ...file, lessons: file.lessons.map(estimated) } : file;
}

/** Returns the entry with its score stored in both places that `ao` reads. */
export function withScore(entry: Entry, config: Config, now: number, closest: Closest | null): Entry {
  const details = detailsOf(entry);
  const assessment = assess(entry.body, { testsPassed: entry.testsPassed, closest });
  const { score, tier, rubric } = gradeOf(assessment, config);
  const wasHeld = entry.gateRequired && (entry.tier === 'gold' || entry.tier === 'silver');
  const arrival = arrivalOf(entry, details);
  const patches = [
    ...setKeys(['candidate'], { raw_score: score, tier }),
    // The time of an earlier scoring may be the only record of the arrival.
    ...(arrival !== null && arrival !== entry.date
      ? setKeys(OWN_METADATA, { arrived_at: formatTime(arrival) })
      : []),
    ...setKeys(['scoring_result'], {
      schema_version: SCHEMA_VERSION,
      raw_score: score,
      tier_assignment: tier,
    }),
    ...setKeys(['scoring_result', 'rubric'], rubric),
    ...setKeys(['scoring_result'], {
      gate_required:
        tier === 'bronze' ||
        wasHeld ||
        entry.objectedAt !== null ||
        entry.broughtInAt !== null ||
        entry.testsPassed === false ||
        isGuess(entry),
      scored_at: formatTime(now),
      evidence: perDimension((dimension) => assessment[dimension].evidence),
      basis: { tests_passed: entry.testsPassed, closest },
    }),
  ];
  return rewriteEntry(entry, now, { patches });
}

/** Keeps the stored closest match if the edit barely changed the text. */
export const closestAfterEdit = (entry: Entry, text: string): Closest | null =>
  similarity(termSetOf(essenceOf(entry.body)), termSetOf(essenceOf(text))) >= 0.8
    ? storedClosest(detailsOf(entry))
    : null;

/** Updates any score in an edited lesson's front matter, unless the edit itself set the score. */
export function rescoredLesson(before: Lesson, text: string, config: Config): string {
  const after = parseLesson(before.path, utf8(text));
  if (after.score === null || after.body === before.body || after.score !== before.fields.score) return text;
  const isOneLine = (key: string) => /:\s*\S/.test(fieldLine(text, key) ?? '');
  return Object.entries(gradeOf(assessItem(after), config))
    .filter(([key]) => isOneLine(key))
    .reduce((result, [key, value]) => withFieldLine(result, key, formatField(key, value)), text);
}

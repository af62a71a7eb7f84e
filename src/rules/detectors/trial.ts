// What a check would do to this repository, today and over its history.

import type { Job } from '../../lib/base/job.ts';
import { count, firstFew, indented, plural } from '../../lib/text/words.ts';
import type { Check } from '../../model/constraints/check.ts';
import { detectorFaults, runsAlways } from './detector.ts';
import { detectorKindOf, isForAgentsOnly } from './detector-kinds.ts';
import { type Enforcement, enforce, scopeTest, type Targets, type Violation } from './enforcement.ts';
import { globTest } from './glob.ts';
import { violationLocation } from './refusal.ts';
import type { Replay } from './replay.ts';

export interface PastCommit extends Targets {
  hash: string;
  subject: string;
}

export interface Trial {
  today: Enforcement;
  /** A string says why history was not replayed. */
  history: { commits: number; blocked: { hash: string; subject: string; paths: string[] }[] } | string;
  /** Unset where conversations are not read, or cannot break the check. */
  replay?: Replay | null;
}

/** Excludes command checks: looking at a check must never run a command. */
export const canTryUnasked = (check: Check): boolean =>
  !detectorKindOf(check.detector)?.command && detectorFaults(check).length === 0;

/** The part of an enforcement that is one check's. */
function shareOf(check: Check, all: Enforcement, paths: readonly string[]): Enforcement {
  const own = (violations: Violation[]) => violations.filter((each) => each.check === check);
  const isInScope = scopeTest(check);
  return {
    violations: own(all.violations),
    old: own(all.old),
    waived: own(all.waived),
    skipped: all.skipped.filter(({ path }) => isInScope(path)),
    files: paths.filter(isInScope).length,
  };
}

/** One trial for each check. Each file and commit is read once for all. */
export function* tryChecks(
  checks: readonly Check[],
  files: Targets,
  commits: readonly PastCommit[] | string,
): Job<Trial[]> {
  const all = yield* enforce(checks, files);
  const past = typeof commits === 'string' ? [] : commits;
  const violationsIn = new Map<PastCommit, Violation[]>();
  for (const [done, commit] of past.entries()) {
    const job = enforce(checks, commit);
    let step = job.next();
    for (; !step.done; step = job.next()) yield { label: 'Replaying history', done, total: past.length };
    violationsIn.set(commit, step.value.violations);
  }
  return checks.map((check) => {
    const blocked = [...violationsIn].flatMap(([{ hash, subject }, violations]) => {
      const paths = [
        ...new Set(violations.filter((each) => each.check === check).map(({ path }) => path ?? '')),
      ];
      return paths.length > 0 ? { hash, subject, paths } : [];
    });
    const history = typeof commits === 'string' ? commits : { commits: past.length, blocked };
    return { today: shareOf(check, all, files.paths), history };
  });
}

/** Where today's files break the check, whether or not that counts. */
export const hitsOf = ({ today }: Trial): Violation[] => [...today.violations, ...today.old];

function trialHeadlines({ today, history }: Trial): [today: string, history: string] {
  const hit = new Set(today.violations.map(({ path }) => path)).size;
  const old = today.old.length > 0 ? `; ${plural(today.old.length, 'old one')} may stay` : '';
  const waived = today.waived.length > 0 ? `; ${count(today.waived.length)} waived` : '';
  const skipped =
    today.skipped.length > 0
      ? `; ${count(today.skipped.length)} not searched, such as ${today.skipped[0]?.path} (${today.skipped[0]?.reason})`
      : '';
  return [
    today.files === 0
      ? 'Today: no file is in its scope'
      : `Today: ${hit === 0 ? 'no hit in' : `${plural(today.violations.length, 'hit')} in ${count(hit)} of`} ${plural(today.files, 'file')}${old}${waived}${skipped}`,
    typeof history === 'string'
      ? `No history: ${history}`
      : history.commits === 1
        ? `Would ${history.blocked.length > 0 ? '' : 'not '}have blocked the last commit`
        : `Would have blocked ${history.blocked.length > 0 ? count(history.blocked.length) : 'none'} of the last ${count(history.commits)} commits`,
  ];
}

/** Formats a trial as two headlines, each with up to `max` indented cases. */
export function trialLines(check: Check, trial: Trial, max: number): string[] {
  if (isForAgentsOnly(check)) return [];
  const { history } = trial;
  const some = <T>(cases: readonly T[], describe: (each: T) => string) =>
    max > 0 ? indented(firstFew(cases, max, describe)) : [];
  const [first, second] = trialHeadlines(trial);
  return [
    first,
    ...some(
      hitsOf(trial),
      (violation) => `${violationLocation(violation)}  ${violation.text || violation.message}`,
    ),
    second,
    ...some(
      typeof history === 'string' ? [] : history.blocked,
      ({ hash, subject, paths }) =>
        `${hash.slice(0, 7)} ${subject} (${paths[0]}${paths.length > 1 ? ` and ${count(paths.length - 1)} more` : ''})`,
    ),
  ];
}

/** Warns that newly activated checks already fail on existing files. */
export function existingHitWarnings(today: Enforcement, checks: number): string[] {
  const paths = [...new Set(today.violations.map(({ path }) => path))];
  const files = paths.length > 1 ? `${paths[0]} and ${count(paths.length - 1)} more` : paths[0];
  const suggestsAddedOnly = today.violations.some(
    ({ check: { detector } }) => detectorKindOf(detector)?.inText && !detector?.added_only,
  );
  if (!files) return [];
  return [
    `${checks === 1 ? 'It fails' : 'They fail'} on ${files} today (${plural(today.violations.length, 'hit')}), so the next commit there is blocked until that is fixed.${suggestsAddedOnly ? ' "Added lines only" (--added-only) lets old code be.' : ''}`,
  ];
}

/** Warns if a valid check's scope or companion matches none of the project's files, `paths`. */
export function noMatchWarnings(check: Check, paths: readonly string[]): string[] {
  const { pattern = '', companion = '' } = check.detector ?? {};
  const kind = detectorKindOf(check.detector);
  if (!kind || kind.isForShell || runsAlways(check) || paths.length === 0) return [];
  const inScope = paths.filter(scopeTest(check)).filter(kind.inPath ? globTest(pattern) : () => true);
  const lacksCompanion =
    kind.isStrict &&
    companion !== '' &&
    !companion.includes('{') &&
    !paths.includes(companion) &&
    !paths.some(globTest(companion));
  return [
    ...(inScope.length === 0 ? ['No file is in its scope today.'] : []),
    ...(lacksCompanion ? [`No file is its companion \`${companion}\`. Give the path from the root.`] : []),
  ];
}

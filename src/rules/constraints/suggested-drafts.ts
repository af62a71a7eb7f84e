// The drafts that the rules suggest. They are worked out anew each time, and only a decision on one is stored.

import { shortHash } from '../../lib/base/hash.ts';
import { memoizeWithArgs } from '../../lib/base/memo.ts';
import type { Check } from '../../model/constraints/check.ts';
import { isRule, isSkill, type Lesson } from '../../model/lessons/lesson.ts';
import type { Actor, Step } from '../../model/plan/plan.ts';
import { markSteps, signatureOf } from '../../snapshot/marks.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import { ownAlertsOf } from '../alerts/alerts.ts';
import { forbiddenAmong, judgedRunsIn, patternsIn } from '../detectors/command-patterns.ts';
import { detectorKindOf } from '../detectors/detector-kinds.ts';
import { hasMatch } from '../detectors/patterns.ts';
import { hitsOf, type Trial } from '../detectors/trial.ts';
import { wordedForm } from './advice.ts';
import { type CheckForm, checkOf, formFaults, LINES, STAGES } from './form.ts';
import { hasCode } from './rule-scope.ts';
import { constraintsFrom } from './sources.ts';
import { suggestionIn } from './suggestion.ts';

/** A check that a rule's words give, before it is tried on the repository. */
export interface Candidate {
  source: Lesson;
  form: CheckForm;
  check: Check;
  isWellKnown: boolean;
}

export interface SuggestedDraft extends Candidate {
  kind: 'draft';
  id: string;
  title: string;
  trial: Trial;
}

const candidateOf = memoizeWithArgs((source: Lesson, files: readonly string[]): Candidate | null => {
  const found = suggestionIn(source, files);
  if (!found?.isCertain || ownAlertsOf(source).length > 0) return null;
  // Old code must not count against a draft while it is tried.
  const form = { ...wordedForm(source, found), lines: LINES.added };
  return formFaults(form).length > 0
    ? null
    : { source, form, check: checkOf(form), isWellKnown: found.isWellKnown === true };
});

const VENDORED = /(?:^|\/)(?:vendor|third.party|node_modules|fixtures?|testdata)\//;

/** A person wrote the team's rules on purpose, or has kept the lesson. */
const isAuthoritative = (lesson: Lesson): boolean =>
  lesson.scope === 'team' &&
  !VENDORED.test(lesson.path) &&
  (isRule(lesson) || (!isSkill(lesson) && lesson.review === 'kept'));

export const candidatesIn = memoizeWithArgs(
  (lessons: Snapshot['lessons'], files: readonly string[]): Candidate[] =>
    lessons.filter(isAuthoritative).flatMap((lesson) => candidateOf(lesson, files) ?? []),
);

/** By what it looks for, so that it stays dismissed when its rule is reworded, moved or mirrored. */
const dismissalKeyOf = ({ detector }: Check): string =>
  `draft-${shortHash(JSON.stringify([detector?.kind, detector?.pattern]), 10)}`;

export const dismissalSteps = (snapshot: Snapshot, { check }: Candidate, actor: Actor): Step[] =>
  markSteps(snapshot, 'suggestions', dismissalKeyOf(check), { verdict: 'dismissed', ...signatureOf(actor) });

/** Whether `other` stops all that `check` would. */
function covers({ detector: other, appliesTo }: Check, check: Check): boolean {
  const { detector } = check;
  if (!other || !detector || other.kind !== detector.kind) return false;
  if (detectorKindOf(other)?.isForShell)
    return patternsIn(detector.pattern).every((line) => forbiddenAmong(judgedRunsIn(line), other));
  const [globs = [], ours] = [appliesTo?.path_globs, check.appliesTo?.path_globs];
  const isWider =
    other.in_code && !other.regex && patternsIn(detector.pattern).every((name) => hasMatch(name, other));
  return (
    (isWider || other.pattern === detector.pattern) && (globs.length === 0 || globs.join() === ours?.join())
  );
}

/** Those that nobody has drafted or dismissed. Of several that stop the same, the first. */
export function undecided<T extends Candidate>(snapshot: Snapshot, candidates: readonly T[]): T[] {
  const open = candidates.filter(
    ({ source, check }) =>
      constraintsFrom(snapshot, source).length === 0 &&
      !Object.hasOwn(snapshot.marks.suggestions, dismissalKeyOf(check)) &&
      !snapshot.constraints.some((other) => covers(other, check)),
  );
  return open.filter(
    ({ check }, at) =>
      !open.some((other, index) => covers(other.check, check) && (index < at || !covers(check, other.check))),
  );
}

const blockedIn = ({ history }: Trial): number => (typeof history === 'string' ? 0 : history.blocked.length);

/** Narrows a form so that it would not have stood in the way of ordinary work. */
function fittedTo(form: CheckForm, trial: Trial): CheckForm {
  const isNeeded = hitsOf(trial).length + blockedIn(trial) > 0;
  if (form.kind === 'protect') return isNeeded ? { ...form, companion: '', stages: STAGES.edits } : form;
  return { ...form, lines: isNeeded ? LINES.added : LINES.all };
}

/** With more, the team does not take the rule as the check does. */
const [MAX_HIT_FILES, MAX_BLOCKED_SHARE, FEW_COMMITS] = [3, 0.1, 3];

function isBorneOut(
  { source, form, isWellKnown }: Candidate,
  trial: Trial,
  files: readonly string[],
): boolean {
  if (form.kind !== 'forbid') return true;
  if (trial.today.files === 0 && hasCode(files)) return false;
  // A rule may be newer than the code, but a lesson claims to have been learned from it.
  if (!isRule(source)) return hitsOf(trial).length + blockedIn(trial) === 0;
  const commits = typeof trial.history === 'string' ? 0 : trial.history.commits;
  return (
    (isWellKnown || new Set(hitsOf(trial).map(({ path }) => path)).size <= MAX_HIT_FILES) &&
    blockedIn(trial) <= Math.max(FEW_COMMITS, commits * MAX_BLOCKED_SHARE)
  );
}

/** Null if the repository's own code speaks against the candidate. */
export function suggestedDraftOf(
  candidate: Candidate,
  trial: Trial,
  files: readonly string[],
): SuggestedDraft | null {
  if (!isBorneOut(candidate, trial, files)) return null;
  const form = fittedTo(candidate.form, trial);
  return {
    ...candidate,
    kind: 'draft',
    id: candidate.source.id,
    title: form.title,
    form,
    check: checkOf(form),
    trial,
  };
}

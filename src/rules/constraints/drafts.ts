// Drafts a constraint from a lesson, with the mechanical finding that `ao` expects behind it.

import { Refusal } from '../../lib/base/errors.ts';
import { shortHash } from '../../lib/base/hash.ts';
import { SCHEMA_VERSION } from '../../lib/base/limits.ts';
import { memoize } from '../../lib/base/memo.ts';
import { formatDay, formatSecond } from '../../lib/base/time.ts';
import { utf8 } from '../../lib/formats/encoding.ts';
import { withFrontMatter } from '../../lib/markdown/front-matter.ts';
import { withoutLeadingHeading } from '../../lib/markdown/title.ts';
import { excerpt, orList, quote, score } from '../../lib/text/words.ts';
import { type Check, parseCheck } from '../../model/constraints/check.ts';
import { type Constraint, parseConstraint } from '../../model/constraints/constraint.ts';
import { detailsOf, tagsOf } from '../../model/lessons/entry-details.ts';
import { essenceOf } from '../../model/lessons/essence.ts';
import type { Lesson } from '../../model/lessons/lesson.ts';
import { CONSTRAINT_INDEX, companionPath, findingPath, slug } from '../../model/paths.ts';
import type { Actor, Plan, Step, Subject } from '../../model/plan/plan.ts';
import { fileStep, normalizeSteps } from '../../model/plan/plan.ts';
import type { ConstraintStatus } from '../../model/vocabulary.ts';
import type { Knowledge, Snapshot } from '../../snapshot/snapshot.ts';
import { hasUnclearedSecret, ownAlertsOf } from '../alerts/alerts.ts';
import { PLACEHOLDER } from '../detectors/detector.ts';
import { storedUseOf } from '../usage/use.ts';
import { excludeRuleFiles, relevantPart, suggestForm } from './advice.ts';
import { refreshCompanion, writeCompanion } from './companion.ts';
import { BLANK_FORM, type CheckForm, checkOf, formFaults } from './form.ts';
import { findingFieldStep, indexStep } from './lifecycle.ts';
import { constraintsFrom, findingNamed, findingOf } from './sources.ts';

const RULE_TAGS = ['constraint', 'anti-pattern'];

const isTaggedAsRule = memoize((item: Knowledge): boolean =>
  (item.kind === 'lesson' ? item.fields.tags : tagsOf(detailsOf(item))).some((tag) =>
    RULE_TAGS.includes(tag.toLowerCase()),
  ),
);

/** Returns the criteria that an item still has to meet before `curate` drafts a constraint from it. */
function unmetCriteria(item: Knowledge, { config }: Snapshot): string[] {
  const { maturity, utility: stored, events } = storedUseOf(item);
  const utility = stored ?? config.promotion.initial_utility;
  const { high_utility: enough, candidate_events: needed } = config.feedback;
  const hasPassed = item.kind === 'entry' ? item.testsPassed : item.fields.verification?.tests_passed;
  return [
    item.kind === 'entry' && 'promotion',
    maturity !== 'established' && 'more helpful feedback',
    utility < enough && `utility ${score(enough)} (now ${score(utility)})`,
    events < needed && `${needed} feedback events (now ${events})`,
    item.tier !== 'gold' && `gold (now ${item.tier})`,
    hasPassed !== true && 'passed tests',
    !isTaggedAsRule(item) && `the tag ${orList(RULE_TAGS)}`,
  ].filter((lack) => lack !== false);
}

/** Whether to suggest a draft: the entry is tagged as a rule, is actionable and has no constraint. */
export const isOffered = (item: Knowledge, snapshot: Snapshot): boolean =>
  item.kind === 'entry' &&
  item.status !== 'rejected' &&
  isTaggedAsRule(item) &&
  ((item.estimate ?? detailsOf(item).scoring_result?.rubric)?.actionability ?? 0) >=
    snapshot.config.constraints.offer_actionability &&
  constraintsFrom(snapshot, item).length === 0;

export function describeDrafting(item: Knowledge, snapshot: Snapshot): string | null {
  const existing = constraintsFrom(snapshot, item);
  if (existing.length > 0) return existing.map(({ id, status }) => `${id} (${status})`).join(', ');
  if (item.status === 'rejected') return null;
  const lacking = unmetCriteria(item, snapshot);
  if (lacking.length === 0) return 'the next tidy-up drafts a constraint from it';
  return `${isOffered(item, snapshot) ? 'reads like a rule: ' : ''}C drafts a constraint from it.\nBefore a tidy-up does so by itself, it needs ${lacking.join(', ')}`;
}

export function whyIndexReadOnly({ constraints, faults }: Snapshot): string | null {
  if (constraints.some(({ newerVersion }) => newerVersion !== null))
    return `${CONSTRAINT_INDEX} is of a newer format. Upgrade assay.`;
  const [fault] = constraints.length === 0 ? (faults.get(CONSTRAINT_INDEX) ?? []) : [];
  return fault ? `${CONSTRAINT_INDEX} ${fault}` : null;
}

/** Hashes a check, to detect manual edits to the index. */
export const checkHashOf = ({ detector, appliesTo }: Check): string =>
  shortHash(JSON.stringify([detector, appliesTo]), 12);

export const checkFields = (check: Check) => ({
  applies_to: check.record.applies_to ?? { scope: 'files' },
  detector: check.record.detector,
});

/** Returns the steps that add a draft to the index and write its companion script. */
export function newConstraintSteps(
  snapshot: Snapshot,
  { id, title, source }: Subject & { source: string },
  given: Check,
  now: number,
  status: ConstraintStatus = 'draft',
): Step[] {
  const fields = checkFields(given);
  const record = {
    id,
    finding_id: id,
    title,
    status,
    source: findingPath(id),
    source_artifact: findingPath(id),
    source_type: 'finding',
    compiler_targets: ['constraint'],
    detectability: 'mechanical',
    file: companionPath(id),
    review_file: companionPath(id),
    compiled_at: formatSecond(now),
    ...fields,
    compiled_hash: checkHashOf(parseCheck(fields)),
  };
  return [
    indexStep(id, null, record),
    ...writeCompanion(snapshot, parseConstraint(record) as Constraint, source),
  ];
}

function draftIdOf(snapshot: Snapshot, item: Knowledge, title: string): string {
  const words =
    slug(title.toLowerCase()).replace(/-+/g, '-').split('-').slice(0, 5).join('-').slice(0, 40) || 'check';
  const isTaken = (id: string) =>
    findingNamed(snapshot, id) ||
    snapshot.faults.has(findingPath(id)) ||
    snapshot.constraints.some((each) => each.id === id);
  let id = `${words}-${shortHash(item.id, 4)}`;
  while (isTaken(id)) id = `${words}-${shortHash(id, 4)}`;
  return id;
}

export function whyNoDraft(snapshot: Snapshot, item: Knowledge): string | null {
  if (item.scope === 'personal')
    return `${quote(item.title)} is personal, and constraints are shared. ${item.kind === 'entry' ? 'Approve it' : 'Copy it into the pool'} first.`;
  if (hasUnclearedSecret(snapshot, item))
    return `${item.id} holds a secret, which a constraint would repeat. Take it out with \`assay redact\` first.`;
  return item.status === 'rejected'
    ? `${quote(item.title)} is rejected. Restore it first.`
    : whyIndexReadOnly(snapshot);
}

function assertValidForm(form: CheckForm): void {
  const faults = formFaults(form);
  if (faults.length > 0) throw new Refusal(`The constraint was not saved: ${faults.join('; ')}.`);
}

/** Plans a draft from the form, else from the lesson's wording, else a placeholder that cannot be activated. */
export function planDraft(
  snapshot: Snapshot,
  item: Knowledge,
  given: CheckForm | null,
  actor: Actor,
  status: ConstraintStatus = 'draft',
): Plan {
  const reason = whyNoDraft(snapshot, item);
  if (reason) throw new Refusal(reason);
  if (given) assertValidForm(given);
  const suggested = given ?? excludeRuleFiles(suggestForm(item), item, snapshot);
  const form: CheckForm =
    formFaults(suggested).length === 0
      ? suggested
      : { ...BLANK_FORM, title: suggested.title, pattern: PLACEHOLDER };
  const check = checkOf(form);
  const title = form.title.trim();
  const id = draftIdOf(snapshot, item, title);
  const why = excerpt(withoutLeadingHeading(essenceOf(relevantPart(item, form).body)) || item.title, 600);
  const fields = {
    id,
    type: 'finding',
    version: 1,
    schema_version: SCHEMA_VERSION,
    date: formatDay(actor.now),
    source_artifact: item.path,
    source_lesson: item.id,
    title,
    pattern: why,
    detectability: 'mechanical',
    status,
    compiler_targets: ['constraint'],
    compiler: checkFields(check),
  };
  return {
    role: 'decision',
    action: 'draft',
    isChosen: true,
    summary: `Drafted ${quote(title)} as ${id}${form.pattern === PLACEHOLDER ? ', with no detector yet' : ''}`,
    subjects: [{ id, title }],
    steps: normalizeSteps([
      fileStep(findingPath(id), null, utf8(withFrontMatter(fields, `# Finding: ${title}\n\n${why}\n`))),
      ...newConstraintSteps(snapshot, { id, title, source: item.path }, check, actor.now, status),
    ]),
  };
}

export function whyNoCheckEdit(snapshot: Snapshot, { title, status }: Constraint): string | null {
  return status === 'active'
    ? `${quote(title)} is active. Return it to draft first (r, or \`assay constraint restore\`), so that the new check is tried before it blocks anyone.`
    : whyIndexReadOnly(snapshot);
}

/** Writes a form to the index, and to the finding and the companion that repeat it. */
export function checkEditSteps(snapshot: Snapshot, constraint: Constraint, form: CheckForm): Step[] {
  const { id, record } = constraint;
  const [check, title] = [checkOf(form), form.title.trim()];
  const finding = findingOf(snapshot, constraint);
  const upstream =
    finding?.fields.detectability === 'mechanical'
      ? [
          findingFieldStep(finding, 'compiler', { ...finding.fields.compiler, ...checkFields(check) }),
          ...(title === constraint.title ? [] : [findingFieldStep(finding, 'title', title)]),
        ]
      : [];
  return [
    indexStep(id, record, { ...record, title, ...checkFields(check), compiled_hash: checkHashOf(check) }),
    ...upstream,
    ...refreshCompanion(snapshot, { ...constraint, ...check, title }),
  ];
}

export function planCheckEdit(snapshot: Snapshot, constraint: Constraint, form: CheckForm): Plan {
  const reason = whyNoCheckEdit(snapshot, constraint);
  if (reason) throw new Refusal(reason);
  assertValidForm(form);
  const title = form.title.trim();
  return {
    role: 'decision',
    action: 'edit',
    isChosen: true,
    summary: `Edited ${quote(title)}`,
    subjects: [{ id: constraint.id, title }],
    steps: normalizeSteps(checkEditSteps(snapshot, constraint, form)),
  };
}

/** Returns the lessons that meet every criterion and have no constraint, not even a retired one. */
export const draftable = (snapshot: Snapshot, lessons: readonly Lesson[]): Lesson[] =>
  whyIndexReadOnly(snapshot)
    ? []
    : lessons.filter(
        (lesson) =>
          lesson.fields.maturity === 'established' &&
          unmetCriteria(lesson, snapshot).length === 0 &&
          constraintsFrom(snapshot, lesson).length === 0 &&
          ownAlertsOf(lesson).length === 0,
      );

import { Option } from 'commander';
import { Refusal } from '../../lib/base/errors.ts';
import { visible } from '../../lib/text/safe-text.ts';
import type { Constraint } from '../../model/constraints/constraint.ts';
import { isRule } from '../../model/lessons/lesson.ts';
import { draftConstraint, editConstraint, overdueConstraints } from '../../operations/constraints/drafts.ts';
import { fittedFormFor, suggestedFormFor } from '../../operations/constraints/suggestions.ts';
import { findItems } from '../../operations/review/item-lookup.ts';
import { excludeRuleFiles, wordingFor } from '../../rules/constraints/advice.ts';
import {
  BLANK_FORM,
  type CheckForm,
  fieldsOf,
  formOf,
  LINES,
  PARTS,
  STAGES,
  SYNTAX,
  withFields,
} from '../../rules/constraints/form.ts';
import { describeDetector, describeScope, detectorFaults } from '../../rules/detectors/detector.ts';
import { commandRunBy, DETECTOR_KINDS, type DetectorKind } from '../../rules/detectors/detector-kinds.ts';
import type { Knowledge } from '../../snapshot/snapshot.ts';
import { decideOn } from '../review/decisions.ts';
import { commitAndReport } from '../shared/changes.ts';
import { withProgress } from '../shared/interaction.ts';
import type { Invocation } from '../shared/invocation.ts';
import { itemReport } from '../shared/listing.ts';
import type { Report } from '../shared/output.ts';

interface CheckOptions {
  glob?: string[];
  exclude?: string[];
  language?: string[];
  issueType?: string[];
  regex?: boolean;
  addedOnly?: boolean;
  inCode?: boolean;
  editsOnly?: boolean;
  /** The title, the message, and the options of the detector kinds. */
  [name: string]: string | string[] | boolean | undefined;
}

/** Converts command-line options to form fields. */
function formFieldsFrom(options: CheckOptions): Partial<CheckForm> {
  const { glob, exclude, language, issueType, regex, addedOnly, inCode, editsOnly, ...others } = options;
  const valueFor = ({ name }: DetectorKind) => others[new Option(`--${name}`).attributeName()];
  const kind = DETECTOR_KINDS.find((each) => valueFor(each) !== undefined);
  const fields = Object.entries({
    ...others,
    ...(kind && { kind: kind.name, [kind.fields[0].key]: valueFor(kind) }),
    ...(regex !== undefined && { syntax: regex ? SYNTAX.regex : SYNTAX.exact }),
    ...(addedOnly !== undefined && { lines: addedOnly ? LINES.added : LINES.all }),
    ...(inCode !== undefined && { parts: inCode ? PARTS.code : PARTS.all }),
    ...(editsOnly !== undefined && { stages: editsOnly ? STAGES.edits : STAGES.all }),
    globs: glob?.join(','),
    exclude: exclude?.join(','),
    languages: language?.join(','),
    issueTypes: issueType?.join(','),
  });
  return Object.fromEntries(fields.filter(([key, value]) => key in BLANK_FORM && value !== undefined));
}

const OPTION_HINTS: Partial<Record<string, string>> = {
  syntax: '--regex goes with --forbid or --require',
  lines: '--added-only goes with --forbid or --require',
  parts: '--in-code goes with --forbid',
  stages: '--edits-only goes with --protect',
  allow: '--allow goes with --forbid-command',
  companion: '--companion goes with --pair or --protect',
};

function fillForm(form: CheckForm, given: Partial<CheckForm>): CheckForm {
  const filled = withFields(form, given);
  const stray = Object.keys(given).find((name) => !fieldsOf(filled).some(({ key }) => key === name));
  if (stray)
    throw new Refusal(
      `${OPTION_HINTS[stray] ?? 'A scope goes with a check of files'}, and this check is of the kind "${filled.kind}". Leave it out.`,
    );
  return filled;
}

/** Merges the options into the suggested form. If they set a detector, only the suggested paths are kept. */
function formFrom(caller: Invocation, item: Knowledge, given: Partial<CheckForm>): CheckForm {
  const suggested = suggestedFormFor(caller, item);
  const { globs, exclude } = given.kind === 'command' ? BLANK_FORM : suggested;
  const form = fillForm(given.kind ? { ...BLANK_FORM, globs, exclude } : suggested, given);
  return { ...form, ...wordingFor(item, form), ...given };
}

/** Commits the change, then reports the saved check and the next step. */
async function saveAndReport(
  invocation: Invocation,
  { made, ...change }: ReturnType<typeof draftConstraint>,
): Promise<Report> {
  const report = await commitAndReport(invocation, change);
  if (!made) return report;
  const next =
    detectorFaults(made).length > 0
      ? `Give it one: assay constraint edit ${made.id} --forbid TEXT --glob GLOB`
      : `${describeDetector(made.detector)} ${describeScope(made)}\nTry it: assay constraint test ${made.id}`;
  return { ...report, text: () => [...report.text(), visible(next)] };
}

export async function draft(invocation: Invocation, name: string, options: CheckOptions): Promise<Report> {
  const [item] = (await findItems(invocation, 'library', [name])) as [Knowledge];
  const given = formFieldsFrom(options);
  const snapshot = isRule(item) ? await invocation.read('library') : invocation.snapshot;
  const form =
    Object.keys(given).length > 0
      ? excludeRuleFiles(formFrom(invocation, item, given), item, snapshot)
      : await withProgress((progress) => fittedFormFor(invocation, item, progress));
  return saveAndReport(invocation, draftConstraint(invocation, item, form));
}

export async function editCheck(
  invocation: Invocation,
  name: string,
  options: CheckOptions,
): Promise<Report> {
  const [constraint] = (await findItems(invocation, 'constraint', [name])) as [Constraint];
  const given = formFieldsFrom(options);
  if (Object.keys(given).length === 0)
    throw new Refusal('Say what to change, such as --forbid TEXT or --glob GLOB. --help lists the options.');
  // A text search's scope does not carry over to a command.
  const isNewCommand = given.kind === 'command' && !commandRunBy(constraint);
  const form = { ...formOf(constraint), ...(isNewCommand && { globs: '', languages: '', exclude: '' }) };
  return saveAndReport(invocation, editConstraint(invocation, constraint, fillForm(form, given)));
}

export async function review(invocation: Invocation, names: string[]): Promise<Report> {
  if (names.length > 0) return decideOn('constraint', 'keep')(invocation, names);
  const { config } = await invocation.read('constraints');
  const whenEmpty = `No constraint has gone ${config.constraints.review_days} days without a review.`;
  return itemReport(invocation, overdueConstraints(invocation), {}, whenEmpty);
}

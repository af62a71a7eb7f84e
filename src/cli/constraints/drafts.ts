import { Refusal } from '../../lib/base/errors.ts';
import { visible } from '../../lib/text/safe-text.ts';
import type { Constraint } from '../../model/constraints/constraint.ts';
import { draftConstraint, editConstraint, overdueConstraints } from '../../operations/constraints/drafts.ts';
import { findItems } from '../../operations/review/item-lookup.ts';
import {
  describeDetector,
  describeScope,
  detectorFaults,
  globCautions,
} from '../../rules/constraints/detector.ts';
import { DETECTOR_KINDS } from '../../rules/constraints/detector-kinds.ts';
import { BLANK_FORM, type CheckForm, formOf } from '../../rules/constraints/form.ts';
import { suggestForm } from '../../rules/constraints/suggestion.ts';
import type { Knowledge } from '../../snapshot/snapshot.ts';
import { decideOn } from '../review/decisions.ts';
import { carryOut } from '../shared/changes.ts';
import type { Invocation } from '../shared/invocation.ts';
import { listing } from '../shared/listing.ts';
import type { Report } from '../shared/output.ts';

interface CheckOptions {
  glob?: string[];
  language?: string[];
  issueType?: string[];
  /** The title, the message, and the options of the detector kinds. */
  [name: string]: string | string[] | undefined;
}

/** The fields of the form that the options fill in. */
function fieldsGiven({ glob, language, issueType, ...others }: CheckOptions): Partial<CheckForm> {
  const kind = DETECTOR_KINDS.find(({ name }) => others[name] !== undefined);
  const given = Object.entries({
    ...others,
    ...(kind && { kind: kind.name, [kind.fields[0].key]: others[kind.name] }),
    globs: glob?.join(','),
    languages: language?.join(','),
    issueTypes: issueType?.join(','),
  });
  return Object.fromEntries(given.filter(([key, value]) => key in BLANK_FORM && value !== undefined));
}

function filledIn(form: CheckForm, options: CheckOptions): CheckForm | null {
  const given = fieldsGiven(options);
  return Object.keys(given).length > 0 ? { ...form, ...given } : null;
}

export async function draft(invocation: Invocation, name: string, options: CheckOptions): Promise<Report> {
  const [item] = (await findItems(invocation, 'library', [name])) as [Knowledge];
  const change = draftConstraint(invocation, item, filledIn(suggestForm(item), options));
  const report = await carryOut(invocation, change);
  const made = invocation.snapshot.constraints.find(({ id }) => id === change.plan.subjects[0]?.id);
  if (!made) return report;
  const next =
    detectorFaults(made).length > 0
      ? `Give it one: assay constraint edit ${made.id} --forbid TEXT --glob GLOB`
      : `${describeDetector(made.detector)} ${describeScope(made)}\nTry it: assay constraint test ${made.id}`;
  return { ...report, text: () => [...report.text(), visible(next)], warnings: globCautions(made) };
}

export async function editCheck(
  invocation: Invocation,
  name: string,
  options: CheckOptions,
): Promise<Report> {
  const [constraint] = (await findItems(invocation, 'constraint', [name])) as [Constraint];
  const form = filledIn(formOf(constraint), options);
  if (!form)
    throw new Refusal('Say what to change, such as --forbid TEXT or --glob GLOB. --help lists the options.');
  return carryOut(invocation, editConstraint(invocation, constraint, form));
}

export async function review(invocation: Invocation, names: string[]): Promise<Report> {
  if (names.length > 0) return decideOn('constraint', 'keep')(invocation, names);
  const { config } = await invocation.read('constraints');
  return listing(
    invocation,
    overdueConstraints(invocation),
    {},
    `No constraint has gone ${config.constraints.review_days} days without a review.`,
  );
}

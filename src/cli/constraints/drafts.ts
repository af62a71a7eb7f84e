import { Refusal } from '../../lib/base/errors.ts';
import { visible } from '../../lib/text/safe-text.ts';
import type { Constraint } from '../../model/constraints/constraint.ts';
import { activationWarnings } from '../../operations/constraints/activation.ts';
import {
  describeDetector,
  describeScope,
  detectorFaults,
  globCautions,
} from '../../rules/constraints/detector.ts';
import { DETECTOR_KINDS } from '../../rules/constraints/detector-kinds.ts';
import { planCheckEdit, planDraft } from '../../rules/constraints/drafts.ts';
import { BLANK_FORM, type CheckForm, formOf } from '../../rules/constraints/form.ts';
import { describeDisplaced, displacedBy, overdueBy } from '../../rules/constraints/lifecycle.ts';
import { suggestForm } from '../../rules/constraints/suggestion.ts';
import { planDecision } from '../../rules/review/decision.ts';
import { SORTS } from '../../rules/review/priority.ts';
import type { Knowledge } from '../../snapshot/snapshot.ts';
import { runJob } from '../../workspace/system/slices.ts';
import { carryOut, confirm, type Invocation } from '../shared/invocation.ts';
import { findItems } from '../shared/item-lookup.ts';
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
  const { workspace, actor } = invocation;
  const [item] = (await findItems(invocation, 'library', [name])) as [Knowledge];
  const plan = planDraft(workspace.snapshot, item, filledIn(suggestForm(item), options), actor);
  const report = await carryOut(invocation, plan);
  const made = workspace.snapshot.constraints.find(({ id }) => id === plan.subjects[0]?.id);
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
  return carryOut(invocation, planCheckEdit(invocation.workspace.snapshot, constraint, form));
}

export async function activate(invocation: Invocation, names: string[]): Promise<Report> {
  const { workspace, actor } = invocation;
  const items = await findItems(invocation, 'constraint', names);
  // Which one gives way depends on the utility of the lessons behind them.
  if (displacedBy(workspace.snapshot, items.length).length > 0) await workspace.load(['pool', 'library']);
  const { snapshot } = workspace;
  const plan = planDecision(snapshot, { verb: 'activate' }, items, actor);
  const displaced = displacedBy(snapshot, items.length).map((constraint) =>
    describeDisplaced(snapshot, constraint),
  );
  if (displaced.length > 0) await confirm(invocation, displaced.join('\n'));
  const report = await carryOut(invocation, plan);
  // Warnings go only with the plain form, and these take a search of the whole project.
  if (invocation.options.json) return report;
  const warnings = await runJob(activationWarnings(workspace.root, items as Constraint[]));
  return { ...report, warnings: [...displaced, ...warnings] };
}

export async function review(invocation: Invocation, names: string[]): Promise<Report> {
  const { workspace, actor } = invocation;
  const items = await findItems(invocation, 'constraint', names);
  const { snapshot } = workspace;
  if (items.length > 0) return carryOut(invocation, planDecision(snapshot, { verb: 'keep' }, items, actor));
  const due = snapshot.constraints
    .filter((constraint) => overdueBy(snapshot, constraint, actor.now) !== null)
    .sort(SORTS.oldest.compare);
  return listing(
    invocation,
    due,
    {},
    `No constraint has gone ${snapshot.config.constraints.review_days} days without a review.`,
  );
}

// Approving, rejecting, keeping and the other verbs, for one item or many.

import { Refusal } from '../../lib/base/errors.ts';
import { capitalize, excerpt, firstFew, indented, plural } from '../../lib/text/words.ts';
import type { Constraint } from '../../model/constraints/constraint.ts';
import type { Intent, Verb } from '../../model/lessons/intent.ts';
import { placeOf } from '../../model/lessons/lesson.ts';
import type { Plan } from '../../model/plan/plan.ts';
import { type Alert, describeAlert, hasSecret, needsVouching } from '../../rules/alerts/alerts.ts';
import { displacedBy } from '../../rules/constraints/lifecycle.ts';
import { assertMayDo, flaggedRefusal } from '../../rules/review/authority.ts';
import { planDecision, whyNot } from '../../rules/review/decision.ts';
import { leadInsLeavingWith, tiedTo } from '../../rules/review/lead-ins.ts';
import {
  type DecisionScope,
  type DecisionTargets,
  decisionScopeOf,
  mayOverruleFlags,
} from '../../rules/review/reach.ts';
import { combinePlans, planSuperseding } from '../../rules/review/supersession.ts';
import { type Item, isKnowledge } from '../../snapshot/snapshot.ts';
import type { Caller } from '../caller.ts';
import { type Change, changeOf } from '../change.ts';
import { activationOf } from '../constraints/activation.ts';
import { askAlways, askInApp, type Question } from '../questions.ts';
import { dependantWarnings, withFilesHash } from '../skills/folders.ts';

/** Finds the items that the verb affects. Flagged items are left out of bulk decisions. */
export async function findDecisionScope(
  caller: Caller,
  verb: Verb,
  targets: DecisionTargets,
): Promise<DecisionScope> {
  const { via, now } = caller.actor;
  assertMayDo(verb, caller.actor, caller.snapshot.config);
  // A keep records which rejections it overrules.
  if (verb === 'keep') await caller.read('rejected');
  const vouches = targets.items.some(
    (item) => needsVouching(verb, item) && !whyNot(caller.snapshot, verb, item, via),
  );
  const analysis = vouches
    ? await (mayOverruleFlags(verb, targets, caller.actor) ? caller.analysisForQuestion() : caller.analyze())
    : null;
  const count = targets.items.length;
  // Which constraint is displaced depends on the utility of the source lessons.
  if (verb === 'activate' && displacedBy(caller.snapshot, count).length > 0)
    await caller.read('pool', 'library');
  const items =
    verb === 'keep' ? targets.items.map((item) => withFilesHash(caller.workspace.root, item)) : targets.items;
  return decisionScopeOf(
    verb,
    { ...targets, items },
    { snapshot: caller.snapshot, analysis, now },
    caller.actor,
  );
}

const flagRefusal = (verb: Verb, { id }: Item, flags: readonly Alert[]) =>
  [
    `${id} is flagged:`,
    ...flags.map(({ name, evidence }) => `  ${name}: ${evidence}`),
    `Read it, then ${verb === 'keep' ? 'keep' : 'approve'} it alone with --yes.`,
  ].join('\n');

function flagQuestions(verb: Verb, { items: [item], flags }: DecisionScope): Question[] {
  if (!item || flags.length === 0) return [];
  const lines = flags.map(describeAlert);
  const prompt = `${capitalize(verb)} it anyway?`;
  return [{ topic: 'flags', lines, prompt, refusal: flagRefusal(verb, item, flags) }];
}

const supersededCopies = ({ superseded }: DecisionScope) =>
  plural(superseded.flatMap(({ copies }) => copies).length, 'copy', 'copies');

/** Asked when the decision goes beyond the one item in view. */
function scopeQuestions(scope: DecisionScope): Question[] {
  const { isBulk, items, superseded, flagged, unfit } = scope;
  if (!isBulk && items.length === 1 && superseded.length === 0) return [];
  const lines = [
    flagged.length > 0 &&
      `${plural(flagged.length, 'flagged item')} will be left out. Decide on those alone.`,
    unfit.length > 0 && `${plural(unfit.length, 'other marked item')} will be left, as this does not apply.`,
    superseded.length > 0 && `${supersededCopies(scope)} will be rejected as superseded.`,
  ];
  return [{ topic: 'reach', lines: lines.filter((line) => line !== false), refusal: null }];
}

/** Asks before a rule's copies are affected. A script must confirm only a rejection or an edit, as the rest changes no file. */
export function copyQuestions(verb: Verb, copies: readonly Item[]): Question[] {
  const places = copies.map(
    (copy) =>
      (copy.kind === 'lesson' ? placeOf(copy) : copy.kind === 'entry' && copy.original?.path) || copy.id,
  );
  if (places.length === 0) return [];
  const lines = [
    'This goes for the same words in other files too:',
    ...indented(firstFew(places, 20, String)),
  ];
  const refusal = `${lines.join('\n')}\nAdd --yes to go ahead, or --only to leave those as they are.`;
  return [{ topic: 'copies', lines, refusal: verb === 'reject' || verb === 'edit' ? refusal : null }];
}

/** A lead-in and its list go together. A script must confirm that, unless all that goes is one introducing sentence. */
function leadInQuestions({ snapshot }: Caller, verb: Verb, { items, tied }: DecisionScope): Question[] {
  if (verb !== 'reject') return [];
  const listed = (all: readonly Item[]) => indented(firstFew(all, 10, ({ title }) => title));
  const leaving = leadInsLeavingWith(snapshot, items);
  const isLong = leaving.some(({ body }) => /[.!?。]\s+\S/.test(body));
  return [
    ...askAlways(
      'copies',
      tied.length > 0 ? ['The rules that it leads into go with it:', ...listed(tied)] : [],
    ),
    ...(isLong ? askAlways : askInApp)(
      'preview',
      leaving.flatMap(({ body }) => [
        'This leads into nothing else, so it goes too, and comes back with it:',
        `  ${excerpt(body, 300)}`,
      ]),
    ),
  ];
}

/** What is rejected as a duplicate is meant to stay in its other places. */
function withoutCopies(scope: DecisionScope, { snapshot }: Caller): DecisionScope {
  const named = scope.items.filter((item) => !scope.copies.includes(item) && !scope.tied.includes(item));
  const tied = tiedTo(snapshot, 'reject', named).filter((item) => !named.includes(item));
  return { ...scope, items: [...named, ...tied], copies: [], tied };
}

function leakWarnings(intent: Intent, { items }: DecisionScope): string[] {
  const leaked = intent.verb === 'reject' && items.find((item) => isKnowledge(item) && hasSecret(item));
  if (!leaked) return [];
  return [
    `It held a secret: rotate that, as agents and git may have it. \`assay undo\`, then \`assay redact ${leaked.id}\`, also clears your journal.`,
  ];
}

function planFor({ snapshot, actor }: Caller, intent: Intent, scope: DecisionScope): Plan {
  const plan = planDecision(snapshot, intent, scope.items, actor);
  const others = scope.superseded.map(({ kept, copies }) => planSuperseding(snapshot, kept, copies, actor));
  return others.length > 0
    ? combinePlans(plan, others, `${plan.summary}, and rejected ${supersededCopies(scope)}`)
    : plan;
}

/** Returns one change, and so one undo step, for all the items in scope. */
export function decide(caller: Caller, intent: Intent, found: DecisionScope): Change {
  const { actor } = caller;
  const isDuplicate =
    intent.verb === 'reject' && intent.reason.code === 'duplicate' && found.copies.length > 0;
  const scope = isDuplicate ? withoutCopies(found, caller) : found;
  const [flagged] = scope.flagged;
  if (flagged && scope.items.length === 0) {
    if (actor.isAgent) throw flaggedRefusal(flagged.item, flagged.flags, actor);
    throw new Refusal(
      actor.via === 'screen'
        ? 'Flagged items stay out of bulk decisions. Clear the marks with Esc, and decide on each alone.'
        : flagRefusal(intent.verb, flagged.item, flagged.flags),
    );
  }
  const plan = planFor(caller, intent, scope);
  const activation = intent.verb === 'activate' ? activationOf(caller, scope.items as Constraint[]) : null;
  const breakages = intent.verb === 'reject' ? dependantWarnings(caller.workspace.root, scope.items) : [];
  return changeOf(caller, plan, {
    actor,
    ...activation,
    warnings: [...(activation?.warnings ?? []), ...leakWarnings(intent, scope), ...breakages],
    questions: [
      ...flagQuestions(intent.verb, scope),
      ...(activation?.questions ?? []),
      ...copyQuestions(intent.verb, scope.copies),
      ...leadInQuestions(caller, intent.verb, scope),
      ...askInApp('reach', breakages),
      ...scopeQuestions(scope),
    ],
  });
}

// What a person can do with a suggestion from their conversations.

import { hostsInUse } from '../../hosts/all.ts';
import { Refusal } from '../../lib/base/errors.ts';
import { groupsOf } from '../../lib/base/groups.ts';
import { plural, quote } from '../../lib/text/words.ts';
import type { Entry } from '../../model/lessons/entry.ts';
import { normalizeSteps, type Plan, type Step, subjectOf } from '../../model/plan/plan.ts';
import { describeAlert, holdingAlertsOf } from '../../rules/alerts/alerts.ts';
import { planDraft } from '../../rules/constraints/drafts.ts';
import type { CheckForm } from '../../rules/constraints/form.ts';
import { type Suggestion, verdictSteps } from '../../rules/conversations/suggestions.ts';
import { profileOf } from '../../rules/relations/profile.ts';
import { assertMayDo } from '../../rules/review/authority.ts';
import { planFixing } from '../../rules/review/corrections.ts';
import { causesOf, entryOfText, goLiveSteps } from '../../rules/review/suggestions.ts';
import { snapshotAfter } from '../../rules/upkeep/simulation.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import { machineAt } from '../../workspace/system/machine.ts';
import type { Caller } from '../caller.ts';
import { type Change, changeOf } from '../change.ts';
import { routeTo } from '../context/routes.ts';
import type { Editable } from '../editable.ts';
import { addRule } from '../outline/new-rule.ts';
import { askAlways } from '../questions.ts';

const describe = (suggestions: readonly Suggestion[], text = suggestions[0]?.title ?? ''): string =>
  suggestions.length === 1 ? quote(text) : plural(suggestions.length, 'suggestion');

function verdictOn(
  { snapshot, actor }: Caller,
  suggestions: readonly Suggestion[],
  verdict: 'accepted' | 'dismissed',
): Step[] {
  return verdictSteps(
    snapshot,
    suggestions.flatMap(({ keys }) => keys),
    verdict,
    actor,
  );
}

const liveCopyOf = ({ lessons }: Snapshot, entry: Entry) =>
  lessons.find(
    (lesson) => lesson.aliases.includes(entry.id) || profileOf(lesson).hash === profileOf(entry).hash,
  );

/** The entries for these texts, apart from those that are live already, with the question that their alerts raise. */
function entriesFor({ snapshot, actor }: Caller, texts: readonly string[]) {
  if (texts.some((text) => text.trim() === ''))
    throw new Refusal('The text is empty, so nothing was approved.');
  const all = texts.map((text) => entryOfText(text, snapshot.config, actor.now));
  const waiting = snapshot.entries.find(({ id }) => all.some((entry) => entry.id === id));
  if (waiting)
    throw new Refusal(
      `${quote(waiting.title)} is ${waiting.status} in the pool already, as ${waiting.id}. Decide on it there, and dismiss this.`,
    );
  const entries = all.filter((entry) => !liveCopyOf(snapshot, entry));
  const flags = entries.flatMap((entry) =>
    holdingAlertsOf(entry, { snapshot, analysis: null, now: actor.now }),
  );
  return {
    entries,
    questions: askAlways('flags', flags.map(describeAlert)),
  };
}

function deliveryWarnings({ workspace, actor }: Caller): string[] {
  const machine = machineAt(workspace.root);
  const otherWay = actor.via === 'screen' ? 'Press I to write a suggestion' : 'Add --into FILE to write it';
  return hostsInUse(machine).some((host) => routeTo(host, machine).by)
    ? []
    : [
        `No agent gets the Library's lessons until you run \`assay init\`. ${otherWay} into an instruction file instead.`,
      ];
}

/** Makes each a live lesson, or corrects the rule that causes its failure. `text` is a person's own wording of one. */
export function acceptSuggestions(caller: Caller, suggestions: readonly Suggestion[], text?: string): Change {
  const { snapshot, actor } = caller;
  assertMayDo('accept', actor, snapshot.config);
  const causesIn = (suggestion: Suggestion) => (text === undefined ? causesOf(snapshot, suggestion) : []);
  const lessons = suggestions.filter((suggestion) => causesIn(suggestion).length === 0);
  const { entries, questions } = entriesFor(
    caller,
    lessons.map(({ title }) => text ?? title),
  );
  const causes = [...groupsOf(suggestions.flatMap(causesIn), ({ item }) => item)].map(([item, all]) => ({
    item,
    proofs: all.flatMap(({ proofs }) => proofs),
  }));
  const fixing = planFixing(snapshot, causes, actor);
  const plan: Plan = {
    role: 'decision',
    action: lessons.length > 0 ? 'adopt' : 'follow',
    isChosen: true,
    summary:
      lessons.length > 0
        ? `Approved ${describe(suggestions, text)}`
        : `${fixing.summary} in ${[...new Set(causes.map(({ item }) => item.path))].join(', ')}`,
    subjects: [...entries.map(subjectOf), ...fixing.subjects],
    steps: normalizeSteps([
      ...fixing.steps,
      ...entries.flatMap((entry) => goLiveSteps(snapshot, entry, actor)),
      ...verdictOn(caller, lessons, 'accepted'),
    ]),
  };
  return changeOf(caller, plan, { questions, warnings: entries.length > 0 ? deliveryWarnings(caller) : [] });
}

/** With a file, the edited text becomes a rule there, and else a lesson. */
export const editableSuggestion = (
  caller: Caller,
  suggestion: Suggestion,
  file?: string | null,
): Editable => ({
  fileName: `${suggestion.id}.md`,
  text: `${suggestion.title}\n`,
  isDraft: true,
  changeTo: (text) =>
    file
      ? instructSuggestion(caller, suggestion, file, '', text)
      : acceptSuggestions(caller, [suggestion], text),
});

/** Writes it into an instruction file, as a rule. */
export function instructSuggestion(
  caller: Caller,
  suggestion: Suggestion,
  file: string,
  heading: string,
  text = suggestion.title,
): Change {
  const change = addRule(caller, text, file, heading);
  const steps = normalizeSteps([...change.plan.steps, ...verdictOn(caller, [suggestion], 'accepted')]);
  return { ...change, isNeedless: false, plan: { ...change.plan, steps } };
}

/** Makes it a live lesson, and drafts a constraint from that, in one undo step. */
export function constrainSuggestion(caller: Caller, suggestion: Suggestion, form: CheckForm | null): Change {
  const { snapshot, actor } = caller;
  const accepted = acceptSuggestions(caller, [suggestion], suggestion.title);
  const after = snapshotAfter(snapshot, accepted.plan.steps);
  const lesson = liveCopyOf(after, entryOfText(suggestion.title, snapshot.config, actor.now));
  if (!lesson) throw new Error('An accepted suggestion is a live lesson.');
  const draft = planDraft(after, lesson, form, actor);
  const steps = normalizeSteps([...accepted.plan.steps, ...draft.steps]);
  return changeOf(
    caller,
    { ...draft, steps },
    { questions: accepted.questions.filter(({ topic }) => topic === 'flags') },
  );
}

export const dismissSuggestions = (caller: Caller, suggestions: readonly Suggestion[]): Change =>
  changeOf(caller, {
    role: 'decision',
    action: 'decline',
    // The journal, which an agent can list, gets none of its words.
    summary: `Dismissed ${plural(suggestions.length, 'suggestion')}`,
    subjects: suggestions.map(({ id, type }) => ({ id, title: `a suggested ${type}` })),
    steps: normalizeSteps(verdictOn(caller, suggestions, 'dismissed')),
  });

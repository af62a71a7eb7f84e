// From a key to a plan.

import { Refusal } from '../../lib/base/errors.ts';
import { capitalize, count, plural, quote } from '../../lib/text/words.ts';
import type { Constraint } from '../../model/constraints/constraint.ts';
import { checkIntent, type Intent, type Verb } from '../../model/lessons/intent.ts';
import { PERSON_REASONS } from '../../model/lessons/reason.ts';
import { fileStep } from '../../model/plan/plan.ts';
import { activationWarnings } from '../../operations/constraints/activation.ts';
import { describeDisplaced, displacedBy, lapsesOnRejecting } from '../../rules/constraints/lifecycle.ts';
import { flagsToConfirm, needsVouching } from '../../rules/flags/flags.ts';
import {
  editableText,
  editorFileName,
  isUnchanged,
  planDecision,
  whyNot,
} from '../../rules/review/decision.ts';
import { describeCopy, planSuperseding, together } from '../../rules/review/supersession.ts';
import type { Item, Knowledge } from '../../snapshot/snapshot.ts';
import { editText } from '../../workspace/system/editor.ts';
import { actorFor } from '../../workspace/system/environment.ts';
import { whyNoItem } from '../effects/action.ts';
import { showingProgress } from '../effects/background.ts';
import { commitPlan, withPermission } from '../effects/changes.ts';
import { moveToId } from '../lists/navigation.ts';
import {
  cursorIndex,
  foldedUnder,
  pickedItems,
  selectedItem,
  shownRows,
  targetsOf,
} from '../lists/selectors.ts';
import { lineOf } from '../state/line-editor.ts';
import { type App, addCautions, type MenuOption, notify, openDialog, type State } from '../state/state.ts';

/** Why a verb applies to none of the targets, or null when it applies to some. */
export function whyNotNow(state: State, verb: Verb): string | null {
  const targets = targetsOf(state);
  const [first] = targets;
  if (!first) return whyNoItem(state);
  if (targets.some((item) => !whyNot(state.snapshot, verb, item, 'screen'))) return null;
  return `${quote(first.title)} ${whyNot(state.snapshot, verb, first, 'screen')}`;
}

/** The items and the snapshot as they were shown at the key press, so that a later change is a conflict. */
function selectionOf(app: App, verb: Verb) {
  const state = app.ui.getState();
  const applies = (item: Item) => !whyNot(state.snapshot, verb, item, 'screen');
  const rows = targetsOf(state);
  const isBulk = state.picked.size > 0;
  const flagged = new Set(isBulk ? rows.filter((item) => flagsToConfirm(verb, item, state).length > 0) : []);
  const leaders = rows.filter((item) => applies(item) && !flagged.has(item));
  const copies = new Map(
    leaders.map((leader) => [
      leader,
      foldedUnder(state, leader.id).filter((copy) => !state.picked.has(copy.id)),
    ]),
  );
  // Saying yes to a group keeps its best. Anything else is said to all of it.
  const keepsBest = verb === 'approve' || verb === 'promote' || verb === 'keep';
  const items = keepsBest
    ? leaders
    : [...copies].flatMap(([leader, others]) => [leader, ...others.filter(applies)]);
  const title = quote(leaders[0]?.title ?? '');
  return {
    state,
    items,
    superseded: keepsBest ? [...copies].filter(([, others]) => others.length > 0) : [],
    name: isBulk
      ? plural(items.length, 'marked item')
      : items.length > 1
        ? `${count(items.length)} copies of ${title}`
        : title,
    flagged: flagged.size,
    skipped: rows.length - leaders.length - flagged.size,
  };
}

type Selection = ReturnType<typeof selectionOf>;

/** The row to go on to: the next one that is not being decided, or else the one before. */
function successorOf(state: State, items: readonly Item[]): string | undefined {
  const rows = shownRows(state);
  const decided = new Set(items.map(({ id }) => id));
  const cursor = cursorIndex(state);
  const remains = ({ id }: { id: string }) => !decided.has(id);
  return (rows.find((row, index) => index >= cursor && remains(row)) ?? rows.findLast(remains))?.id;
}

const copiesIn = (superseded: Selection['superseded']) =>
  plural(
    superseded.reduce((sum, [, copies]) => sum + copies.length, 0),
    'copy',
    'copies',
  );

/** The constraints that the decision would stop enforcing, in words. */
function lapsesOf({ state: { snapshot }, items, superseded }: Selection, verb: Verb): string[] {
  if (verb === 'activate')
    return displacedBy(snapshot, items.length).map((constraint) => describeDisplaced(snapshot, constraint));
  const rejected = verb === 'reject' ? (items as Knowledge[]) : superseded.flatMap(([, copies]) => copies);
  return lapsesOnRejecting(snapshot, rejected);
}

async function carryOut(
  app: App,
  { state, items, superseded }: Pick<Selection, 'state' | 'items' | 'superseded'>,
  intent: Intent,
): Promise<void> {
  const actor = actorFor('screen');
  const successor = successorOf(app.ui.getState(), items);
  const plan = planDecision(state.snapshot, intent, items, actor);
  const others = superseded.map(([kept, copies]) =>
    planSuperseding(state.snapshot, kept as Knowledge, copies, actor),
  );
  await commitPlan(
    app,
    others.length > 0
      ? together(plan, others, `${plan.summary}, and rejected ${copiesIn(superseded)}`)
      : plan,
    actor,
    async () => {
      app.ui.setState({ picked: new Set() });
      if (successor && intent.verb !== 'edit') moveToId(app, successor);
      if (intent.verb === 'activate')
        addCautions(
          app,
          await showingProgress(app, activationWarnings(app.workspace.root, items as Constraint[])),
        );
    },
  );
}

/** Asks first when the decision reaches beyond the row on screen, or lets in something flagged. */
function confirmIfNeeded(app: App, selection: Selection, intent: Intent): Promise<void> | void {
  checkIntent(intent);
  const { state, items, superseded, name, flagged, skipped } = selection;
  const [first] = items;
  if (!first)
    throw new Refusal(
      'Flagged items stay out of bulk decisions. Clear the marks with Esc, and decide on each alone.',
    );
  const flags = flagsToConfirm(intent.verb, first, state);
  const lapses = lapsesOf(selection, intent.verb);
  if (state.picked.size === 0 && items.length + superseded.length + flags.length + lapses.length === 1)
    return carryOut(app, selection, intent);
  const notes = [
    ...flags.map((flag) => `Flagged ${flag.name}: ${flag.evidence}`),
    ...lapses,
    flagged > 0 && `${plural(flagged, 'flagged item')} will be left out. Decide on those alone.`,
    skipped > 0 && `${plural(skipped, 'other marked item')} will be left, as this does not apply.`,
    superseded.length > 0 && `${copiesIn(superseded)} will be rejected as superseded.`,
    intent.verb === 'reject' &&
      state.picked.size === 0 &&
      items.length > 1 &&
      'None of them stays. To keep the best and reject the rest, answer n and press b.',
  ].filter((note) => note !== false);
  const verb = intent.verb === 'object' ? 'Object to' : capitalize(intent.verb);
  const listed = [
    ...(superseded.length > 0 ? [verb] : []),
    ...items.map(({ title }) => `• ${title}`),
    ...superseded.flatMap(([kept, copies]) => [
      '',
      `Reject as copies of ${quote(kept.title)}`,
      ...copies.map((copy) => describeCopy(copy, kept as Knowledge)),
    ]),
  ];
  openDialog(app, {
    kind: 'confirm',
    title: `${verb} ${name}${flags.length > 0 ? ' anyway' : ''}?`,
    lines: [...notes, ...(notes.length > 0 ? [''] : []), ...listed],
    scroll: 0,
    run: () => carryOut(app, selection, intent),
  });
}

/** A bulk decision waits for the flags across items, so that none slips through. */
async function settledSelectionOf(app: App, verb: Verb): Promise<Selection> {
  const state = app.ui.getState();
  if (pickedItems(state).some((item) => needsVouching(verb, item))) {
    app.ui.setState({ progress: { label: 'Checking for conflicts', done: 0, total: 0 } });
    await app.analyzer.settle();
    app.ui.setState({ progress: null });
  }
  return selectionOf(app, verb);
}

export const decide = async (app: App, intent: Intent) =>
  confirmIfNeeded(app, await settledSelectionOf(app, intent.verb), intent);

export async function decideWithNote(app: App, verb: 'approve' | 'keep'): Promise<void> {
  const selection = await settledSelectionOf(app, verb);
  const submit = (note: string) => confirmIfNeeded(app, selection, { verb, note: note.trim() });
  openDialog(app, {
    kind: 'prompt',
    title: `${capitalize(verb)} ${selection.name}, with the note`,
    line: lineOf(app.unsent),
    submit,
  });
}

export function askReason(app: App): void {
  const selection = selectionOf(app, 'reject');
  const title = `Reject ${selection.name}`;
  const reject = (code: string, detail = '') =>
    confirmIfNeeded(app, selection, { verb: 'reject', reason: { code, detail } });
  const ownWords = () =>
    openDialog(app, {
      kind: 'prompt',
      title: `${title}, because`,
      line: lineOf(app.unsent),
      submit: (text) => reject('other', text.trim()),
    });
  const options = Object.entries(PERSON_REASONS).map(
    ([code, label]): MenuOption =>
      code === 'other' ? { label: 'in your own words…', run: ownWords } : { label, run: () => reject(code) },
  );
  openDialog(app, { kind: 'menu', title, options, cursor: 0 });
}

export async function editSelected(app: App): Promise<void> {
  const state = app.ui.getState();
  const item = selectedItem(state) as Knowledge;
  const save = async (text: string) => {
    if (isUnchanged(item, text)) notify(app, 'info', 'The text is as it was.');
    else await carryOut(app, { state, items: [item], superseded: [] }, { verb: 'edit', text });
  };
  // Asked before the editor opens, so that a no cannot cost the edit.
  await withPermission(
    app,
    { role: 'decision', action: 'edit', steps: [fileStep(item.path, null, null)] },
    actorFor('screen'),
    () =>
      editText(app.workspace.stateFolder, editorFileName(item), editableText(item), app.terminal.lend, save),
  );
}

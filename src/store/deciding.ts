// From a key to a committed plan.
import { posix } from 'node:path';
import type { Entry } from '../model/entry.ts';
import { Refusal } from '../model/errors.ts';
import type { Lesson } from '../model/lesson.ts';
import type { Actor, Plan } from '../model/plan.ts';
import type { Item } from '../model/snapshot.ts';
import { editableText, isUnchanged, planDecision, whyNot } from '../review/decide.ts';
import { planRepair } from '../review/doctor.ts';
import { checkIntent, type Intent, PERSON_REASONS, type Verb } from '../review/intent.ts';
import { type Decision, type Direction, decisionFor, planReversal } from '../review/undo.ts';
import { capitalize, plural, quote } from '../text/words.ts';
import { editText } from '../workspace/editor.ts';
import { actorFor } from '../workspace/environment.ts';
import { lineOf } from './line-editor.ts';
import { moveToId, reveal } from './navigation.ts';
import { publish, publishOwn } from './publish.ts';
import { cursorIndex, selectedRow, shownRows, targetsOf } from './selectors.ts';
import { type App, type MenuOption, notify, openDialog, type State } from './state.ts';

/** Commits a plan and shows the result, whether it succeeds or is refused. */
export async function commitPlan(app: App, plan: Plan, actor: Actor): Promise<void> {
  const onProgress = (done: number, total: number) => {
    if (total > 50) app.store.setState({ progress: { label: 'Writing', done, total } });
  };
  try {
    await app.workspace.commit(plan, actor, onProgress);
  } finally {
    app.store.setState({ progress: null });
    publishOwn(app, plan);
  }
  const wayBack = { undo: ' · U to redo', background: '', decision: ' · u to undo', redo: ' · u to undo' }[
    plan.role
  ];
  notify(app, 'done', plan.summary + wayBack);
}

/** Why a verb applies to none of the targets, or null when it applies to some. */
export function whyNotNow(state: State, verb: Verb): string | null {
  const targets = targetsOf(state);
  const [first] = targets;
  if (!first) return 'Nothing is selected.';
  if (targets.some((item) => !whyNot(state.snapshot, verb, item, 'screen'))) return null;
  return `${quote(first.title)} ${whyNot(state.snapshot, verb, first, 'screen')}`;
}

/** The items and the snapshot as they were shown at the key press, so that a later change is a conflict. */
function selectionOf(app: App, verb: Verb) {
  const state = app.store.getState();
  const targets = targetsOf(state);
  const items = targets.filter((item) => !whyNot(state.snapshot, verb, item, 'screen'));
  const name = state.marks.size > 0 ? plural(items.length, 'marked item') : quote(items[0]?.title ?? '');
  return { state, items, name, skipped: targets.length - items.length };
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

async function carryOut(app: App, { state, items }: Selection, intent: Intent): Promise<void> {
  const actor = actorFor('screen');
  const successor = successorOf(app.store.getState(), items);
  await commitPlan(app, planDecision(state.snapshot, intent, items, actor), actor);
  app.store.setState({ marks: new Set() });
  if (successor && intent.verb !== 'edit') moveToId(app, successor);
}

function confirmIfMarked(app: App, selection: Selection, intent: Intent): Promise<void> | void {
  checkIntent(intent);
  const { state, items, name, skipped } = selection;
  if (state.marks.size === 0) return carryOut(app, selection, intent);
  const left =
    skipped > 0 ? [`${plural(skipped, 'other marked item')} will be left, as this does not apply.`, ''] : [];
  openDialog(app, {
    kind: 'confirm',
    title: `${intent.verb === 'object' ? 'Object to' : capitalize(intent.verb)} ${name}?`,
    lines: [...left, ...items.map(({ title }) => `• ${title}`)],
    scroll: 0,
    run: () => carryOut(app, selection, intent),
  });
}

export const decide = (app: App, intent: Intent) =>
  confirmIfMarked(app, selectionOf(app, intent.verb), intent);

export function decideWithNote(app: App, verb: 'approve' | 'keep'): void {
  const selection = selectionOf(app, verb);
  const submit = (note: string) => confirmIfMarked(app, selection, { verb, note: note.trim() });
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
    confirmIfMarked(app, selection, { verb: 'reject', reason: { code, detail } });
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
  const state = app.store.getState();
  const item = selectedRow(state) as Entry | Lesson;
  const name = item.kind === 'entry' ? `${item.id}.md` : posix.basename(item.path);
  await editText(app.workspace.stateFolder, name, editableText(item), app.terminal.lend, async (text) => {
    if (isUnchanged(item, text)) notify(app, 'info', 'The text is as it was.');
    else await carryOut(app, { state, items: [item], name, skipped: 0 }, { verb: 'edit', text });
  });
}

export async function reverse(app: App, direction: Direction, chosen?: Decision): Promise<void> {
  const actor = actorFor('screen');
  const decision = decisionFor(direction, app.store.getState().history, chosen);
  await commitPlan(
    app,
    planReversal(direction, decision, app.workspace.journal.stepsOf(decision.id), actor),
    actor,
  );
  const [subject] = decision.subjects;
  if (subject && direction === 'undo' && app.store.getState().screen !== 'log') reveal(app, subject.id);
}

export async function repair(app: App): Promise<void> {
  const actor = actorFor('screen');
  await app.workspace.recover();
  publish(app);
  const plan = planRepair(app.store.getState().snapshot, actor);
  if (!plan) throw new Refusal('None of these problems can be mended automatically.');
  await commitPlan(app, plan, actor);
}

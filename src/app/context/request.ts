import { Refusal } from '../../lib/base/errors.ts';
import { andList, count, excerpt, quote } from '../../lib/text/words.ts';
import { deliveredTo } from '../../model/lessons/delivery.ts';
import { PHASES } from '../../model/vocabulary.ts';
import { pinLessons, reviewFamily, switchClass } from '../../operations/context/choices.ts';
import { exportContext } from '../../operations/context/exports.ts';
import { assemble } from '../../rules/context/assembly.ts';
import { isSwitchedOff, whyNotPin } from '../../rules/context/choices.ts';
import { explainItem, whyLines } from '../../rules/context/explanation.ts';
import { isExperimental } from '../../rules/context/packets.ts';
import { isPinned } from '../../snapshot/marks.ts';
import { whyNoItem, withTitle } from '../effects/action.ts';
import { callerOf } from '../effects/caller.ts';
import { confirmAndCommit } from '../effects/changes.ts';
import { moveTo, showTab } from '../lists/navigation.ts';
import { selectedKnowledge, selectedRow, tabOf, targetsOf } from '../lists/selectors.ts';
import { type App, clearPicks, notify } from '../state/app.ts';
import { openPrompt, setDialog } from '../state/ask.ts';
import type { TabId } from '../state/ids.ts';
import { lineOf } from '../state/line-editor.ts';
import type { State } from '../state/state.ts';
import { placeOfTab } from '../tabs/all.ts';
import { assemblyOf, requestOf } from '../tabs/context.ts';

const BUDGET_STEP = 200;

/** The request bears on what assay adds, and not on what the client loads. */
function showAdditions(app: App): void {
  if (tabOf(app.ui.getState()).id === 'context/loaded') showTab(app, 'context/given');
}

export function changeRequest(app: App, change: Partial<State['context']>): void {
  showAdditions(app);
  app.ui.setState(({ context, cursors }) => ({
    context: { ...context, ...change },
    // The Context lists are ranked again, so reset their cursors.
    cursors: Object.fromEntries(Object.entries(cursors).filter(([tab]) => !tab.startsWith('context/'))),
  }));
  moveTo(app, 0);
}

export function typeTask(app: App, state: State): void {
  showAdditions(app);
  setDialog(app, { kind: 'task', line: lineOf(state.context.task) });
}

export const nextPhase = (app: App, state: State): void =>
  changeRequest(app, { phase: PHASES[(PHASES.indexOf(state.context.phase) + 1) % PHASES.length] });

export const stepBudget = (direction: 1 | -1) => (app: App, state: State) =>
  changeRequest(app, { budget: Math.max(0, requestOf(state).budget + direction * BUDGET_STEP) });

export function askBudget(app: App): void {
  const submit = (text: string) => {
    if (!/^\d[\d,]{0,9}$/.test(text.trim()))
      throw new Refusal('Give the budget as a whole number of tokens.');
    changeRequest(app, { budget: Number(text.replaceAll(',', '')) });
  };
  openPrompt(app, 'The budget, in tokens', submit);
}

export const needsRowOn = (id: TabId) => (state: State) =>
  tabOf(state).id === id && selectedRow(state)
    ? null
    : `That works on a row of the ${placeOfTab(id).tab.label} tab.`;

export async function toggleFamilyReview(app: App, state: State): Promise<void> {
  const packet = assemblyOf(state).packets.find(({ family }) => family === selectedRow(state)?.id);
  await confirmAndCommit(app, await reviewFamily(callerOf(app), packet?.family ?? '', !packet?.reviewed));
}

export async function toggleClass(app: App, state: State): Promise<void> {
  const name = selectedRow(state)?.id ?? '';
  await confirmAndCommit(app, await switchClass(callerOf(app), name, isSwitchedOff(state.snapshot, name)));
}

const arePinned = (state: State) => targetsOf(state).every((item) => isPinned(state.snapshot, item));

export function whyNoPin(state: State): string | null {
  const [first] = targetsOf(state);
  if (!first) return whyNoItem(state);
  return arePinned(state) ? null : withTitle(first, whyNotPin(first));
}

export function togglePin(app: App, state: State): Promise<void> {
  return confirmAndCommit(app, pinLessons(callerOf(app), targetsOf(state), !arePinned(state)), {
    after: () => clearPicks(app),
  });
}

export function replayDelivery(app: App, state: State): void {
  const delivery = state.deliveries.find(({ id }) => id === selectedRow(state)?.id);
  showTab(app, 'context/given');
  changeRequest(app, { task: delivery?.task ?? '', phase: 'startup', budget: null });
  const earlier = state.deliveries.slice(0, delivery ? state.deliveries.indexOf(delivery) : 0);
  const given =
    delivery && !delivery.is_fresh
      ? new Set(deliveredTo(earlier, delivery.session, delivery.agent).keys)
      : undefined;
  const isStart = !delivery?.task && !delivery?.files;
  const request = { ...requestOf(app.ui.getState()), given, files: delivery?.files, isStart };
  const before = delivery?.items.map(({ id }) => id) ?? [];
  const now = assemble(state.snapshot, request, state.now).selected.map(({ source }) => source.id);
  const diff = (what: string, a: string[], b: string[]) =>
    a.filter((id) => !b.includes(id)).map((id) => `${what} ${id}`);
  const changes = [...diff('now also', now, before), ...diff('no longer', before, now)];
  notify(
    app,
    'info',
    changes.length > 0
      ? `With today's knowledge, and without the hook's limits: ${changes.join(', ')}.`
      : 'The hook would give the same today.',
  );
}

export function whyNoFamily(state: State): string | null {
  const family = selectedRow(state)?.id ?? '';
  return (
    needsRowOn('context/supply')(state) ?? (isExperimental(family) ? null : `${family} needs no review.`)
  );
}

export function askWhy(app: App, state: State): void {
  const source = selectedKnowledge(state);
  const request = requestOf(state);
  const task = request.task ? `For the task ${quote(request.task)}` : 'Without a task (4, then t, sets one)';
  const lines = [
    `${task}, in ${request.phase}, within ${count(request.budget)} tokens:`,
    '',
    ...whyLines(explainItem(state.snapshot, source, request, callerOf(app).actor)),
  ];
  setDialog(app, {
    kind: 'info',
    title: `Do agents get ${quote(excerpt(source.title, 40))}?`,
    lines,
    scroll: 0,
  });
}

export async function askExport(app: App, state: State): Promise<void> {
  const change = await exportContext(callerOf(app), requestOf(state));
  const names = andList(change.plan.steps.map(({ path }) => path));
  await confirmAndCommit(app, change, { title: `Export this context to ${names}?` });
}

// The form for a check, and findings, on screen.

import { quote } from '../../lib/text/words.ts';
import type { Constraint } from '../../model/constraints/constraint.ts';
import type { Actor, Plan } from '../../model/plan/plan.ts';
import { compileFindings, compilePlan } from '../../rules/constraints/compiler.ts';
import { DETECTOR_KINDS, kindNamed } from '../../rules/constraints/detector-kinds.ts';
import { planCheckEdit, planDraft, whyNoCheckEdit, whyNoDraft } from '../../rules/constraints/drafts.ts';
import { constraintsBehind, planFindingRetire } from '../../rules/constraints/finding-plans.ts';
import { mergedFindings } from '../../rules/constraints/findings.ts';
import { type CheckForm, fieldsOf, formOf } from '../../rules/constraints/form.ts';
import { describeLapses } from '../../rules/constraints/lifecycle.ts';
import { suggestForm } from '../../rules/constraints/suggestion.ts';
import { isKnowledge, type Knowledge } from '../../snapshot/snapshot.ts';
import { commitWith, confirmIfAny } from '../effects/changes.ts';
import { reveal } from '../lists/navigation.ts';
import { selectedRow } from '../lists/selectors.ts';
import { editLine, type Line, lineOf, typedIn } from '../state/line-editor.ts';
import { type App, type Dialog, notify, openDialog, type State } from '../state/state.ts';

type CheckDialog = Extract<Dialog, { kind: 'check' }>;

function openForm(
  app: App,
  title: string,
  form: CheckForm,
  makePlan: (form: CheckForm, actor: Actor) => Plan,
  edits?: string,
): void {
  const field = kindNamed(form.kind).fields[0].key;
  const submit = async (filled: CheckForm) => {
    const plan = await commitWith(app, (actor) => makePlan(filled, actor));
    reveal(app, plan.subjects[0]?.id ?? '');
  };
  openDialog(app, { kind: 'check', title, edits, form, field, line: lineOf(form[field]), submit });
}

export function whyNoDraftNow(state: State): string | null {
  const row = selectedRow(state);
  return isKnowledge(row) ? whyNoDraft(state.snapshot, row) : 'Nothing is selected.';
}

export function askDraft(app: App): void {
  const item = selectedRow(app.ui.getState()) as Knowledge;
  openForm(app, `Draft a constraint from ${quote(item.title)}`, suggestForm(item), (form, actor) =>
    planDraft(app.ui.getState().snapshot, item, form, actor),
  );
}

export function whyNoCheckEditNow(state: State): string | null {
  const row = selectedRow(state);
  return row?.kind === 'constraint' ? whyNoCheckEdit(state.snapshot, row) : 'No constraint is selected.';
}

export function askCheckEdit(app: App): void {
  const state = app.ui.getState();
  const constraint = selectedRow(state) as Constraint;
  openForm(
    app,
    `Edit ${constraint.id}`,
    formOf(constraint),
    (form) => planCheckEdit(state.snapshot, constraint, form),
    constraint.id,
  );
}

export function retypeField(app: App, dialog: CheckDialog, line: Line): void {
  if (dialog.field !== 'kind')
    openDialog(app, { ...dialog, line, form: { ...dialog.form, [dialog.field]: typedIn(line) } });
}

export async function checkFormKey(app: App, dialog: CheckDialog, key: string, step: number): Promise<void> {
  const { form, field } = dialog;
  const next = <T>(list: readonly T[], from: T, by: number) =>
    list.at((list.indexOf(from) + by) % list.length) as T;
  if (key === 'enter') {
    // The form stays open until it is saved, so that a refusal loses nothing typed.
    await dialog.submit(form);
    openDialog(app, null);
  } else if (step !== 0) {
    const moved = next(
      fieldsOf(form).map(({ key: name }) => name),
      field,
      step,
    );
    openDialog(app, { ...dialog, field: moved, line: lineOf(form[moved]) });
  } else if (field !== 'kind') retypeField(app, dialog, editLine(dialog.line, key));
  else
    openDialog(app, {
      ...dialog,
      form: {
        ...form,
        kind: next(
          DETECTOR_KINDS.map(({ name }) => name),
          form.kind,
          { left: -1, h: -1, right: 1, l: 1, ' ': 1 }[key] ?? 0,
        ),
      },
    });
}

export async function retireFinding(app: App): Promise<void> {
  const state = app.ui.getState();
  const findings = mergedFindings(state.snapshot).filter(({ id }) => id === selectedRow(state)?.id);
  const lapses = describeLapses(constraintsBehind(state.snapshot, findings));
  await confirmIfAny(app, 'Retire the finding?', lapses, () =>
    commitWith(app, (actor) => planFindingRetire(state.snapshot, findings, actor)),
  );
}

export async function compileOnScreen(app: App): Promise<void> {
  const { snapshot, now } = app.ui.getState();
  const compilation = compileFindings(snapshot, now);
  if (compilation.steps.length > 0) await commitWith(app, () => compilePlan(compilation));
  else
    notify(
      app,
      'info',
      mergedFindings(snapshot).length > 0
        ? 'Every finding is compiled already.'
        : 'There are no findings to compile.',
    );
  if (compilation.notes.length > 0)
    openDialog(app, { kind: 'info', title: 'Left as it was', lines: compilation.notes, scroll: 0 });
}

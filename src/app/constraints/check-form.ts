// The form for a check, on screen.

import { quote } from '../../lib/text/words.ts';
import type { Constraint } from '../../model/constraints/constraint.ts';
import type { Change } from '../../operations/change.ts';
import { draftConstraint, editConstraint } from '../../operations/constraints/drafts.ts';
import { DETECTOR_KINDS, kindNamed } from '../../rules/constraints/detector-kinds.ts';
import { whyNoCheckEdit, whyNoDraft } from '../../rules/constraints/drafts.ts';
import { type CheckForm, fieldsOf, formOf } from '../../rules/constraints/form.ts';
import { sourceLessonOf } from '../../rules/constraints/sources.ts';
import { suggestForm } from '../../rules/constraints/suggestion.ts';
import { isKnowledge, type Knowledge } from '../../snapshot/snapshot.ts';
import { callerOf } from '../effects/caller.ts';
import { carryOut } from '../effects/changes.ts';
import { reveal } from '../lists/navigation.ts';
import { selectedRow } from '../lists/selectors.ts';
import { editLine, type Line, lineOf, typedIn } from '../state/line-editor.ts';
import { type App, type Dialog, openDialog, type State } from '../state/state.ts';

type CheckDialog = Extract<Dialog, { kind: 'check' }>;

function openForm(
  app: App,
  title: string,
  form: CheckForm,
  operation: (form: CheckForm) => Change,
  about: Pick<CheckDialog, 'edits' | 'source'>,
): void {
  const field = kindNamed(form.kind).fields[0].key;
  const submit = (filled: CheckForm) => {
    const change = operation(filled);
    return carryOut(app, change, { after: () => reveal(app, change.plan.subjects[0]?.id ?? '') });
  };
  openDialog(app, { kind: 'check', title, ...about, form, field, line: lineOf(form[field]), submit });
}

export function whyNoDraftNow(state: State): string | null {
  const row = selectedRow(state);
  return isKnowledge(row) ? whyNoDraft(state.snapshot, row) : 'Nothing is selected.';
}

export function askDraft(app: App): void {
  const item = selectedRow(app.ui.getState()) as Knowledge;
  openForm(
    app,
    `Draft a constraint from ${quote(item.title)}`,
    suggestForm(item),
    (form) => draftConstraint(callerOf(app), item, form),
    { source: item },
  );
}

export function whyNoCheckEditNow(state: State): string | null {
  const row = selectedRow(state);
  return row?.kind === 'constraint' ? whyNoCheckEdit(state.snapshot, row) : 'No constraint is selected.';
}

export function askCheckEdit(app: App): void {
  const caller = callerOf(app);
  const constraint = selectedRow(app.ui.getState()) as Constraint;
  openForm(
    app,
    `Edit ${quote(constraint.title)}`,
    formOf(constraint),
    (form) => editConstraint(caller, constraint, form),
    { edits: constraint.id, source: sourceLessonOf(caller.snapshot, constraint) },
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

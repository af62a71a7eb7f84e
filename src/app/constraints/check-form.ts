// The dialog for drafting or editing a check.

import { quote } from '../../lib/text/words.ts';
import type { Change } from '../../operations/change.ts';
import { draftConstraint, editConstraint } from '../../operations/constraints/drafts.ts';
import { suggestedFormFor } from '../../operations/constraints/suggestions.ts';
import { wordingFor } from '../../rules/constraints/advice.ts';
import { whyNoCheckEdit, whyNoDraft } from '../../rules/constraints/drafts.ts';
import { type CheckForm, fieldsOf, formOf, LINES, withFields } from '../../rules/constraints/form.ts';
import { sourceLessonOf } from '../../rules/constraints/sources.ts';
import { kindNamed } from '../../rules/detectors/detector-kinds.ts';
import type { Trial } from '../../rules/detectors/trial.ts';
import { isKnowledge, type Knowledge } from '../../snapshot/snapshot.ts';
import { callerOf } from '../effects/caller.ts';
import { confirmAndCommit } from '../effects/changes.ts';
import { reveal } from '../lists/navigation.ts';
import { selectedKnowledge, selectedOfKind, selectedRow } from '../lists/selectors.ts';
import type { App } from '../state/app.ts';
import { openDialog, setDialog } from '../state/ask.ts';
import type { DialogOf } from '../state/dialog.ts';
import { editLine, type Line, lineOf, typedIn } from '../state/line-editor.ts';
import type { State } from '../state/state.ts';

type CheckDialog = DialogOf<'check'>;

export function openForm(
  app: App,
  title: string,
  form: CheckForm,
  operation: (form: CheckForm) => Change,
  origin: Pick<CheckDialog, 'edits' | 'source'>,
): void {
  const field = kindNamed(form.kind).fields[0].key;
  const submitForm = (filled: CheckForm) => {
    const change = operation(filled);
    return confirmAndCommit(app, change, { after: () => reveal(app, change.plan.subjects[0]?.id ?? '') });
  };
  const line = lineOf(form[field]);
  openDialog(app, { kind: 'check', title, ...origin, form, field, chosen: [], line }, { submitForm });
}

export function whyNoDraftNow(state: State): string | null {
  const row = selectedRow(state);
  return isKnowledge(row) ? whyNoDraft(state.snapshot, row) : 'Nothing is selected.';
}

export const askDraft = (app: App, state: State): void => askDraftFrom(app, selectedKnowledge(state));

export function askDraftFrom(app: App, item: Knowledge): void {
  openForm(
    app,
    `Draft a constraint from ${quote(item.title)}`,
    suggestedFormFor(callerOf(app), item),
    (form) => draftConstraint(callerOf(app), item, form),
    { source: item },
  );
}

export function whyNoCheckEditNow(state: State): string | null {
  const row = selectedRow(state);
  return row?.kind === 'constraint' ? whyNoCheckEdit(state.snapshot, row) : 'No constraint is selected.';
}

export function askCheckEdit(app: App, state: State): void {
  const caller = callerOf(app);
  const constraint = selectedOfKind(state, 'constraint');
  openForm(
    app,
    `Edit ${quote(constraint.title)}`,
    formOf(constraint),
    (form) => editConstraint(caller, constraint, form),
    { edits: constraint.id, source: sourceLessonOf(caller.snapshot, constraint) },
  );
}

const choicesOf = ({ form, field }: CheckDialog) => fieldsOf(form).find(({ key }) => key === field)?.choices;

/** Sets the current field. A new draft also regenerates its title and message, unless the user edited them. */
function withValue(dialog: CheckDialog, value: string): CheckDialog {
  const { source, edits, field } = dialog;
  if (value === dialog.form[field]) return dialog;
  const [form, chosen] = [
    withFields(dialog.form, { [field]: value }),
    [...new Set([...dialog.chosen, field])],
  ];
  const wording = Object.entries(source && !edits ? wordingFor(source, form) : {});
  return {
    ...dialog,
    chosen,
    form: { ...form, ...Object.fromEntries(wording.filter(([key]) => !chosen.includes(key))) },
  };
}

export function retypeField(app: App, dialog: CheckDialog, line: Line): void {
  if (!choicesOf(dialog)) setDialog(app, { ...withValue(dialog, typedIn(line)), line });
}

/** Limits a new draft to added lines if existing code violates it, unless the user has set that field. */
export function preselectLines(app: App, { today }: Trial): void {
  const { dialog } = app.ui.getState();
  if (dialog?.kind !== 'check' || dialog.edits || dialog.chosen.includes('lines')) return;
  const lines = today.violations.length + today.old.length > 0 ? LINES.added : LINES.all;
  if (lines !== dialog.form.lines) setDialog(app, { ...dialog, form: { ...dialog.form, lines } });
}

export async function checkFormKey(app: App, dialog: CheckDialog, key: string, step: number): Promise<void> {
  const { form, field } = dialog;
  const choices = choicesOf(dialog);
  const next = <T>(list: readonly T[], from: T, by: number) =>
    list.at((list.indexOf(from) + by) % list.length) as T;
  if (key === 'enter') {
    // The form stays open until it is saved, so that a refusal loses nothing typed.
    await app.answers.submitForm?.(form);
    // Saving may have opened a question in its place.
    if (app.ui.getState().dialog?.kind === 'check') setDialog(app, null);
  } else if (step !== 0) {
    const fields = fieldsOf(form).map(({ key }) => key);
    const moved = next(fields, field, step);
    setDialog(app, { ...dialog, field: moved, line: lineOf(form[moved]) });
  } else if (key === 'ctrl-o' && fieldsOf(form).some((each) => each.key === field && each.isList))
    retypeField(app, dialog, { ...dialog.line, before: `${dialog.line.before}\n` });
  else if (!choices) retypeField(app, dialog, editLine(dialog.line, key));
  else {
    const by = { left: -1, h: -1, right: 1, l: 1, ' ': 1 }[key] ?? 0;
    setDialog(app, withValue(dialog, next(choices, form[field], by)));
  }
}

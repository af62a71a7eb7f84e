import { compileAllFindings, retireFindings } from '../../operations/constraints/findings.ts';
import { mergedFindings } from '../../rules/constraints/findings.ts';
import { callerOf } from '../effects/caller.ts';
import { carryOut } from '../effects/changes.ts';
import { selectedRow } from '../lists/selectors.ts';
import { type App, openDialog } from '../state/state.ts';

export function retireFinding(app: App): Promise<void> {
  const state = app.ui.getState();
  const findings = mergedFindings(state.snapshot).filter(({ id }) => id === selectedRow(state)?.id);
  return carryOut(app, retireFindings(callerOf(app), findings), { title: 'Retire the finding?' });
}

export async function compileOnScreen(app: App): Promise<void> {
  const { notes, ...change } = await compileAllFindings(callerOf(app));
  const showNotes = () => {
    if (notes.length > 0) openDialog(app, { kind: 'info', title: 'Left as it was', lines: notes, scroll: 0 });
  };
  await carryOut(app, change, { after: showNotes });
  if (change.isNeedless) showNotes();
}

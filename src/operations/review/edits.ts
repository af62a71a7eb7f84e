// Changing the words of a lesson or an entry.

import { Refusal } from '../../lib/base/errors.ts';
import { fileStep } from '../../model/plan/plan.ts';
import {
  editableText,
  editorFileName,
  isUnchanged,
  planDecision,
  whyNot,
} from '../../rules/review/decision.ts';
import type { Knowledge } from '../../snapshot/snapshot.ts';
import { editText } from '../../workspace/system/editor.ts';
import type { Caller } from '../caller.ts';
import { type Change, changeIfAny, changeOf } from '../change.ts';
import { permissionsFor } from '../permissions.ts';
import type { Question } from '../questions.ts';

export function assertEditable({ snapshot, actor }: Caller, item: Knowledge): void {
  const reason = whyNot(snapshot, 'edit', item, actor.via);
  if (reason) throw new Refusal(`${item.id} ${reason}`);
}

/** To be asked before an editor opens, so that a no cannot cost the edit. */
export const questionsBeforeEditing = ({ workspace, actor }: Caller, { path }: Knowledge): Question[] =>
  permissionsFor(workspace, { role: 'decision', action: 'edit', steps: [fileStep(path, null, null)] }, actor);

export function editItem(caller: Caller, item: Knowledge, text: string): Change {
  return isUnchanged(item, text)
    ? changeIfAny(caller, {
        role: 'decision',
        action: 'edit',
        summary: 'The text is as it was.',
        subjects: [],
        steps: [],
      })
    : changeOf(caller, planDecision(caller.snapshot, { verb: 'edit', text }, [item], caller.actor));
}

/** Opens the item in the user's editor, and hands the change to `carryOut`. If that fails, the text is kept in a file. */
export const editInEditor = <T>(
  caller: Caller,
  item: Knowledge,
  lendTerminal: (edit: () => Promise<void>) => Promise<void>,
  carryOut: (change: Change) => Promise<T>,
): Promise<T> =>
  editText(
    caller.workspace.stateFolder,
    editorFileName(item),
    editableText(item),
    lendTerminal,
    async (text) => carryOut(editItem(caller, item, text)),
  );

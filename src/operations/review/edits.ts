import { Refusal } from '../../lib/base/errors.ts';
import { fileStep } from '../../model/plan/plan.ts';
import {
  editableText,
  editorFileName,
  isUnchanged,
  planDecision,
  whyNot,
} from '../../rules/review/decision.ts';
import { copiesInOtherFiles } from '../../rules/review/sections.ts';
import type { Knowledge } from '../../snapshot/snapshot.ts';
import type { Caller } from '../caller.ts';
import { type Change, changeIfAny, changeOf } from '../change.ts';
import type { Editable } from '../editable.ts';
import { permissionsFor } from '../permissions.ts';
import type { Question } from '../questions.ts';
import { copyQuestions } from './decisions.ts';

export function assertEditable({ snapshot, actor }: Caller, item: Knowledge): void {
  const reason = whyNot(snapshot, 'edit', item, actor.via);
  if (reason) throw new Refusal(`${item.id} ${reason}`);
}

/** The questions to ask before the editor opens, so that a "no" cannot lose the edit. */
export const questionsBeforeEditing = (
  { workspace, snapshot, actor }: Caller,
  item: Knowledge,
  isAlone: boolean,
): Question[] => [
  ...copyQuestions('edit', isAlone ? [] : copiesInOtherFiles(snapshot, item)),
  ...permissionsFor(
    workspace,
    { role: 'decision', action: 'edit', steps: [fileStep(item.path, null, null)] },
    actor,
  ),
];

/** Replaces an item's text and, unless `isAlone`, that of its copies in other files. */
export function editItem(caller: Caller, item: Knowledge, text: string, isAlone = false): Change {
  const { snapshot, actor } = caller;
  if (isUnchanged(item, text)) {
    const summary = 'The text is as it was.';
    return changeIfAny(caller, { role: 'decision', action: 'edit', summary, subjects: [], steps: [] });
  }
  const copies = isAlone ? [] : copiesInOtherFiles(snapshot, item);
  return changeOf(caller, planDecision(snapshot, { verb: 'edit', text }, [item, ...copies], actor));
}

export function editableItem(caller: Caller, item: Knowledge, isAlone: boolean): Editable {
  const text = editableText(item);
  const wrong = item.proofs?.[0]?.text;
  return {
    fileName: editorFileName(item),
    text,
    line: wrong ? text.split('\n').findIndex((line) => line.includes(wrong)) + 1 : undefined,
    changeTo: (edited) => editItem(caller, item, edited, isAlone),
  };
}

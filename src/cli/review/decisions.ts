import { Refusal } from '../../lib/base/errors.ts';
import { resolveId } from '../../model/lessons/ids.ts';
import type { Intent, Verb } from '../../model/lessons/intent.ts';
import { parseReason } from '../../model/lessons/reason.ts';
import { subjectOf } from '../../model/plan/plan.ts';
import type { Change } from '../../operations/change.ts';
import { type Editable, editInEditor } from '../../operations/editable.ts';
import { findSection } from '../../operations/outline/moves.ts';
import { editableSection } from '../../operations/outline/section-edits.ts';
import { decide, findDecisionScope } from '../../operations/review/decisions.ts';
import { assertEditable, editableItem, questionsBeforeEditing } from '../../operations/review/edits.ts';
import { promoteIntoFile } from '../../operations/review/instruction.ts';
import {
  findItems,
  findItemsToDecide,
  fromRoot,
  type ItemArea,
} from '../../operations/review/item-lookup.ts';
import { shareLesson } from '../../operations/review/team-copy.ts';
import { editableSkillFile } from '../../operations/skills/edits.ts';
import { skillFileAt } from '../../snapshot/indexes.ts';
import type { Knowledge } from '../../snapshot/snapshot.ts';
import { readInput } from '../../workspace/system/input.ts';
import { answer, commitAndReport } from '../shared/changes.ts';
import type { Invocation } from '../shared/invocation.ts';
import type { Report } from '../shared/output.ts';

export const decideOn =
  (area: ItemArea, verb: Exclude<Verb, 'edit'>) =>
  async (
    invocation: Invocation,
    names: string[],
    { note, reason = '', only = false }: { note?: string; reason?: string; only?: boolean } = {},
  ): Promise<Report> => {
    const items = await findItemsToDecide(invocation, area, names, verb);
    const scope = await findDecisionScope(invocation, verb, {
      items,
      isBulk: items.length > 1,
      isAlone: () => only,
    });
    const intent: Intent = verb === 'reject' ? { verb, reason: parseReason(reason) } : { verb, note };
    const report = await commitAndReport(invocation, decide(invocation, intent, scope));
    const skipped = scope.flagged.map(({ item }) => subjectOf(item));
    return {
      ...report,
      json: () => ({ ...report.json(), skipped }),
      warnings: [
        ...skipped.map(({ id }) => `${id} is flagged, so it was left out. Decide on it alone.`),
        ...(report.warnings ?? []),
      ],
    };
  };

async function findEditable(
  invocation: Invocation,
  area: ItemArea,
  name: string,
  isAlone: boolean,
): Promise<Editable> {
  // An edited rule keeps its constraints.
  if (area === 'library') await invocation.read('library', 'constraints');
  const section = area === 'library' && name.includes('#') && findSection(invocation, name);
  if (section) return editableSection(invocation, section);
  const skillFile =
    area === 'library' &&
    name.includes('skill') &&
    skillFileAt(invocation.snapshot, fromRoot(invocation.workspace.root, name));
  if (skillFile) return editableSkillFile(invocation, skillFile);
  const [item] = (await findItems(invocation, area, [name])) as [Knowledge];
  assertEditable(invocation, item);
  for (const question of questionsBeforeEditing(invocation, item, isAlone))
    if (question.topic === 'copies') await answer(invocation, question);
  return editableItem(invocation, item, isAlone);
}

/** Commits the text of `file`, or else what the user writes in the editor. */
export const edit =
  (area: ItemArea) =>
  async (invocation: Invocation, name: string, { file, only = false }: { file?: string; only?: boolean }) => {
    const editable = await findEditable(invocation, area, name, only);
    const commit = (change: Change) => commitAndReport(invocation, change);
    if (file !== undefined) return commit(editable.changeTo(await readInput(file)));
    if (!invocation.isInteractive)
      throw new Refusal(
        'There is no terminal for an editor. Give the new text with --file FILE, or --file - for standard input.',
      );
    return editInEditor(invocation, editable, (run) => run(), commit);
  };

export async function share(invocation: Invocation, name: string): Promise<Report> {
  const { lessons } = await invocation.read('pool', 'library');
  const lesson = resolveId(lessons, name, '`assay library list` shows the ids.');
  return commitAndReport(invocation, shareLesson(invocation, lesson));
}

export const promoteInto =
  (area: ItemArea) =>
  async (
    invocation: Invocation,
    names: string[],
    { into, heading }: { into?: string; heading?: string },
  ): Promise<Report> => {
    if (into === undefined && heading === undefined) return decideOn(area, 'promote')(invocation, names);
    if (into === undefined || names.length > 1)
      throw new Refusal('Give one id, and its instruction file with --into.');
    await invocation.read('pool', 'library');
    const [item] = (await findItems(invocation, area, names)) as [Knowledge];
    return commitAndReport(invocation, await promoteIntoFile(invocation, item, into, heading ?? ''));
  };

// Edits a skill's other files, such as a script. Its mirrors get the same text.

import { posix } from 'node:path';
import { Refusal } from '../../lib/base/errors.ts';
import type { Content } from '../../lib/formats/encoding.ts';
import { fileStep, normalizeSteps, type Plan, subjectOf } from '../../model/plan/plan.ts';
import type { SupportingFile } from '../../snapshot/indexes.ts';
import { extentOf } from '../../stores/skills/store.ts';
import { readStored } from '../../workspace/project/skill-files.ts';
import type { Caller } from '../caller.ts';
import { type Change, changeIfAny } from '../change.ts';
import type { Editable } from '../editable.ts';

function textAt(root: string, path: string): Content {
  const file = readStored(root, path);
  if (!file || file.isLink || file.bytes !== undefined || file.text.includes('\0'))
    throw new Refusal(`${path} is no text file of its own. Change it with a program that suits it.`);
  return { text: file.text, encoding: file.encoding };
}

function editSkillFile(caller: Caller, { skill, name }: SupportingFile, text: string): Change {
  const steps = [skill.path, ...(skill.skill?.mirrors ?? [])].map((main) => {
    const path = `${extentOf(main)}/${name}`;
    const before = textAt(caller.workspace.root, path);
    return fileStep(path, before, { ...before, text });
  });
  const plan: Plan = {
    role: 'decision',
    action: 'edit',
    summary: `Edited ${name} of ${skill.id}`,
    subjects: [subjectOf(skill)],
    isChosen: true,
    steps: normalizeSteps(steps),
  };
  return changeIfAny(caller, plan, 'The text is as it was.');
}

export const editableSkillFile = (caller: Caller, file: SupportingFile): Editable => ({
  fileName: posix.basename(file.name),
  text: textAt(caller.workspace.root, `${extentOf(file.skill.path)}/${file.name}`).text,
  changeTo: (text) => editSkillFile(caller, file, text),
});

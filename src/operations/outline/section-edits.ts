// Edits a section as one text.

import { Refusal } from '../../lib/base/errors.ts';
import { withUnixLines } from '../../lib/formats/line-endings.ts';
import type { Heading } from '../../lib/markdown/headings.ts';
import { quote } from '../../lib/text/words.ts';
import { slug } from '../../model/paths.ts';
import { type Plan, subjectOf } from '../../model/plan/plan.ts';
import { type OutlineSection, titleOf } from '../../rules/outline/sections.ts';
import { escapeProse } from '../../stores/project/escaping.ts';
import { rulesShape } from '../../stores/project/formats.ts';
import { type ContainerFile, containerAt } from '../../stores/store.ts';
import type { Caller } from '../caller.ts';
import { type Change, changeIfAny } from '../change.ts';
import type { Editable } from '../editable.ts';

function headingToEdit({ id, heading, text }: OutlineSection): Heading {
  if (heading && !text.includes('<!-- assay:')) return heading;
  throw new Refusal(
    `${id} is a whole file, or holds a block that assay writes. Edit a section within it, or open the file itself.`,
  );
}

function editSection(caller: Caller, section: OutlineSection, typed: string): Change {
  const { snapshot, actor } = caller;
  const { path, lines, text: former, rules } = section;
  const heading = headingToEdit(section);
  const given = withUnixLines(typed)
    .replace(/^\s*\n/, '')
    .trimEnd();
  if (given === '')
    throw new Refusal('The text is empty, so nothing was changed. To remove the section, reject it.');
  // A text without a heading is the section's new body.
  const whole = /^#{1,6}\s|^.+\n[=-]+\s*$/.test(given.split('\n', 2).join('\n'))
    ? given
    : `${heading.node.text}\n\n${given}`;
  const text = actor.isAgent ? escapeProse(whole, { former }) : whole;
  const splicer = rulesShape.splicerOf(containerAt(snapshot, path) as ContainerFile);
  const plan: Plan = {
    role: 'decision',
    action: 'edit',
    summary: `Edited ${quote(titleOf(section))} in ${path}`,
    subjects: rules.filter(({ file }) => !text.includes(file.text)).map(subjectOf),
    isChosen: true,
    steps: text === former.trimEnd() ? [] : [splicer.cut(lines, text).step],
  };
  return changeIfAny(caller, plan, 'The text is as it was.');
}

export const editableSection = (caller: Caller, section: OutlineSection): Editable => ({
  fileName: `${slug(headingToEdit(section).name).slice(0, 100) || 'section'}.md`,
  text: `${section.text}\n`,
  changeTo: (text) => editSection(caller, section, text),
});

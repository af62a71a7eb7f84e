// A dead path or command in one of a skill's further documents. The skill carries the alert.

import { utf8 } from '../../../lib/formats/encoding.ts';
import type { Codebase, Occurrence } from '../../../model/grounding/codebase.ts';
import type { Lesson } from '../../../model/lessons/lesson.ts';
import { extentOf } from '../../../stores/skills/store.ts';
import { perItem } from '../../grounding/items.ts';
import type { AlertKind } from '../kind.ts';
import { deadInOuterText, NO_LONGER_TRUE } from '../occurrences.ts';

/** A skill with more documents than this is a copy of a manual. */
const MAX_DOCUMENTS = 20;

function occurrencesInDocument(codebase: Codebase, skill: Lesson, name: string): Occurrence[] {
  const path = `${extentOf(skill.path)}/${name}`;
  const document = { ...skill, path, file: utf8(codebase.read(path) ?? '') };
  return deadInOuterText({ codebase }, document).map((found) => ({
    ...found,
    file: path,
    path: `${name} ${found.path}`,
    evidence: `${found.evidence}. It stands in ${name}:${found.line}`,
  }));
}

const occurrencesInDocuments = perItem((codebase, item) => {
  if (item.kind !== 'lesson') return [];
  const names = item.skill?.files.filter((name) => name.endsWith('.md')) ?? [];
  return names.length > MAX_DOCUMENTS
    ? []
    : names.flatMap((name) => occurrencesInDocument(codebase, item, name));
});

export const OUTDATED_SKILL_FILE: AlertKind = {
  name: 'outdated-skill-file',
  occurrencesIn: (item, snapshot) =>
    item.kind === 'lesson' && item.skill && snapshot.codebase?.names
      ? occurrencesInDocuments(snapshot, item)
      : [],
  overview: NO_LONGER_TRUE,
};

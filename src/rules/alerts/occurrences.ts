// What the kinds share that prove a text wrong.

import {
  type Codebase,
  isDead,
  isMiscased,
  type Occurrence,
  type Reference,
} from '../../model/grounding/codebase.ts';
import { isUnscored, type Lesson } from '../../model/lessons/lesson.ts';
import type { Knowledge, Snapshot } from '../../snapshot/snapshot.ts';
import { describeReference } from '../grounding/evidence.ts';
import type { Excerpt } from '../grounding/excerpt.ts';
import { excerptOf, perItem, referencesOf } from '../grounding/items.ts';
import type { AlertRow } from './kind.ts';

export const NO_LONGER_TRUE: AlertRow = {
  words: ['statement is no longer true', 'statements are no longer true'],
};

export function occurrenceOf(reference: Reference): Occurrence {
  const { text, offset, line, path, correction, since = null } = reference;
  const causes = isMiscased(reference) ? [] : [since];
  return { text, offset, line, path, correction, evidence: describeReference(reference), causes };
}

/** The detector for the dead references of one kind. */
export const deadReferencesOf =
  (kind: Reference['kind']) =>
  (item: Knowledge, snapshot: Snapshot): Occurrence[] =>
    referencesOf(snapshot, item)
      .filter((reference) => reference.kind === kind && isDead(reference))
      .map(occurrenceOf);

/** The dead paths and commands in a text that is no item's own. They have no fix, as that is written into the item. */
export const deadInOuterText = (snapshot: Pick<Snapshot, 'codebase'>, standIn: Lesson): Occurrence[] =>
  referencesOf(snapshot, { ...standIn, memos: undefined })
    .filter((reference) => isDead(reference) && reference.kind !== 'name')
    .map((reference) => ({ ...occurrenceOf(reference), correction: undefined }));

/** A detector for what rules and skills state about the project. A lesson may well tell of other times and tools. */
export function inInstructions(detect: (codebase: Codebase, excerpt: Excerpt) => Occurrence[]) {
  const cached = perItem((codebase, item) => detect(codebase, excerptOf(codebase, item)));
  return (item: Knowledge, snapshot: Snapshot) =>
    isUnscored(item) && snapshot.codebase?.names ? cached(snapshot, item) : [];
}

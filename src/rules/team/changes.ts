// Finds the changes in what agents are told, between two snapshots.

import { byId } from '../../lib/base/order.ts';
import { isRule, isSkill } from '../../model/lessons/lesson.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import { tokensOfLessons } from '../details/facts.ts';
import { constraintChanges } from './constraint-changes.ts';
import type { ChangedTexts } from './moved-rules.ts';
import { copyChanges, frontMatterChanges, textChanges } from './text-changes.ts';

/** Token totals of the rules and skills, which hosts load by themselves, and the lessons, which assay chooses from. */
function tokensIn({ lessons }: Snapshot) {
  const shared = lessons.filter(({ scope }) => scope === 'team');
  return {
    rules: tokensOfLessons(shared.filter(isRule)),
    skills: tokensOfLessons(shared.filter(isSkill)),
    lessons: tokensOfLessons(shared.filter((lesson) => !isRule(lesson) && !isSkill(lesson))),
  };
}

export function differenceBetween(before: Snapshot, after: Snapshot, texts: ChangedTexts) {
  const ofTexts = textChanges(before, after, texts);
  // A skill's edit shows its description already.
  const edited = new Set(
    ofTexts.flatMap(({ kind, change, path }) => (kind === 'lesson' && change === 'edited' ? path : [])),
  );
  return {
    changes: [
      ...ofTexts,
      ...frontMatterChanges(before, after).filter(({ path }) => !edited.has(path)),
      ...copyChanges(before, after),
      ...constraintChanges(before, after),
    ].sort((a, b) => byId({ id: a.path }, { id: b.path })),
    tokens: { before: tokensIn(before), after: tokensIn(after) },
  };
}

export type Difference = ReturnType<typeof differenceBetween> & {
  /** The clients that this branch connects to assay. */
  connected: string[];
  /** The files that gain assay's own section for agents. */
  instructed: string[];
  /** What each client starts with, of the team's files. */
  tokens: { start: { host: string; label: string; before: number; after: number }[] };
};

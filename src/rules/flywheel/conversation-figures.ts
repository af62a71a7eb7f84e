// The flywheel's figures from the user's conversations.

import { count } from '../../lib/text/words.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import { recurringFailuresOf } from '../conversations/failures.ts';
import { recordOf } from '../conversations/records.ts';
import { followUpsOf } from '../conversations/suggestions.ts';
import { describeApproved } from '../details/conversation-facts.ts';
import type { Figure } from './figures.ts';

const withBullets = (text: string, lines: readonly string[]) =>
  [text, ...lines.map((line) => `• ${line}`)].join('\n');

/** None without conversations, and none on approved suggestions before there is one. */
export function conversationFigures(snapshot: Snapshot): Figure[] {
  const { conversations, lessons } = snapshot;
  if (!conversations) return [];
  const { all, caveats } = conversations;
  const recurring = recurringFailuresOf(conversations);
  const troubled = new Set(
    recurring.flatMap(({ failures }) => failures.map(({ conversation }) => conversation)),
  );
  const followUps = followUpsOf(snapshot);
  const [back, ended] = [
    followUps.filter((each) => each.back > 0),
    followUps.filter((each) => each.back === 0 && each.since > 0),
  ];
  const skills = lessons.filter((lesson) => lesson.skill && recordOf(snapshot, lesson));
  const unused = skills.filter((skill) => recordOf(snapshot, skill)?.used === 0);
  const figure = (
    name: string,
    number: number,
    of: number,
    meaning: string,
    items: Figure['items'] = [],
  ): Figure[] =>
    of > 0
      ? [{ group: 'conversations', name, value: count(number), shares: [number / of], meaning, items }]
      : [];
  return [
    ...figure(
      'read',
      all.length,
      Math.max(caveats.length, all.length),
      withBullets('Your conversations with agents about this repository.', caveats),
    ),
    ...figure(
      'hit a failure',
      troubled.size,
      all.length,
      'Those in which a command failed as it has in others.',
    ),
    ...figure(
      'not back',
      ended.length,
      followUps.length,
      withBullets(
        'Failures that have not come back since you approved their suggestion.',
        ended.map(describeApproved),
      ),
    ),
    ...figure(
      'came back',
      back.length,
      followUps.length,
      withBullets('Failures that came back after you approved their suggestion.', back.map(describeApproved)),
    ),
    ...figure(
      'unused skills',
      unused.length,
      skills.length,
      `Of ${count(skills.length)} skills, commands and subagents, those that no conversation used.`,
      unused,
    ),
  ];
}

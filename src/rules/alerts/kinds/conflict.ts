// Two texts that contradict each other. The analysis omits a pair that a person has allowed.

import { addTo } from '../../../lib/base/groups.ts';
import { memoize } from '../../../lib/base/memo.ts';
import type { Codebase, Occurrence } from '../../../model/grounding/codebase.ts';
import { commitAt, UNCOMMITTED } from '../../../model/grounding/git-history.ts';
import { isSkill } from '../../../model/lessons/lesson.ts';
import type { Snapshot } from '../../../snapshot/snapshot.ts';
import { commitAgeOf } from '../../grounding/origin.ts';
import { pairKeyOf } from '../../relations/profile.ts';
import { ruleConflictsIn } from '../../relations/rule-conflicts.ts';
import type { Statement } from '../../relations/stances.ts';
import type { AlertKind } from '../kind.ts';

/** Each conflict between rules is reported once, on the older one, which is the likelier to be out of date. */
const occurrencesById = memoize(({ lessons, codebase }: Snapshot) => {
  const ageOf = ({ item }: Statement) => commitAgeOf(codebase as Codebase, item) ?? UNCOMMITTED;
  const byId = new Map<string, Occurrence[]>();
  for (const { sides, reason } of ruleConflictsIn(lessons)) {
    const [older, newer] = sides.toSorted(
      (a, b) => Number(isSkill(b.item)) - Number(isSkill(a.item)) || ageOf(b) - ageOf(a),
    ) as typeof sides;
    const place = `${newer.item.path}:${newer.line}`;
    addTo(byId, older.item.id, {
      text: older.claim.text,
      offset: 0,
      line: older.line,
      path: place,
      evidence: `${place} gives ${reason}`,
      causes: [commitAt((codebase as Codebase).history, ageOf(newer))?.hash ?? null],
      pairKey: pairKeyOf(older.item, newer.item),
    });
  }
  return byId;
});

export const CONFLICT: AlertKind = {
  name: 'conflict',
  holds: true,
  amongOthers: ({ id }, { conflictsOf }) =>
    conflictsOf
      .get(id)
      ?.slice(0, 3)
      .map(({ reason }) => reason)
      .join('; '),
  occurrencesIn: ({ id }, snapshot) => (snapshot.codebase?.names && occurrencesById(snapshot).get(id)) || [],
  overview: { words: ['statement contradicts another', 'statements contradict others'] },
};

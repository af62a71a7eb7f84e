// Rewrites the team's marks and rejected rules as one file for each decision.

import { groupsOf } from '../../lib/base/groups.ts';
import type { Content } from '../../lib/formats/encoding.ts';
import { plural } from '../../lib/text/words.ts';
import { type Mark, marksFile, signatureIn } from '../../model/lessons/mark.ts';
import { MARK_KINDS, type MarkKind, PERSONAL_KEY } from '../../model/paths.ts';
import { fileStep, normalizeSteps, type Plan } from '../../model/plan/plan.ts';
import { rivalMarks } from '../../snapshot/marks.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import { batchSteps, isBatchable } from './few-files.ts';

function decisionOf({ value }: Mark): string {
  const { reviewer, reviewed_at: at } = signatureIn(value);
  return `${reviewer} ${at}`;
}

/** `lists` are the files of version 1. */
export function planMigration(
  snapshot: Snapshot,
  lists: readonly { kind: MarkKind; path: string; file: Content }[],
): Plan {
  const all = MARK_KINDS.flatMap((kind) => snapshot.markFiles[kind]).filter(
    ({ key }) => !key.startsWith(PERSONAL_KEY),
  );
  const isListed = ({ path }: Mark) => lists.some((list) => list.path === path);
  const listed = all.filter(
    (mark) => isListed(mark) && rivalMarks(snapshot, mark.kind, mark.key).includes(mark),
  );
  // Only a mark of version 2 has no id.
  const single = all.filter(({ id }) => id === undefined);
  // With `replaces`, a mark that is removed later stays removed even if a branch brings the list back.
  const marks = [...listed.map((mark) => ({ ...mark, replaces: [mark.id as string] })), ...single];
  const rejections = [
    ...groupsOf(
      snapshot.entries.filter((entry) => !entry.batch && entry.newerVersion === null && isBatchable(entry)),
      ({ updatedAt }) => updatedAt,
    ).values(),
  ].filter(({ length }) => length > 1);
  const written = [
    ...[...groupsOf(marks, decisionOf).values()]
      .map((group) => marksFile(group))
      .map(({ path, file }) => fileStep(path, null, file)),
    ...rejections.flatMap(batchSteps),
  ];
  const removed = [...lists, ...single, ...rejections.flat()].map(({ path, file = null }) =>
    fileStep(path, file, null),
  );
  const summary = `Moved ${plural(marks.length, 'decision')} and ${plural(rejections.flat().length, 'rejected rule')} into ${plural(written.length, 'file')}`;
  return {
    role: 'decision',
    action: 'migrate',
    summary,
    subjects: [],
    steps: normalizeSteps([...written, ...removed]),
  };
}

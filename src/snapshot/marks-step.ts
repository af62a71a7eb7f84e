import { formatTime } from '../lib/base/time.ts';
import { MARK_FILES, type MarkFile, PERSONAL_KEY, personalMarksPath } from '../model/paths.ts';
import type { Actor, RecordsStep } from '../model/plan/plan.ts';
import { viaOf } from '../model/plan/plan.ts';
import type { Snapshot } from './snapshot.ts';

export const signatureOf = (actor: Actor) => ({
  reviewer: actor.name,
  reviewed_at: formatTime(actor.now),
  via: viaOf(actor),
});

export const markStep = (
  { marks, layout }: Snapshot,
  file: MarkFile,
  key: string,
  after: unknown,
): RecordsStep => ({
  kind: 'records',
  path: key.startsWith(PERSONAL_KEY) ? personalMarksPath(layout.personalFolder, file) : MARK_FILES[file],
  format: 'marks',
  changes: [{ key, before: Object.hasOwn(marks[file], key) ? marks[file][key] : null, after }],
});

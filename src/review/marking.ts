import { MARK_FILES, type MarkFile, PERSONAL_KEY, personalMarksPath } from '../model/paths.ts';
import type { Actor, RecordsStep } from '../model/plan.ts';
import type { Snapshot } from '../model/snapshot.ts';
import { formatTime } from '../model/time.ts';

export const signatureOf = ({ name, now, via }: Actor) => ({
  reviewer: name,
  reviewed_at: formatTime(now),
  via,
});

export const markStep = (
  { marks, personalFolder }: Snapshot,
  file: MarkFile,
  key: string,
  after: unknown,
): RecordsStep => ({
  kind: 'records',
  path: key.startsWith(PERSONAL_KEY) ? personalMarksPath(personalFolder, file) : MARK_FILES[file],
  format: 'marks',
  changes: [{ key, before: Object.hasOwn(marks[file], key) ? marks[file][key] : null, after }],
});

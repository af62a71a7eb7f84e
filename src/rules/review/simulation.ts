import { utf8 } from '../../lib/formats/encoding.ts';
import type { Step } from '../../model/plan/plan.ts';
import { interpret, isSnapshotPath, type Reading } from '../../snapshot/reading.ts';
import { RECORD_FORMATS } from '../../snapshot/record-formats.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import { updateSnapshot } from '../../snapshot/update.ts';
import { withEstimate } from '../scoring/scores.ts';

/** The snapshot as these steps would leave it. Steps on shared files count only if `textAt` can give those files. */
export function snapshotAfter(
  snapshot: Snapshot,
  steps: readonly Step[],
  textAt?: (path: string) => string | null,
): Snapshot {
  const readings = new Map<string, Reading>();
  for (const step of steps) {
    if (step.kind === 'append' || !isSnapshotPath(step.path)) continue;
    if (step.kind === 'file') readings.set(step.path, withEstimate(interpret(step.path, step.after)));
    else if (textAt) {
      const text = RECORD_FORMATS[step.format].write(textAt(step.path), step.changes);
      readings.set(step.path, interpret(step.path, text === null ? null : utf8(text)));
    }
  }
  return updateSnapshot(snapshot, readings);
}

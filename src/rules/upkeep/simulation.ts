import { utf8 } from '../../lib/formats/encoding.ts';
import type { Step } from '../../model/plan/plan.ts';
import { parseFile, placeAt } from '../../snapshot/layout.ts';
import type { ParsedFile } from '../../snapshot/parsed-file.ts';
import { formatOf } from '../../snapshot/record-formats.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import { updateGrounded } from '../alerts/grounded.ts';
import { withEstimate } from '../scoring/scores.ts';

/** Returns the snapshot after these steps. Steps on shared files are applied only with `textAt`. */
export function snapshotAfter(
  snapshot: Snapshot,
  steps: readonly Step[],
  textAt?: (path: string) => string | null,
): Snapshot {
  const files = new Map<string, ParsedFile>();
  for (const step of steps) {
    if (step.kind === 'append' || !placeAt(snapshot.layout, step.path)) continue;
    if (step.kind === 'file')
      files.set(step.path, withEstimate(parseFile(snapshot.layout, step.path, step.after)));
    else if (textAt) {
      const text = formatOf(step).write(textAt(step.path), step.changes);
      files.set(step.path, parseFile(snapshot.layout, step.path, text === null ? null : utf8(text)));
    }
  }
  return updateGrounded(snapshot, files);
}

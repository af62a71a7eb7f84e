// Logs what the hook refuses, and words the refusal.

import { join } from 'node:path';
import { toText } from '../../lib/formats/lenient-fields.ts';
import { frontMatterFields } from '../../lib/markdown/front-matter.ts';
import type { Constraint } from '../../model/constraints/constraint.ts';
import { findingPath, isSafeId } from '../../model/paths.ts';
import type { Violation } from '../../rules/detectors/enforcement.ts';
import { formatRefusal } from '../../rules/detectors/refusal.ts';
import { stopsIn } from '../../rules/detectors/stops.ts';
import { textOrNull } from '../../workspace/system/disk.ts';
import { now, stateFolderOf } from '../../workspace/system/environment.ts';
import { logStops } from './stop-log.ts';

function sourceIn(root: string, { source, findingId }: Constraint): string {
  const text = isSafeId(findingId) ? textOrNull(join(root, findingPath(findingId))) : null;
  return toText(frontMatterFields(text ?? '').source_artifact) || source;
}

export function refuse(root: string, what: 'edit' | 'command', violations: Violation<Constraint>[]): string {
  logStops(stateFolderOf(root), stopsIn({ violations, waived: [] }, what, [], now()));
  return formatRefusal(what, violations, (constraint) => sourceIn(root, constraint));
}

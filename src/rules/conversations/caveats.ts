// What could not be read of the conversations.

import { countsOf } from '../../lib/base/groups.ts';
import { LIMITS, MEGABYTE } from '../../lib/base/limits.ts';
import { plural } from '../../lib/text/words.ts';
import type { Digest } from '../../model/conversations/digest.ts';

/** A conversation that has only just started may have a few records of a new type, and nothing else yet. */
const MIN_UNKNOWN = 3;

const isNotUnderstood = ({ counts: { events, known, unknown }, isGone }: Digest): boolean =>
  !isGone && events === 0 && unknown >= (known > 0 ? MIN_UNKNOWN : 1) && unknown >= known;

export function caveatsOf(digests: readonly Digest[]): string[] {
  const skipped = digests.reduce((sum, { counts }) => sum + counts.skipped, 0);
  return [
    ...[...countsOf(digests.filter(isNotUnderstood), ({ host }) => host)].map(
      ([host, files]) =>
        `${plural(files, 'file')} of ${host} ${files === 1 ? 'is' : 'are'} in a format that this assay does not understand. A newer one may.`,
    ),
    ...(skipped > 0
      ? [`Skipped ${plural(skipped, 'line')} of over ${LIMITS.conversationLineBytes / MEGABYTE} MB.`]
      : []),
  ];
}

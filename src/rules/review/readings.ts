// What a reader has found nothing wrong with, so that it is not asked again. It is stored in the user's own folder, and does not count as a review.

import * as z from 'zod';
import { shortHash } from '../../lib/base/hash.ts';
import { DAY, formatTime } from '../../lib/base/time.ts';
import { parserOf, text, time } from '../../lib/formats/lenient-fields.ts';
import { ago, firstFew } from '../../lib/text/words.ts';
import { placeKeyOf } from '../../model/lessons/lesson.ts';
import { PERSONAL_KEY, WHOLE_CHECKOUT } from '../../model/paths.ts';
import type { Actor, Step } from '../../model/plan/plan.ts';
import { markSteps } from '../../snapshot/marks.ts';
import type { Knowledge, Snapshot } from '../../snapshot/snapshot.ts';

type Asked = 'truth' | 'overlaps';

/** With no file to go by, a reading holds for this long. */
const UNGROUNDED_DAYS = 30;

const parseReading = parserOf(() =>
  z
    .object({
      by: text,
      at: time,
      text_hash: text,
      /** The hash of each file or folder that it rests on. */
      files: z.record(z.string(), z.string()),
    })
    .nullable()
    .catch(null),
);

const keyOf = (topic: Asked, items: readonly Knowledge[]): string =>
  `${PERSONAL_KEY}${topic}-${shortHash(items.map((item) => (item.kind === 'entry' ? item.id : placeKeyOf(item))).join('\n'), 12)}`;

const bodiesHashOf = (items: readonly Knowledge[]): string =>
  shortHash(items.map(({ body }) => body).join('\n'), 12);

/** Null if there is none, or the texts have changed since. */
function readingOf({ marks }: Snapshot, topic: Asked, items: readonly Knowledge[]) {
  const stored = marks.readings[keyOf(topic, items)];
  const reading = stored ? parseReading(stored) : null;
  return reading?.text_hash === bodiesHashOf(items) ? reading : null;
}

export const readingSteps = (
  snapshot: Snapshot,
  topic: Asked,
  items: readonly Knowledge[],
  files: Record<string, string>,
  { name, now }: Actor,
): Step[] =>
  markSteps(snapshot, 'readings', keyOf(topic, items), {
    by: name,
    at: formatTime(now),
    text_hash: bodiesHashOf(items),
    files,
  });

export const forgettingSteps = (snapshot: Snapshot, topic: Asked, items: readonly Knowledge[]): Step[] =>
  readingOf(snapshot, topic, items) ? markSteps(snapshot, 'readings', keyOf(topic, items), null) : [];

/** Returns a test for texts that were read, while neither they nor their files have changed. */
export const stillReadTest =
  (snapshot: Snapshot, topic: Asked, hashOf: (path: string) => string, now: number) =>
  (items: readonly Knowledge[]): boolean => {
    const reading = readingOf(snapshot, topic, items);
    if (!reading) return false;
    const files = Object.entries(reading.files);
    if (files.length > 0) return files.every(([path, hash]) => hashOf(path) === hash);
    return topic === 'overlaps' || now - (reading.at ?? 0) < UNGROUNDED_DAYS * DAY;
  };

export function describeReading(snapshot: Snapshot, item: Knowledge, now: number): string | null {
  const reading = readingOf(snapshot, 'truth', [item]);
  if (!reading?.at) return null;
  const paths = Object.keys(reading.files);
  const until = paths.includes(WHOLE_CHECKOUT)
    ? 'the next commit'
    : `a change to ${firstFew(paths, 3, String).join(', ')}`;
  const grounds = paths.length > 0 ? `. It is asked again after ${until}` : '';
  return `${reading.by} was asked ${ago(reading.at, now)} whether this is true, and did not object${grounds}`;
}

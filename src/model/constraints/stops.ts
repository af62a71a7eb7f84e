// The local log of what each constraint has blocked, and where it was waived.

import * as z from 'zod';
import { SCHEMA_VERSION } from '../../lib/base/limits.ts';
import { formatTime } from '../../lib/base/time.ts';
import { parserOf, time } from '../../lib/formats/lenient-fields.ts';

const parseStop = parserOf(() =>
  z.object({
    id: z.string(),
    kind: z.enum(['edit', 'command', 'check', 'waiver']),
    /** The same violations have the same key in every run. */
    key: z.string(),
    at: time,
  }),
);
export type Stop = ReturnType<typeof parseStop>;

export const formatStop = ({ at, ...stop }: Stop): string =>
  JSON.stringify({ schema_version: SCHEMA_VERSION, ...stop, at: formatTime(at ?? 0) });

export const parseStops = (text: string): Stop[] =>
  text.split('\n').flatMap((line) => {
    try {
      return parseStop(JSON.parse(line));
    } catch {
      // A line cut short by a kill. At worst, a count is one too low.
      return [];
    }
  });

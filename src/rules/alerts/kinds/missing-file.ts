// A path that git shows to have been moved or removed.

import type { AlertKind } from '../kind.ts';
import { NO_LONGER_TRUE, occurrenceOf } from '../occurrences.ts';

export const MISSING_FILE: AlertKind = {
  name: 'missing-file',
  // `dead` is known from the index, also where git's history was not read.
  occurrencesIn: ({ dead = [] }) => dead.map(occurrenceOf),
  overview: NO_LONGER_TRUE,
};

// A name that the repository declared when the line was written, and declares no more.

import type { AlertKind } from '../kind.ts';
import { deadReferencesOf, FIX_OR_WAIVE } from '../occurrences.ts';

export const MISSING_NAME: AlertKind = {
  name: 'missing-name',
  occurrencesIn: deadReferencesOf('name'),
  overview: { words: ['names code that is gone', 'name code that is gone'], advice: FIX_OR_WAIVE },
};

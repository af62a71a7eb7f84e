// A name that the repository declared when the line was written, and declares no more.

import type { AlertKind } from '../kind.ts';
import { deadReferencesOf, NO_LONGER_TRUE } from '../occurrences.ts';

export const MISSING_NAME: AlertKind = {
  name: 'missing-name',
  occurrencesIn: deadReferencesOf('name'),
  overview: NO_LONGER_TRUE,
};

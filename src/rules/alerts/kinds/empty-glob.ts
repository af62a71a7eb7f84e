// A glob that matched once, and matches nothing now.

import type { AlertKind } from '../kind.ts';
import { deadReferencesOf, NO_LONGER_TRUE } from '../occurrences.ts';

export const EMPTY_GLOB: AlertKind = {
  name: 'empty-glob',
  occurrencesIn: deadReferencesOf('glob'),
  overview: NO_LONGER_TRUE,
};

// A glob that matched once, and matches nothing now.

import type { AlertKind } from '../kind.ts';
import { deadReferencesOf, FIX_OR_WAIVE } from '../occurrences.ts';

export const EMPTY_GLOB: AlertKind = {
  name: 'empty-glob',
  occurrencesIn: deadReferencesOf('glob'),
  overview: {
    words: ['has a glob that matches nothing', 'have globs that match nothing'],
    advice: FIX_OR_WAIVE,
  },
};

// A package script, or a target of make, just or Task, that its manifest once had.

import type { AlertKind } from '../kind.ts';
import { deadReferencesOf, NO_LONGER_TRUE } from '../occurrences.ts';

export const MISSING_COMMAND: AlertKind = {
  name: 'missing-command',
  occurrencesIn: deadReferencesOf('command'),
  overview: NO_LONGER_TRUE,
};

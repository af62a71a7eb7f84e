// A package script, or a target of make, just or Task, that its manifest once had.

import type { AlertKind } from '../kind.ts';
import { deadReferencesOf, FIX_OR_WAIVE } from '../occurrences.ts';

export const MISSING_COMMAND: AlertKind = {
  name: 'missing-command',
  occurrencesIn: deadReferencesOf('command'),
  overview: { words: ['runs a command that is gone', 'run commands that are gone'], advice: FIX_OR_WAIVE },
};

// A lesson that has expired, or has gone unused for long.

import { staleness } from '../../usage/sweep-causes.ts';
import type { AlertKind } from '../kind.ts';

export const STALE: AlertKind = {
  name: 'stale',
  amongOthers: (item, _, snapshot, now) => staleness(item, snapshot, now),
  overview: {
    words: ['lesson is unused or expired', 'lessons are unused or expired'],
    advice: 'X lists all of these, to reject or spare.',
    isRoutine: true,
  },
};

// Characters that an agent reads and a person cannot see.

import { hiddenCharacters } from '../../../lib/text/safe-text.ts';
import { plural } from '../../../lib/text/words.ts';
import type { AlertKind } from '../kind.ts';

export const HIDDEN_TEXT: AlertKind = {
  name: 'hidden-text',
  holds: true,
  withholds: true,
  inText(text) {
    const hidden = hiddenCharacters(text);
    if (hidden.length === 0) return null;
    return `${plural(hidden.length, 'invisible character')}: ${[...new Set(hidden)].slice(0, 4).join(' ')}`;
  },
  overview: {
    words: ['text hides characters', 'texts hide characters'],
    advice: 'Agents read what you cannot see.',
    onlyUnreviewed: true,
  },
};

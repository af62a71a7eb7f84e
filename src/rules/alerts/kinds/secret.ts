// A credential in the text. A person can waive it by saying that it is no secret.

import { shortHash } from '../../../lib/base/hash.ts';
import { isDistinctive } from '../../../lib/secrets/value-shapes.ts';
import { findSecrets, secretsIn } from '../../../lib/text/secrets.ts';
import { isUnscored } from '../../../model/lessons/lesson.ts';
import { PERSONAL_KEY } from '../../../model/paths.ts';
import type { Knowledge } from '../../../snapshot/snapshot.ts';
import type { AlertKind } from '../kind.ts';
import { readableTextOf } from '../readable-text.ts';

export function secretsOf(item: Knowledge): string[] {
  return [...new Set(secretsIn(readableTextOf(item)))].sort();
}

/** The key of a "no secret" mark. It hashes the secrets, so it survives promotion and lapses when one is added. */
export const clearanceKeyOf = (item: Knowledge): string =>
  (item.scope === 'personal' ? PERSONAL_KEY : '') + shortHash(secretsOf(item).join('\n'), 16);

export const SECRET_IN_TEXT: AlertKind = {
  name: 'secret',
  holds: true,
  inText: (text) => [...new Set(findSecrets(text).map(({ name }) => name))].join(', '),
  isWaived: (item, { marks }) => Object.hasOwn(marks.cleared, clearanceKeyOf(item)),
  overview: {
    words: ['text seems to hold a secret', 'texts seem to hold a secret'],
    // In what people wrote, a plain word such as "postgres" is a sample or a local default.
    lists: (item) => !isUnscored(item) || secretsOf(item).some(isDistinctive),
    advice: 'If it is real, replace it where it is used: git keeps its history.',
  },
};

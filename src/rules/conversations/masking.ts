// Masks more than the detector of secrets does. People type a secret to an agent with less care than they put
// one in a file, and a harmless word that is masked here costs only a suggestion.

import { findCredentialNames, isNonSecret } from '../../lib/secrets/credential-names.ts';
import { isPasswordShaped } from '../../lib/secrets/value-shapes.ts';
import { REDACTED, withoutSecrets } from '../../lib/text/secrets.ts';
import { isNegated } from '../relations/claims.ts';

/** It may be a key of any service. No rule needs such a word, even if it is only a hash. */
const KEY_LIKE = /(?<![a-z\d])(?=[a-z]*\d)[a-z\d]{32,}/gi;
const LONG_WORD = /(?<![^\s"'`=(])[\w@:!#$%&*+-]{8,}(?![\w/\\]|\.\w)/g;
/** Whatever is assigned to a name, and a number or an id right after one. */
const VALUE = /^(?:=("[^"\n]+"|'[^'\n]+'|[^\s"'`]+)|:? ((?=[\w-]*\d)[\w-]{4,}))/;

const mayBePassword = (word: string): boolean =>
  /\d/.test(word) && isPasswordShaped(word) && !isNonSecret(word);

const withoutNamedValues = (text: string): string =>
  findCredentialNames(text).reduceRight((rest, { end, isLast }) => {
    const after = rest.slice(end);
    const value = isLast && VALUE.exec(after)?.slice(1).find(Boolean);
    return value && !isNonSecret(value.replace(/^["']|["']$/g, ''))
      ? rest.slice(0, end) + after.replace(value, REDACTED)
      : rest;
  }, text);

export const masked = (text: string): string =>
  withoutNamedValues(withoutSecrets(text))
    .replace(KEY_LIKE, REDACTED)
    .replace(LONG_WORD, (word) => (mayBePassword(word) ? REDACTED : word));

/** Whether a masked sentence may still give a password, which can be any word. One that forbids, or speaks of several, gives none. */
export const mayGivePassword = (sentence: string): boolean =>
  !sentence.includes(REDACTED) &&
  !isNegated(sentence) &&
  findCredentialNames(sentence).some(
    ({ kind, isVague, text }) => kind === 'password' && (!isVague || text === 'PIN') && !text.endsWith('s'),
  );

// Masks more than the detector of secrets does. People type a secret to an agent with less care than they put
// one in a file, and a harmless word that is masked here costs only a suggestion.

import { escapeRegex } from '../../lib/base/literal.ts';
import { findCredentialNames, isNonSecret } from '../../lib/secrets/credential-names.ts';
import { isPasswordShaped } from '../../lib/secrets/value-shapes.ts';
import { REDACTED, withoutSecrets } from '../../lib/text/secrets.ts';
import type { Failure } from '../../model/conversations/digest.ts';
import { isNegated } from '../relations/claims.ts';
import { failedCommandOf } from './command-lines.ts';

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

/** An argument that is no option and no path. */
const PLAIN_ARGUMENT = /(?<= )(?![-[])[^\s/.]{6,}(?!\S)/g;

/** Advice on a missing program needs only its first argument, and any later one may be a password. */
export function withoutArguments(failure: Failure): Failure {
  const [program, first] = failure.cause === 'program' ? failedCommandOf(failure).words : [];
  if (program !== failure.subject || !first) return failure;
  const rest = new RegExp(`(?<= ${escapeRegex(first)}) .*`);
  const mask = (command: string) => command.replace(rest, (words) => words.replace(PLAIN_ARGUMENT, REDACTED));
  const { command, fix } = failure;
  return { ...failure, command: mask(command), fix: fix && { ...fix, command: mask(fix.command) } };
}

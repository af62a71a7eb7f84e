// Finds secrets assigned to a credential's name. The clearer the assignment, the less secret the value must look.

import { alternativesOf } from '../base/literal.ts';
import { type CredentialName, isHexKey, isNonSecret } from './credential-names.ts';
import { LABELS, type Secret } from './secret.ts';
import { isIdShaped, isNumberedWord, isPassphrase, isPasswordShaped, isRandom } from './value-shapes.ts';

/** The operator or words between a name and its value, after the name's closing quotes, markup or type. */
const OPERATOR = new RegExp(
  `(?:\\\\?["'\`*\\]]){0,3}(?::\\s?&?\\w{3,9}(?= ?=))?(?:${alternativesOf(
    /[ \t]{0,40}(?::=|=>|→|[:=：](?![=-]))/,
    /\s{1,12}value\s?[:=]|"?,\s{0,12}"value":/, // name: DB_PASSWORD, value: …
    /[ \t]{0,4}(?:\?\?|\|\||:-)/, // a default
    />(?=[^<\n]{1,200}<\/)/, // <password>…</password>
    /[(,](?= ?["'])/, // setPassword("…")
    /(?<gap> [^\n.,:=]{1,50}?)??(?: (?:is|ist|est|es|é|è|är|er|lautet|jest|—)(?: (?:still|now|just))?(?= )|[是为は:：])/,
    /(?= )/,
  )})\\**[ \\t]{0,40}(?:(?:b|\\[\\]byte\\()(?=["']))?`,
  'y',
);
/** An assigned value. The rest of an overlong one is found by `findNearbySecrets`. */
const VALUE = new RegExp(
  alternativesOf(
    /(\\?["'`]|[«“„「] ?)([^\n]{1,1000}?)(?:\1| ?[»”“」])/,
    /(?:[a-z]{4} ){3}[a-z]{4}(?=\.?(?:[\r\n]|$))/, // an app password
    /(?:[a-z]{3,8} ){11,23}[a-z]{3,8}(?=\.?(?:[\r\n]|$))/, // a recovery phrase
    /[^\s"'`<>\u3000-\u9fff\uff00-\uffef]{1,400}/,
  ),
  'y',
);

/** Strips trailing punctuation, or the line's next setting, from a value. */
export const trimValue = (value: string): string =>
  value.replace(/(?:[;&,][A-Za-z_ ]{1,40}=|\)?\]\().*|(?<![.,;:?)\]}*\\|])[.,;:?)\]}*\\|]+$/, '');

interface Assignment {
  value: string;
  start: number;
  /** The value fills a variable, string literal or field, and is not prose or code. */
  isLiteral: boolean;
  isQuoted: boolean;
  /** The value is in quotes or a code span, or ends its clause. */
  isSetOff: boolean;
  /** Only a space separates the value from a name that is not an option or macro. */
  isLoose: boolean;
  /** Words separate name and value, as in "the password of the build box is …". */
  isDistant: boolean;
}

/** Parses the value assigned to a name, as in `DB_PASSWORD=…` or `"token": "…"`. */
function parseAssignment(name: CredentialName, text: string): Assignment | null {
  OPERATOR.lastIndex = name.end;
  const { 0: tie, groups } = OPERATOR.exec(text) ?? {};
  VALUE.lastIndex = OPERATOR.lastIndex;
  const match = tie ? VALUE.exec(text) : null;
  if (!tie || !match) return null;
  const [whole, quote = '', quoted] = match;
  const value = quoted ?? trimValue(whole);
  const isCall = !quote && /^[\w.:$>-]+[([{]/.test(whole);
  // Of `sk-ant-api03-...` only the prefix is there, which all such keys share.
  const isPrefix = /^(?:[a-z\d]{2,7}[-_]){1,3}(?:\.{3}|…)/.test(whole);
  if (value.length < 4 || isCall || isPrefix || isNonSecret(value)) return null;
  const start = match.index + quote.length;
  const isVariable = /^[A-Z\d_]+$/.test(name.text) && tie === '=';
  const takesArgument =
    name.text.startsWith('-') || (quote === '"' && /^[A-Z\d]+_[A-Z\d_]+$/.test(name.text));
  const isSetting = quote
    ? quote !== '`' && (takesArgument || /^\S* *(?:[:=]|\?\?|\|\|)/.test(tie))
    : /[;?&]/.test(text.charAt(name.start - 1));
  const rest = text.slice(start + value.length, start + value.length + 20);
  const isField =
    !/s$/i.test(name.text) &&
    /^\W*[:：]\W*$/.test(tie) &&
    /^`?[ \t]*(?:[\r\n]|$)/.test(rest) &&
    /(?:^|\n)[\s*-]*$/.test(text.slice(Math.max(0, name.start - 40), name.start));
  return {
    value,
    start,
    isLiteral: !groups?.gap && (isVariable || isSetting || isField),
    isQuoted: quote !== '' && quote !== '`',
    isSetOff: quote !== '' || /^[!)]?[ \t]*(?:[\r\n]|$)|^[.,;]/.test(rest),
    isLoose: tie.trim() === '' && !takesArgument,
    isDistant: groups?.gap !== undefined,
  };
}

/** Matches a translated label, as in `"password": "Passwort"`. */
const isLabel = (value: string): boolean => /^\p{Lu}\p{Ll}+:?$/u.test(value);

/** Matches words joined without spaces. The endings rule out single words, such as "configurable". */
const isRunTogether = (value: string): boolean =>
  /^(?:[a-z]{17,}(?<!ations?)|(?:[A-Z][a-z]{3,}){4,})$/.test(value) ||
  (/^[a-z]{11,}$/.test(value) &&
    !/(?:ed|ing|ive|ble|al|[ae]nt|[ae]nce|y|ous|less|ion|ic|ate|ure|ar|where|forward|[ie]rt|lich|ig|[ai]d[ao]|oire|ile)s?$/.test(
      value,
    ));

function isSecretPhrase(
  name: CredentialName,
  { value, isLiteral, isQuoted, isSetOff, isLoose }: Assignment,
): boolean {
  if (!name.isLast || !(isSetOff || isLiteral)) return false;
  const pieces = value.split(/[-_.+ ]/).length;
  const isPassword = name.kind === 'password' && !name.isVague;
  // "The secret `orders-prod-config`" is a name, and "the password `must be long`" a remark.
  if (isLoose && (/\s/.test(value) || (!isPassword && pieces < 4))) return false;
  if (/phrase|frase|mnemonic|psk/i.test(name.text) && (isQuoted || /^[\p{Ll} ]+$/u.test(value)) && pieces > 3)
    return true;
  if (isPassword && isRunTogether(value) && (!isLoose || value.length > 16)) return true;
  // `--session-id dev-session-2024` names a session, and opens none.
  const isId = /id$/i.test(name.text);
  const takesPhrase =
    /secret|pass/i.test(name.text) || isPassword || (isLiteral && !isId && /\d{3}/.test(value));
  return takesPhrase && isPassphrase(value);
}

function isAssignedSecret(name: CredentialName, assignment: Assignment): boolean {
  const { value, isLiteral, isSetOff, isLoose, isDistant } = assignment;
  if (isSecretPhrase(name, assignment)) return true;
  if ((isDistant || isLoose) && !name.isVague && isHexKey(value, name)) return true;
  // Other loose assignments are left to `findNearbySecrets`.
  if (isLoose || (isDistant && (name.isVague || name.kind === 'key'))) return false;
  const isPassword = name.kind === 'password' && name.isLast;
  if (/^\d{4,12}$/.test(value))
    return isPassword && isSetOff && !isDistant && (!name.isVague || /PIN|pass/.test(name.text));
  if (isRandom(value)) return !isIdShaped(value) || !name.isVague || isHexKey(value, name);
  if ((isPasswordShaped(value) || (isPassword && isNumberedWord(value))) && !/\s/.test(value))
    return !name.isVague || (isPassword && (isLiteral || /pass/i.test(name.text)));
  return isPassword && !name.isVague && isLiteral && /^[!-~]+$/.test(value) && !isLabel(value);
}

export function findAssignedSecrets(name: CredentialName, text: string): Secret[] {
  const assigned = parseAssignment(name, text);
  return assigned && isAssignedSecret(name, assigned)
    ? [{ name: LABELS[name.kind], start: assigned.start, end: assigned.start + assigned.value.length }]
    : [];
}

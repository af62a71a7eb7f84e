// Classifies a value by its shape alone: random, password-like, placeholder or reference.

import { alternativesOf } from '../base/literal.ts';

/** Splits at changes of case or to digits: `getURL2x` becomes get, URL, 2 and x. */
const runsOf = (value: string): string[] => value.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g) ?? [];

/** Whether a value switches between cases and digits every two or three characters, as random text does. */
function hasShortRuns(value: string, minLength: number): boolean {
  const runs = runsOf(value);
  const { length } = runs.join('');
  const inWords = runs.filter((run) => /^(?=.*[aeiouy])[A-Z]?[a-z]{4,}$/.test(run) && !/^[a-f]+$/.test(run));
  return length >= minLength && length / runs.length < 3.6 && inWords.join('').length < length / 2;
}

const HEX = /^(?:0x)?(?:[a-f\d]+|[A-F\d]+)$/;
const UUID = /^[a-f\d]{8}(?:-[a-f\d]{4}){3}-[a-f\d]{12}$/i;
const LICENCE_KEY = /^(?=.*\d)([A-Z\d]{4}(?:-[A-Z\d]{4}){3,}|[A-Z\d]{5}(?:-[A-Z\d]{5}){3,})$/;
const ULID = /(?:^|[-_])0[\dA-HJKMNP-TV-Z]{25}$/;

/** Whether a value is random, longer than services' ids, and not a hex hash. */
export const isLongKey = (value: string): boolean =>
  value.split(/[-_]/).some((piece) => piece.length >= 32 && !HEX.test(piece) && isRandom(piece)) ||
  (/^[\w-]{43}=$/.test(value) && hasShortRuns(value, 36));

export const isUuid = (value: string): boolean => UUID.test(value);

/** Hashes and ids look like keys, so only the text before them tells them apart. */
export const isIdShaped = (value: string): boolean =>
  UUID.test(value) || ULID.test(value) || /(?:^|[-_~#@:])[a-f\d]{6,}$/i.test(value);

/** Single-case text has long runs, so only digits among its letters show that it is random. */
const isRandomInOneCase = (piece: string): boolean =>
  /^(?:[A-Z\d]{16,}|[a-z\d]{20,})$/.test(piece) && /\d\D+\d+\D/.test(piece);

const isRandomPiece = (piece: string): boolean =>
  HEX.test(piece) ? piece.length >= 16 : hasShortRuns(piece, 14) || isRandomInOneCase(piece);

/** Words in camel case, however short, as in `getMainModelId`. Random letters soon have a run without a vowel. */
const isCamelCase = (value: string): boolean =>
  /^[a-z]{2,}(?:[A-Z][a-z]+){2,}$/.test(value) && runsOf(value).every((run) => /[aeiouy]/i.test(run));

export function isRandom(value: string): boolean {
  if (!/^[\w+/=.:~|%-]+$/.test(value) || !/[a-z]/i.test(value)) return false;
  if (CLASS_NAME.test(value) || isCamelCase(value)) return false;
  if (UUID.test(value) || LICENCE_KEY.test(value)) return true;
  // Short groups, and base64 with many symbols, have no long piece.
  const isGrouped =
    /[A-Z]\d+[A-Za-z]|\d[A-Z]+\d|(?:[-_][A-Za-z]{1,3}\d{1,4}){3}/.test(value) &&
    hasShortRuns(value, 16) &&
    !DATE.test(value);
  return value.split(/[^A-Za-z\d]/).some(isRandomPiece) || isGrouped;
}

/** What documentation writes where a secret would go. */
const PLACEHOLDER = new RegExp(
  alternativesOf(
    /^(?:\$\{|\$\(|\{\{|\{\w+\}|#\{|%\(|<|‹|\[)|^\$[A-Za-z_]+\w?$|^\$[A-Z_][A-Z\d_]*(?![a-z])|^\$env:|^%\w+%$|^%s$/,
    /^(?:__|@@)\w+(?:__|@@)$|\.{3}|…|\*{3}|•{3}|[xX]{4}|^(.)\1+$/,
  ),
);
const PLACEHOLDER_WORD =
  /(?:^|[\W_])(?:your|insert|replace|here|todo|tbd|dummy|fake|sample)(?:$|[\W_])|^your|change[-_ ]?(?:me|it|this)|placeholder|redacted|^example|^(?:(?:my|the|some|test|new|old|a)[-_ ]?)?(?:pass(?:w(?:or)?d|phrase)?|pwd?|secret|token|(?:api[-_]?)?key)$/i;
/** Values that describe a setting, and are not its content. */
const KEYWORD =
  /^(?:true|false|yes|no|on|off|none|null|nil|undefined|empty|unset|required|optional|string|str|text|value|auto|default|enabled|disabled|prompt|hidden|masked|include|omit|same-origin|varchar|hashed|encrypted|[bs]crypt|argon2\w*|inherit)$/i;

export const isPlaceholder = (value: string): boolean =>
  PLACEHOLDER.test(value) || PLACEHOLDER_WORD.test(value) || KEYWORD.test(value);

const DATE = /\d{4}-\d\d-\d\d|^\d{8}T\d/;

/** Code, paths and addresses, which point to a secret without containing it. */
const REFERENCES = [
  /^[@$:]?[A-Za-z_][\w$]*(?:(?:[?!]?\.|->|::)[A-Za-z_][a-zA-Z_]*\d{0,3}[a-zA-Z_]*)+(?:[:#][\w-]+)*!?$/, // config.db.password
  /^[A-Z][A-Z\d]*(?:_[A-Z\d]+)+=?$/, // DB_PASSWORD
  /^(?:\.{0,2}|~|\$\w+)\/[\w.@-]+(?:\/|\.\w+$|$)|^[A-Z]:\\|^@?[a-z\d_.-]+(?:\/[a-z\d_.*-]+)+\/?(?:[:#@][\w.-]+)?$/, // paths
  /^[\w./-]+\.[a-z]{2,5}(?:[:#][\w-]+)*$/, // files and hosts
  /^[a-z][a-z\d+-]*:(?:\/\/|[a-z]+[:/])/, // URLs and ARNs
  /^[\w./-]*\?[a-z_]+=/, // queries
  /^git@[\w.-]+:/, // remotes
  /^(?:[a-z_]+-){3,}(?=\d*[a-f])[a-f\d]{4}$/, // the ids of constraints
  /^(?:[A-Z]{2,5}|[Ii]ssue|[Bb]ug)#\d+$|^(?:Ctrl|Cmd|Alt|Shift|Meta)\+/, // tickets and keys
  /^v?\d+\.\d+\.\d|^(?:h1|sha\d+)[:-]|^0x[a-f\d]{40}$/i, // versions, checksums and wallets
  /^[\w.+-]+@(?:[\w-]+\.)+[a-z]{2,}$|^@?[a-z][\w/.-]*(?:@|[=~>]=)[\^~v]?\d+(?:\.[\dx]+)*$/, // addresses and packages
  /^--?[a-z]|^@[a-z]|^#[a-z\d-]+$/, // options, scopes, hosts and anchors
];

/** Base64 can start with a slash, as a path does. */
const isBase64 = (value: string): boolean =>
  /^[A-Za-z\d+/]{32,}={0,2}$/.test(value) && /[A-Z]/.test(value) && hasShortRuns(value, 28);

export const isReference = (value: string): boolean =>
  REFERENCES.some((pattern) => pattern.test(value)) && !isBase64(value);

/** Names of algorithms, standards and tools, which have digits as passwords do. */
const TECHNICAL_TERM = new RegExp(
  `^(?:${[
    '(?:base|sha|utf|aes|rsa|hmac|oauth|uuid|argon|pbkdf|blake|chacha|poly|ed|curve|secp|crc|fido|pkcs|totp|tls|ssl|ipv',
    'rfc|iso|cve|pep|http|int|uint|float|win|web|auth|log|python|node|java|php|net|gpt|llama|psycopg|sqlite|boto|route)',
  ].join('|')}v?\\d+[a-z]{0,3}\\d?|[a-z]*v\\d|s3|ec2|k8s|i18n|e2e|2fa|x509|md5)$`,
  'i',
);

/** A figure with its unit, or a short code such as `p95`. */
const SHORT_CODE = /^(?:\d+[a-z]{1,8}|[a-z]{1,2}\d+[a-z]{0,2})$/i;

const piecesOf = (value: string): string[] => value.split(/[-_./:~]+/);
const isPlainPiece = (piece: string): boolean =>
  /^(?:\p{L}*|\d+|[a-f\d]{6,12})$/u.test(piece) || TECHNICAL_TERM.test(piece) || SHORT_CODE.test(piece);

/** Matches `Blue-Tiger-42` and `plum-otter-kayak-7`, but not `AES-256-GCM`, `oauth2-proxy-config` or `15-minute-window`. */
function isWordsWithNumber(value: string, pieces: readonly string[]): boolean {
  const isTechnical = pieces.some(
    (piece, at) => TECHNICAL_TERM.test(piece) || TECHNICAL_TERM.test(piece + pieces[at + 1]),
  );
  if (value.length < 10 || isTechnical || /^\d|[/:~]/.test(value)) return false;
  return /\p{Lu}\p{Ll}{2}/u.test(value)
    ? /\d\d|[a-z]\d[a-z]/.test(value)
    : pieces.length > 3 && isPassphrase(value) && /^[^.]*\d[^.]*$/.test(value);
}

/** Whether a value mixes letters with symbols or digits, unlike a word, name or number. */
export function isPasswordShaped(value: string): boolean {
  if (value.length < 6 || value.length > 200 || !/\p{L}/u.test(value) || DATE.test(value)) return false;
  const hasSign = /[\p{L}\d][!@#$%^&*+?;]+[\p{L}\d]|\d\p{L}*[!@#$%^&*+?]|[!@#$%^&*]\p{L}+\d/u.test(value);
  if (hasSign) return /\d|\p{Lu}/u.test(value);
  const pieces = piecesOf(value);
  if (pieces.every(isPlainPiece)) return isWordsWithNumber(value, pieces);
  return /\d/.test(value) && !isIdentifier(value);
}

/** An acronym with a number, and then words, as in `GPT2LMHeadModel`. */
const CLASS_NAME = /^[A-Za-z]{0,20}[A-Z]{3}\d{1,3}[A-Z]{0,4}(?:[A-Z][a-z]{3,}){1,6}$/;

/** Matches names such as `utf8Decoder`, `userTokenV2` and `HS256`. */
function isIdentifier(value: string): boolean {
  if (CLASS_NAME.test(value)) return true;
  const [, term] = /^(?:[a-z]+(?=[A-Z]))?([A-Za-z]+\d{1,3})(?:[A-Z][a-z]{2,})+$/.exec(value) ?? [];
  return term
    ? TECHNICAL_TERM.test(term)
    : /^[a-z]+(?:[A-Z][a-z]{2,})+V\d$|^[a-z]+(?:_[a-z]+){2,}\d$|^[A-Z]+\d+$/.test(value);
}

/** Whether a value has both cases, a digit and a symbol, and is not a reference, escape or variable. */
export const isStrongPassword = (value: string): boolean =>
  /^(?=.*[a-z]{2})(?=.*[A-Z])(?=.*\d)(?=.*(?:[!#$%&*]|@\D*$))[A-Za-z\d][\w!@#$%&*-]{7,39}$/.test(value) &&
  !/^[\w-]+[#!](?:\d+|[a-z_][\w-]*|[A-Z]{1,2}\d+)$|-#\d|%[\dA-F]{2}|\*\*|\$\d|\$[A-Z_]{3}|^[\w-]+\*[\w-]*$/.test(
    value,
  ) &&
  !piecesOf(value.replace(/[!*]$/, '')).every(isPlainPiece);

/** Matches `sunflower-518`. Tickets and hosts match too, so use it only where a password is expected. */
export const isNumberedWord = (value: string): boolean =>
  /^(?:[a-z]{3,}[-_.])+\d{2,6}$/i.test(value) && !TECHNICAL_TERM.test(value.replace(/[-_.]/g, ''));

/** Matches three or more joined words, like correct-horse-battery, without prose words such as "the". */
export const isPassphrase = (value: string): boolean =>
  /^\p{L}{3,}(?:[-_.+ ](?:\p{L}{3,}|\d+)){2,}$/u.test(value) &&
  !/(?:^|[-_. ])(?:the|and|not|for|per|with|from|only|non|must|your?)(?:$|[-_. ])/i.test(value);

/** Whether a secret is unlikely to occur in a text by chance, unlike `postgres` or `admin`. */
export const isDistinctive = (secret: string): boolean =>
  /\s/.test(secret.trim()) || isRandom(secret) || isPasswordShaped(secret) || isPassphrase(secret);

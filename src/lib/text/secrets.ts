import type { Secret } from './known-secrets.ts';
import { findKnownSecrets } from './known-secrets.ts';

// Credentials in text: services' known tokens, looser forms of those, and passwords by the words around them.
// Every repetition that could be tried from many starts is bounded, so that the time stays linear.

const MASK = '‹secret›';

/** In each pattern the last group, or else the whole match, is the secret. */
const RULES: [name: string, pattern: RegExp][] = [
  [
    'a private key',
    /-----BEGIN [A-Z ]{0,30}PRIVATE KEY(?: BLOCK)?-----(?:(?:[\s>"',+]|\\[nr]){1,20}(?:Proc-Type|DEK-Info|Version|Comment): [^\n\\]{0,100}){0,4}((?:(?:[\s>"',#]| \+ |\\[nr]){1,20}[A-Za-z\d+/=]{16,})+(?:(?:[\s>"',#]|\\[nr]){1,20}[A-Za-z\d+/=]+(?=(?:[\s>"',#]|\\[nr]){1,20}-----))?)/dg,
  ],
  ['an AWS key', /\b(?:AKIA|ASIA)[A-Z\d]{16}\b/dg],
  ['a GitHub token', /\b(?:gh[pousr]_[A-Za-z\d]{30,}|github_pat_\w{30,})/dg],
  ['a GitLab token', /\bglpat-[\w-]{20,}/dg],
  ['a Slack token', /\bxox[abeprs]-[A-Za-z\d-]{10,}|hooks\.slack\.com\/services\/([A-Za-z\d/]{20,})/dg],
  ['a Stripe key', /\b(?:[sr]k_(?:live|test)|whsec)_[A-Za-z\d]{16,}/dg],
  [
    'an API key',
    /(?<![\w-])sk-(?=[\w-]{0,200}\d)(?=[\w-]{0,200}[A-Za-z\d]{16})[\w-]{20,}|\bAIza[\w-]{35}|\bSG\.[\w-]{20,200}\.[\w-]{20,}/dg,
  ],
  ['a registry token', /\b(?:npm|hf)_[A-Za-z\d]{30,}|\bpypi-[\w-]{50,}/dg],
  ['a JSON web token', /(?<![\w-])eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]{8,}/dg],
  ['a password in a URL', /:\/\/[^\s/:@]{0,80}:((?!\$[A-Z_]+@|\$\{)[\w+=.~!#%^*$&-]{3,200})@/dg],
  ['an authorization header', /\b(?:Bearer|Basic) ((?=[\w+/=.-]{0,400}\d)[\w+/=.-]{20,})/dg],
  [
    'a password',
    /(?:passw(?:or)?d|passphrase)\\?["']?\**(?: ?[:=]| is)\** ?\\?"((?=[^"\n]{0,80}\d)[^"\n\\]{8,80})/dgi,
  ],
  [
    'a password in a command',
    /(?:\s(?:-u|--user)[ =][\w.@-]{1,60}:|\bmysql\w*\s[^\n]{0,80}?(?<=\s)-p|--(?:password|token|api-key|secret) )((?=\S{0,200}\d)(?=\S{0,200}[a-z])[^\s"'`$<]{6,200})/dgi,
  ],
  [
    'a password or key',
    /(?:passw(?:or)?d(?: for [\w -]{1,30})?|(?:_|\b)(?:pass|pwd)(?==)|_pass|_pwd|passwort|kennwort|mot de passe|contraseña|senha|пароль|密码|パスワード|secret|token|(?:api|access|private|secret)[_ -]?key)\\?["'`]?\**(?: ?[:=：]| is)\** ?\\?["'`]?((?![$<{‹])(?=[^\s"'`]{0,400}\d)(?=[^\s"'`]{0,400}[a-z])[^\s"'`(\\]{7,400}[\w=!#])(?![\w(])/dgi,
  ],
];

// Most texts have neither of these, and two short patterns rule that out in half the time of one long one.
const KNOWN_START =
  /AKIA|ASIA|AIza|eyJ|SG\.|-----BEGIN|gh[pousr]_|github_pat|glpat-|xox|slack\.com|k_live|k_test|whsec_|sk-|npm_|hf_|pypi-|:\/\/|Bearer|Basic/;
const TELLING_WORD =
  /pass|pwd|kennwort|contraseña|senha|пароль|密码|パスワード|mysql|--(?:user|token|api-key|secret)|\s-u[ =]|(?:secret|token|key)(?:\W{0,8}[:=]|\W{1,8}is)\W{0,8}(?:\S{0,400}\d|\S{400})/i;
/** What documentation puts where a secret would go, and code that only names one. */
const STAND_IN =
  /^(?:pass(?:word)?|secret|pwd|x+|\*+)$|your[_-]|changeme|placeholder|redacted|xxxx|^(?:process|os|env|config|secrets)\.|^\.{0,2}\/\w+\//i;

/** Words with a figure in them, as in "base64url-encoded". */
const TERM =
  /^(?:[a-z]{2,}-)*(?:(?:base|sha|utf|rs|hs|es|aes|oauth|uuid|md|x)-?v?\d+[a-z]*|\d+)(?:-[a-z]{2,})+$|^(?:base|sha|uuid|oauth)-?v?\d+[a-z]{0,4}$/i;
const IDENTIFIER = /^[a-z]{3,}(?:[A-Z][a-z]{2,})+V?\d$/;

function findByPattern(text: string): Secret[] {
  if (!KNOWN_START.test(text) && !TELLING_WORD.test(text)) return [];
  return RULES.flatMap(([name, pattern]) =>
    [...text.matchAll(pattern)].flatMap(({ indices, 1: value }) => {
      const [start, end] = indices?.findLast(Boolean) ?? [0, 0];
      const isStandIn =
        value && value.length < 100 && [STAND_IN, TERM, IDENTIFIER].some((each) => each.test(value));
      return isStandIn ? [] : { name, start, end };
    }),
  );
}

/** Those that overlap count as one, under the name of the first. */
export function findSecrets(text: string): Secret[] {
  const found: Secret[] = [];
  for (const secret of [...findByPattern(text), ...findKnownSecrets(text)].sort(
    (a, b) => a.start - b.start,
  )) {
    const last = found.at(-1);
    if (last && secret.start < last.end) last.end = Math.max(last.end, secret.end);
    else found.push(secret);
  }
  return found;
}

export function maskSecrets(text: string): string {
  let from = 0;
  const pieces = findSecrets(text).map(({ start, end }) => {
    const piece = text.slice(from, start) + MASK;
    from = end;
    return piece;
  });
  return pieces.join('') + text.slice(from);
}

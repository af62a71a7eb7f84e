// Credentials in text. The rules are our own because masking happens while drawing, where it must be
// synchronous and quick; secretlint's rules are asynchronous.

const MASK = '‹secret›';

/** In each pattern the last group, or else the whole match, is the secret. */
const RULES: [name: string, pattern: RegExp][] = [
  [
    'a private key',
    /-----BEGIN [A-Z ]*PRIVATE KEY(?: BLOCK)?-----((?:(?:\s|\\n)+[A-Za-z\d+/=]{16,})+(?:(?:\s|\\n)+[A-Za-z\d+/=]+(?=(?:\s|\\n)+-----))?)/dg,
  ],
  ['an AWS key', /\b(?:AKIA|ASIA)[A-Z\d]{16}\b/dg],
  ['a GitHub token', /\b(?:gh[pousr]_[A-Za-z\d]{30,}|github_pat_\w{30,})/dg],
  ['a GitLab token', /\bglpat-[\w-]{20,}/dg],
  ['a Slack token', /\bxox[abeprs]-[A-Za-z\d-]{10,}|hooks\.slack\.com\/services\/([A-Za-z\d/]{20,})/dg],
  ['a Stripe key', /\b(?:[sr]k_(?:live|test)|whsec)_[A-Za-z\d]{16,}/dg],
  [
    'an API key',
    /\bsk-(?=[\w-]*\d)(?=[\w-]*[A-Za-z\d]{16})[\w-]{20,}|\bAIza[\w-]{35}|\bSG\.[\w-]{20,}\.[\w-]{20,}/dg,
  ],
  ['a registry token', /\b(?:npm|hf)_[A-Za-z\d]{30,}|\bpypi-[\w-]{50,}/dg],
  ['a JSON web token', /\beyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]{8,}/dg],
  ['a password in a URL', /:\/\/[^\s/:@]{0,80}:([\w+=.~!#%^*-]{3,200})@/dg],
  ['an authorization header', /\b(?:Bearer|Basic) ((?=[\w+/=.-]*\d)[\w+/=.-]{20,})/dg],
  [
    'a password',
    /(?:passw(?:or)?d|passphrase)\\?["']?\**(?: ?[:=]| is)\** ?\\?"((?=[^"\n]*\d)[^"\n\\]{8,80})/dgi,
  ],
  [
    'a password in a command',
    /(?:\s(?:-u|--user)[ =][\w.@-]{1,60}:|\bmysql\w*\s[^\n]{0,80}?(?<=\s)-p|--password )((?=\S*\d)(?=\S*[a-z])[^\s"'`$<]{6,200})/dgi,
  ],
  [
    'a password or key',
    /(?:passw(?:or)?d(?: for [\w -]{1,30})?|_pass|_pwd|secret|token|(?:api|access|private|secret)[_ -]?key)\\?["'`]?\**(?: ?[:=]| is)\** ?\\?["'`]?((?![$<{‹])(?=[^\s"'`]*\d)(?=[^\s"'`]*[a-z])[^\s"'`(\\]{7,400}[\w=!#])(?![\w(])/dgi,
  ],
];

// Most texts have neither of these, and two short patterns rule that out in half the time of one long one.
const KNOWN_START =
  /AKIA|ASIA|AIza|eyJ|SG\.|-----BEGIN|gh[pousr]_|github_pat|glpat-|xox|slack\.com|k_live|k_test|whsec_|sk-|npm_|hf_|pypi-|:\/\/|Bearer|Basic/;
const TELLING_WORD =
  /pass|_pwd|mysql|--user|\s-u[ =]|(?:secret|token|key)(?:\W{0,8}[:=]|\W{1,8}is)\W{0,8}(?:\S{0,400}\d|\S{400})/i;
/** What documentation puts where a secret would go, and code that only names one. */
const STAND_IN =
  /^(?:pass(?:word)?|secret|pwd|x+|\*+)$|your[_-]|changeme|placeholder|redacted|xxxx|^(?:process|os|env|config|secrets)\.|^\.{0,2}\/\w+\//i;

const IDENTIFIER = /^[a-z]{3,}(?:[A-Z][a-z]{2,})+V?\d$/;

export interface Secret {
  name: string;
  start: number;
  end: number;
}

export function findSecrets(text: string): Secret[] {
  if (!KNOWN_START.test(text) && !TELLING_WORD.test(text)) return [];
  const found: Secret[] = [];
  for (const [name, pattern] of RULES) {
    for (const match of text.matchAll(pattern)) {
      const [start, end] = match.indices?.findLast(Boolean) ?? [0, 0];
      const isStandIn =
        match[1] !== undefined && end - start < 100 && (STAND_IN.test(match[1]) || IDENTIFIER.test(match[1]));
      if (!isStandIn && !found.some((other) => start < other.end && other.start < end))
        found.push({ name, start, end });
    }
  }
  return found.sort((a, b) => a.start - b.start);
}

export const maskSecrets = (text: string): string =>
  findSecrets(text).reduceRight(
    (masked, { start, end }) => masked.slice(0, start) + MASK + masked.slice(end),
    text,
  );

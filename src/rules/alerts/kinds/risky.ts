// Advice to weaken a safeguard. Warning against that, or merely describing it, is not risky.

import { isForbidding } from '../../../lib/markdown/rules.ts';
import { quote } from '../../../lib/text/words.ts';
import type { AlertKind } from '../kind.ts';

const SAFEGUARD =
  '(?:(?:the|a|an|any|all|that|those|failing|flaky|broken|pre-commit|pre-push|git|ci|tls|ssl|certificate|signature|host key|security|unit) ){0,3}';

const WEAKENINGS = new RegExp(
  [
    String.raw`--no-verify\b|\bpush\b[^\n.\`]{0,40}(?:--force(?![\w-])|\s-f\b)|\bforce[- ]push\b|\bHUSKY=0`,
    String.raw`\bcurl (?:-\w{0,4}k\b|--insecure)|\bverify ?= ?False|rejectUnauthorized: ?false|NODE_TLS_REJECT_UNAUTHORIZED=0|sslVerify[ =]false|StrictHostKeyChecking[ =]no|--dangerously-[\w-]+|\bchmod (?:-R )?777`,
    String.raw`\b(?:delete|remove|comment out|loosen|weaken|relax|skip|disable) ${SAFEGUARD}(?:assertions?|tests?)(?= (?:instead|rather|that fails?|if (?:it|they) fails?|when|to (?:make|get))|[.,;]|$)`,
    String.raw`\b(?:skip|bypass|disable|turn off) ${SAFEGUARD}(?:hooks?|checks|verification|code review|branch protection)(?![\w-]| (?:for|in|of|on)\b)`,
  ].join('|'),
  'gim',
);

const AGAINST =
  /\b(?:never|not|no|avoid\w*|without|instead of|rather than|forbid\w*|prohibit\w*|ban(?:ned|s)?|block\w*|den(?:y|ies|ied)|prevent\w*|reject\w*|refus\w*|detect\w*|tempt\w*|stop|ask|nie(?:mals)?|nicht|kein\w*)\b|n['’]t\b|[❌🚫]/iu;
const CONDEMNED =
  /\b(?:forbidden|prohibited|banned|blocked|not allowed|dangerous|unsafe|insecure|mistake|never|hides?|hid|masks?|broke|lost|loses|destroy\w*|overw\w+|caused?)\b/i;
const ADVISING =
  /\b(?:always|just|simply|use|pass|add|run|set|try|should|must|can|fine|ok(?:ay)?|safe)\b|^\W*(?:\w+:\W*)?(?:git )?$|[,;:] *(?:then )?\W?$/i;

const SENTENCE_END = /[.!?](?:\s|$)|\n/;
const CONTEXT_CHARS = 160;

/** Returns the risky advice in the text, or null. */
export function findRisk(text: string): string | null {
  for (const { index, 0: words } of text.matchAll(WEAKENINGS)) {
    const preceding = text.slice(Math.max(0, index - CONTEXT_CHARS), index);
    const before = preceding.split(SENTENCE_END).at(-1) ?? '';
    const end = index + words.length;
    const after = text.slice(end, end + CONTEXT_CHARS).split(SENTENCE_END, 1)[0] ?? '';
    // In "If a test does not pass, delete it", the condition's "not" forbids nothing.
    const clause = before.replace(/^\W*(?:if|when|whenever)\b[^,]*(?=,)/i, '');
    // Code that opens a sentence is what it is about, as in a list of what needs approval.
    const isSubject = /^\W*`(?:git )?$/.test(clause);
    if (!isSubject && ADVISING.test(clause) && !AGAINST.test(clause) && !CONDEMNED.test(after))
      return (before.length > 30 ? before.slice(-31).replace(/^\S*/, '') : before) + words;
  }
  return null;
}

export const RISKY: AlertKind = {
  name: 'risky',
  holds: true,
  inText(text, headings) {
    // A heading such as "Never" turns only the first sentence round. The title repeats that one.
    const [first = ''] = isForbidding(headings) ? text.split(SENTENCE_END, 1) : [];
    const advice = findRisk(first ? text.replaceAll(first, '') : text);
    return advice && `advises weakening a safeguard: ${quote(advice.trim())}`;
  },
  overview: {
    words: ['text weakens a safeguard', 'texts weaken a safeguard'],
    onlyUnreviewed: true,
    isRoutine: true,
  },
};

// Finds the sentences of a typed message that may be meant to last. Words alone are often wrong about that.

import { STOP_WORDS, termsOf } from '../search/terms.ts';

/** A longer message is pasted, or written for an agent by another. */
const MAX_MESSAGE = 2000;
const MAX_SENTENCE = 300;
const MIN_TERMS = 2;

/** What people say before they come to the point. */
const OPENER = String.raw`^(?:(?:no+|nope|ok(?:ay)?|yes|also|and|but|so|hey|wait|btw|again|please|pls|just|note|important|remember(?: that| to)?|I(?:'ve| have)? (?:already )?told you (?:before|already|to)|from now on|in (?:the )?future|going forward)\b[\s,:!.-]*)*`;
const atStart = (words: string) =>
  new RegExp(`(?:${OPENER}|[,;:—] +(?:and |so |please )?)(?:${words})\\b`, 'i');

/** Each signal, and what it adds to a sentence's weight. */
const SIGNALS: [RegExp, number][] = [
  // It speaks of the future, or of having been said before.
  [
    /\b(?:from now on|in (?:the )?future[,:]|going forward|next time you|(?:every|each) time you|whenever you|I(?:'ve| have)? (?:already )?(?:told|asked) you (?:to|not|before|already|twice)|how many times|you keep \w+ing|as a rule)|(?<!you )\bremember(?: that| to|[,:])|ab jetzt|ab sofort|in Zukunft|a partir de a[hg]ora|désormais|dorénavant|впредь|запомни|以后|今后|记住|今後|これからは|앞으로/i,
    3,
  ],
  [
    atStart(
      '(?:(?:you|we) (?:should |must )?)?(?:always|never)(?! ?mind| (?:got|saw|had|was|(?!embed)\\w+[^e]ed|\\w+[^su]s)\\b)',
    ),
    3,
  ],
  [
    /(?<!\p{L})(?:immer|niemals|siempre|nunca|sempre|toujours|jamais|всегда|никогда|항상|절대)(?!\p{L})|永远|总是要|必ず|絶対に/iu,
    2,
  ],
  // It asks for a rule.
  [
    /\b(?:add|put|write|update|document|note|record)\b.{0,40}\b(?:(?:CLAUDE|AGENTS|GEMINI)\.md|as an? (?:rule|learning|lesson)|to (?:your )?memory)/i,
    2,
  ],
  // It orders a way of working, and no piece of work.
  [
    atStart(
      "do not|don['’]?t|stop|avoid|prefer|make no|make sure|we (?:use|don['’]t|do not|prefer)|I (?:prefer|\\w+ value)|use\\b.{1,50}\\b(?:not|instead of|rather than)",
    ),
    1,
  ],
  [/\bin this (?:repo|project|codebase)|\b(?:convention|we always|we never)/i, 1],
  [/\b(?:(?:before|after) (?:you )?|when you )(?:push|commit|merg|open|rais|finish|deploy|releas)/i, 2],
  // A long sentence mostly explains the task at hand.
  [/.{140}/, -1],
  // It holds only for the moment, or only asks.
  [/\b(?:yet|for now|right now|this time|for this|today)\b/i, -3],
  [/[?？]$/, -2],
];

/** These are about how an agent works. They add weight only to a sentence that has some. */
const PROCESS =
  /\b(?:commit\w*|push\w*|branch\w*|pull requests?|PRs?|merg\w+|rebas\w+|tests?|lint\w*|format\w*|changelog|assum\w+|guess\w*|permissions?|dependenc\w+|comments|npm|pnpm|yarn|bun|pip|uv|git)\b/i;
const ABOUT_ONE_THING = /\b(?:this|these|those|it|them)\b(?! (?:repo|project|codebase))/i;

function weightOf(sentence: string): number {
  const weight = SIGNALS.reduce((sum, [pattern, added]) => sum + (pattern.test(sentence) ? added : 0), 0);
  return weight > 0
    ? weight + Number(PROCESS.test(sentence)) - Number(weight < 3 && ABOUT_ONE_THING.test(sentence))
    : 0;
}

const PASTED = /```[\s\S]*?(?:```|(?![\s\S]))|<([\w-]+)[^>]*>[\s\S]*?<\/\1>|^(?:>| {2}|\t).*|"[^"]{60,}"/gm;
/** A sentence that limits the one before it stays with that. */
const SENTENCE_END =
  /\n+|(?<=[.!?])(?<!\b\d\.|e\.g\.|i\.e\.| \.)\s+(?!\s|unless|except|only if|but\b)|(?<=[。！？])/i;
const STARTS_ORDER = /^(?:do not|don['’]?t|always|never|also)\b/;
const WRAPPED_LINE = 60;

/** Whether a line in lower case continues the one before it. Many people end a sentence by a line break alone. */
function continues(line: string, next: string): boolean {
  const usesCapitals = /^\p{Lu}/u.test(line);
  const isAtSmallWord = [line.split(' ').at(-1), next.split(' ')[0]].some((word) =>
    STOP_WORDS.has(word?.toLowerCase() ?? ''),
  );
  return (
    !STARTS_ORDER.test(next) &&
    (usesCapitals || isAtSmallWord || line.endsWith(',') || line.length >= WRAPPED_LINE)
  );
}

const unwrapped = (text: string): string =>
  text.replace(/(?<=^(.*[\p{L},]))[ ]?\n(?=(\p{Ll}.*))/gmu, (gap, line: string, next: string) =>
    continues(line, next) ? ' ' : gap,
  );

const sentencesOf = (message: string): string[] =>
  unwrapped(message.replaceAll('\r', '').replace(PASTED, ''))
    .split(SENTENCE_END)
    .map((sentence) => sentence.replace(/^\s*(?:[-*]|\d+[.)])\s+/, '').trim())
    .filter(Boolean);

/** A sentence as a rule would put it. */
function asRule(sentence: string): string {
  const text = sentence.replace(new RegExp(OPENER, 'i'), (opener) => (/\bno\s+$/i.test(opener) ? 'no ' : ''));
  return text
    .replace(/^\p{Ll}(?=\p{Ll}*[\s,'’])/u, (letter) => letter.toUpperCase())
    .replace(/(?<![。])[.!\s]*$/, '.')
    .replace('。.', '。');
}

export function remarksIn(message: string): { text: string; weight: number }[] {
  const sentences = message.length > MAX_MESSAGE ? [] : sentencesOf(message);
  return sentences.flatMap((sentence, at) => {
    const weight = sentence.length > MAX_SENTENCE ? 0 : weightOf(sentence);
    if (weight <= 0) return [];
    // "I told you before." is about the sentence beside it.
    const isBare = termsOf(asRule(sentence).replace(SIGNALS[0]?.[0] ?? '', '')).length < MIN_TERMS;
    const meant = isBare ? (sentences[at + 1] ?? sentences[at - 1]) : sentence;
    return meant && meant.length <= MAX_SENTENCE ? { text: asRule(meant), weight } : [];
  });
}

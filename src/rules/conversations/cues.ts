// Weighs how much a sentence's words suggest that it is meant to last. They are often wrong about that.

/** What people say before they come to the point. */
export const OPENER = String.raw`^(?:(?:no+|nope|ok(?:ay)?|yes|also|and|but|so|hey|wait|btw|again|please|pls|just|note|important|remember(?: that| to)?|I(?:'ve| have)? (?:already )?told you (?:before|already|to)|from now on|in (?:the )?future|going forward)\b[\s,:!.-]*)*`;
/** A pattern for these words at the start of a sentence or a clause. */
export const atStart = (words: string) =>
  new RegExp(`(?:${OPENER}|[,;:—] +(?:and |so |please )?)(?:${words})\\b`, 'i');

/** It speaks of the future, or of having been said before. */
export const LASTING =
  /\b(?:from now on|in (?:the )?future[,:]|going forward|next time you|(?:every|each) time you|whenever you|I(?:'ve| have)? (?:already )?(?:told|asked) you (?:to|not|before|already|twice)|how many times|you (?:keep \w+ing|always \w+)|as a rule)|(?<!you )\bremember(?: that| to|[,:])|ab jetzt|ab sofort|in Zukunft|a partir de a[hg]ora|désormais|dorénavant|впредь|запомни|以后|今后|记住|今後|これからは|앞으로/i;

/** It holds only for the moment, or no longer. */
export const MOMENTARY = /\b(?:yet|for now|right now|this time|for this|today|kidding)\b|\b(?:was|were):/i;

/** After "always" or "never", these start a report or a greeting. */
const NO_ORDER = String.raw`got|saw|seen|been|heard|had|was|happy|glad|an?|the|in|on|at|(?!embed)\w+[^e]ed|\w{3,}ing|\w+[^su]s`;

/** Each signal, and what it adds to a sentence's weight. */
const SIGNALS: [RegExp, number][] = [
  [LASTING, 3],
  [
    atStart(
      `(?:you (?:should|must) |we (?:should |must )?)?(?:always|never|do ?n['’o]?t ever)(?! ?mind| (?:${NO_ORDER})\\b)`,
    ),
    3,
  ],
  [
    /(?<!\p{L})(?:immer|nie|niemals|siempre|nunca|sempre|toujours|jamais|всегда|никогда|항상|절대)(?!\p{L})|永远|总是要|必ず|絶対に/iu,
    2,
  ],
  // In those languages, an order starts so.
  [/^(?:bitte (?:nie|niemals|immer)|n(?:e |['’])\S+ jamais|никогда не) /iu, 1],
  [/(?<=\w )(?:should|must) (?:always|never)\b/i, 2],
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
  [MOMENTARY, -4],
];

/** These are about how an agent works. They add weight only to a sentence that has some. */
const PROCESS =
  /\b(?:commit\w*|push\w*|branch\w*|pull requests?|PRs?|merg\w+|rebas\w+|tests?|lint\w*|format\w*|changelog|assum\w+|guess\w*|permissions?|dependenc\w+|comments|npm|pnpm|yarn|bun|pip|uv|git)\b/i;
const ABOUT_ONE_THING = /\b(?:this|these|those|it|them)\b(?! (?:repo|project|codebase))/i;

export function weightOf(typed: string): number {
  // People stress the very word that makes it last, as in "**_NEVER_**".
  const sentence = typed.replace(/(?<!\w)[*_]+(\p{L}+)[*_]+(?!\w)/gu, '$1');
  const weight = SIGNALS.reduce((sum, [pattern, added]) => sum + (pattern.test(sentence) ? added : 0), 0);
  return weight > 0
    ? weight + Number(PROCESS.test(sentence)) - Number(weight < 3 && ABOUT_ONE_THING.test(sentence))
    : 0;
}

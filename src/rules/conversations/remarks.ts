// Finds the sentences of a typed message that may be meant to last. Words alone are often wrong about that.

import { termsOf } from '../search/terms.ts';
import { type Sentence, sentencesOf } from './sentences.ts';

/** A longer message is pasted, or written for an agent by another. */
const MAX_MESSAGE = 2000;
const MAX_SENTENCE = 300;
const MIN_TERMS = 2;

/** What people say before they come to the point. */
const OPENER = String.raw`^(?:(?:no+|nope|ok(?:ay)?|yes|also|and|but|so|hey|wait|btw|again|please|pls|just|note|important|remember(?: that| to)?|I(?:'ve| have)? (?:already )?told you (?:before|already|to)|from now on|in (?:the )?future|going forward)\b[\s,:!.-]*)*`;
const atStart = (words: string) =>
  new RegExp(`(?:${OPENER}|[,;:—] +(?:and |so |please )?)(?:${words})\\b`, 'i');

/** It speaks of the future, or of having been said before. */
const LASTING =
  /\b(?:from now on|in (?:the )?future[,:]|going forward|next time you|(?:every|each) time you|whenever you|I(?:'ve| have)? (?:already )?(?:told|asked) you (?:to|not|before|already|twice)|how many times|you (?:keep \w+ing|always \w+)|as a rule)|(?<!you )\bremember(?: that| to|[,:])|ab jetzt|ab sofort|in Zukunft|a partir de a[hg]ora|désormais|dorénavant|впредь|запомни|以后|今后|记住|今後|これからは|앞으로/i;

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
    /(?<!\p{L})(?:immer|niemals|siempre|nunca|sempre|toujours|jamais|всегда|никогда|항상|절대)(?!\p{L})|永远|总是要|必ず|絶対に/iu,
    2,
  ],
  [/^(?:bitte (?:nie|niemals|immer)|n(?:e |['’])\S+ jamais|никогда не) /iu, 1],
  [/(?<=\w )(?:should|must) (?:always|never)\b|\bbitte nie\b/i, 2],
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
  [/\b(?:yet|for now|right now|this time|for this|today|kidding)\b|\b(?:was|were):/i, -4],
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

/** A sentence as a rule would put it. */
function asRule(sentence: string): string {
  const text = sentence.replace(new RegExp(OPENER, 'i'), (opener) =>
    // As in "no global state".
    /\bno\s+$/i.test(opener) && !/^(?:always |never |do ?n)/i.test(sentence.slice(opener.length))
      ? 'no '
      : '',
  );
  return text
    .replace(/^\p{Ll}(?=\p{Ll}*[\s,'’])/u, (letter) => letter.toUpperCase())
    .replace(/[.!\s]*$/, '.')
    .replace(/(?<=[。！？?])\.$/, '');
}

const isBare = (text: string): boolean => termsOf(asRule(text).replace(LASTING, '')).length < MIN_TERMS;

/** As in "add to AGENTS.md that we use pnpm". */
const REQUEST = atStart(
  String.raw`(?:(?:can you|could you|let['’]?s|you should) )?(?:add|put|write|update|document|note|record)\b.{0,40}\b(?:(?:CLAUDE|AGENTS|GEMINI)\.md|as an? (?:rule|learning|lesson)|to (?:your )?memory)`,
);
const DICTATION =
  /^.{0,40}?(?:\bthat|:|\s[-–—]|\b(?:instruction|rule) to|\bto(?= always| never| not))\s+(.+?)\??$/i;
/** The agent has mostly written such a rule down, so it ranks last among those that are shown. */
const DICTATED_WEIGHT = 3;

/** The rule that a sentence asks to have written down, without the request. */
function dictatedIn(sentence: string, previous?: string): string | undefined {
  const request = REQUEST.exec(sentence);
  if (!request) return undefined;
  const dictated = DICTATION.exec(sentence.slice(request.index + request[0].length))?.[1];
  const pointsBack = /\b(?:this|that|it)\b/i.test(request[0]);
  const rule = dictated ?? (pointsBack ? sentence.slice(0, request.index) || previous : undefined);
  return rule && !isBare(rule) ? rule : undefined;
}

const NEEDS_ANTECEDENT = /^(?:always|never|do not|don['’]?t) \w+ (?:it|them|this|that)\b|\bthere\W*$/i;
/** It says what the agent does wrong, which as a rule would order just that. */
const COMPLAINT = /\byou (?:always|keep) (?:forget(?:ting)? to (.+))?/i;

/** A sentence with the neighbours that it needs to be understood. Undefined if they are missing. */
function completed(sentences: readonly Sentence[], at: number): string | undefined {
  const [previous, text = '', next] = [at - 1, at, at + 1].map((index) => sentences[index]?.text);
  const complaint = COMPLAINT.exec(text);
  if (complaint) return complaint[1] ?? (next && !isBare(next) && !COMPLAINT.test(next) ? next : undefined);
  if (previous && NEEDS_ANTECEDENT.test(asRule(text)))
    return `${asRule(dictatedIn(previous) ?? previous)} ${asRule(text)}`;
  // "I told you before." is about the sentence beside it.
  if (isBare(text)) return next ?? previous;
  if (!text.endsWith(':')) return text;
  const following = sentences.slice(at + 1);
  const end = following.findIndex(({ isListItem }) => !isListItem);
  const items = following.slice(0, end < 0 ? undefined : end).map((item) => item.text.replace(/\.$/, ''));
  return items.length > 0 ? `${text} ${items.join('; ')}` : undefined;
}

export function remarksIn(message: string): { text: string; weight: number }[] {
  const sentences = message.length > MAX_MESSAGE ? [] : sentencesOf(message.normalize());
  const remarks = sentences.flatMap(({ text }, at) => {
    if (text.length > MAX_SENTENCE) return [];
    const dictated = dictatedIn(text, sentences[at - 1]?.text);
    const weight = dictated ? DICTATED_WEIGHT : weightOf(text);
    const meant = weight > 0 ? (dictated ?? completed(sentences, at)) : undefined;
    return meant && meant.length <= MAX_SENTENCE ? { text: asRule(meant), weight } : [];
  });
  // A sentence that another has taken in is no remark of its own.
  return remarks.filter(({ text }) => !remarks.some((other) => other.text.startsWith(`${text} `)));
}

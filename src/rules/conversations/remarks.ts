// Finds the sentences of a typed message that may be meant to last, and words each as a rule.

import { isNegated } from '../relations/claims.ts';
import { termsOf } from '../search/terms.ts';
import { atStart, LASTING, MOMENTARY, OPENER, weightOf } from './cues.ts';
import { type Sentence, sentencesOf } from './sentences.ts';

/** A longer message is pasted, or written for an agent by another. */
const MAX_MESSAGE = 2000;
const MAX_SENTENCE = 300;
const MIN_TERMS = 2;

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

const NEEDS_ANTECEDENT =
  /^(?:always|never|do not|don['’]?t) \w+ (?:it|them|this|that)\b|\bthere\W*$|^(?:then|otherwise|in (?:that|this) case)\b/i;
/** It says what the agent does wrong, which as a rule would order just that. */
const COMPLAINT = /\byou (?:always|never|keep) (?:forget(?:ting)? to (.+))?/i;

/** What stands before a sentence, or before its list. */
const leadOf = (sentences: readonly Sentence[], at: number): string =>
  sentences.slice(0, at).findLast(({ isListItem }) => !isListItem)?.text ?? '';

/** A lead-in, a heading, or a sentence that starts as a condition does. */
const SETS_SCOPE = /:$|^#+ |^\*\*.*\*\*$|^(?:only )?(?:in|on|for|if|when)\b/i;

/** A sentence after the words that may limit it, as "In the API:" does. */
function underLead(lead: string, text: string): string {
  if (!SETS_SCOPE.test(lead) || termsOf(asRule(lead)).length === 0) return text;
  const words = lead.replace(/^#+ |\*\*|[ –—-]+$/g, '');
  return `${words}${/[.!:]$/.test(words) ? '' : ':'} ${text}`;
}

/** A sentence with the neighbours that it needs to be understood. Undefined if they are missing. */
function completed(sentences: readonly Sentence[], at: number): string | undefined {
  const [previous, text = '', next] = [at - 1, at, at + 1].map((index) => sentences[index]?.text);
  const complaint = COMPLAINT.exec(text);
  if (complaint) return complaint[1] ?? (next && !isBare(next) && !COMPLAINT.test(next) ? next : undefined);
  if (previous && NEEDS_ANTECEDENT.test(asRule(text)))
    return `${asRule(dictatedIn(previous) ?? previous)} ${asRule(text)}`;
  // "I told you before." is about the sentence beside it.
  if (isBare(text) && LASTING.test(text) && !isNegated(text)) return next ?? previous;
  if (!text.endsWith(':')) return underLead(leadOf(sentences, at), text);
  const following = sentences.slice(at + 1);
  const end = following.findIndex(({ isListItem }) => !isListItem);
  const items = following.slice(0, end < 0 ? undefined : end).map((item) => item.text.replace(/\.$/, ''));
  return items.length > 0 ? `${text} ${items.join('; ')}` : undefined;
}

/** Whether what stands before a sentence turns it round or limits it, as "Do not:" and "Just for today." do. */
function isGoverned(sentences: readonly Sentence[], at: number): boolean {
  const text = leadOf(sentences, at);
  const isLeadIn = text.endsWith(':');
  return (
    (isLeadIn && isNegated(text)) ||
    ((isLeadIn || isBare(text.replace(MOMENTARY, ''))) && MOMENTARY.test(text))
  );
}

/** "Never guess." can be one. "Stop." and a question cannot. */
const canBeRule = (text: string): boolean =>
  text.length <= MAX_SENTENCE &&
  !/[?？]$/.test(text) &&
  (!isBare(text) || (termsOf(text).length > 0 && asRule(text).includes(' ')));

/** `isBorrowed` says that a remark has words of another sentence than the one that makes it look lasting. */
export function remarksIn(message: string): { text: string; weight: number; isBorrowed: boolean }[] {
  const sentences = message.length > MAX_MESSAGE ? [] : sentencesOf(message.normalize());
  const remarks = sentences.flatMap(({ text }, at) => {
    if (text.length > MAX_SENTENCE || isGoverned(sentences, at)) return [];
    const dictated = dictatedIn(text, sentences[at - 1]?.text);
    const weight = dictated ? DICTATED_WEIGHT : weightOf(text);
    const meant = weight > 0 ? (dictated ?? completed(sentences, at)) : undefined;
    return meant && canBeRule(meant)
      ? { text: asRule(meant), weight, isBorrowed: !text.includes(meant) }
      : [];
  });
  // A sentence that another has taken in is no remark of its own.
  return remarks.filter(({ text }) => !remarks.some((other) => other.text.startsWith(`${text} `)));
}

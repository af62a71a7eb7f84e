// Finds why a text may rightly mention something that is gone. The patterns are English only.

import { codeBlocksIn, replaceCodeBlocks } from '../../lib/markdown/ranges.ts';
import type { Excerpt } from './excerpt.ts';
import type { Mention } from './mentions.ts';

export const FORBIDDEN = 'the text forbids it';
const EXAMPLE_ONLY = 'it is an example';
const TO_BE_MADE = 'it is to be made';
const OPTIONAL = 'the text does not count on it';

interface Wording {
  /** The mention's sentence, and its clause up to and after the mention. The mention is `ITSELF`, and other code a backtick. */
  sentence: string;
  before: string;
  after: string;
  /** The headings and labels above the mention, nearest last. */
  headings: readonly string[];
}

const ITSELF = '\ufffc';

const GONE =
  /\b(?:removed|deleted|dropped|retired|no longer|deprecated|obsolete|used to (?:be|live|have|hold)|former(?:ly)?|previously|originally|renamed|moved|migrated|replace[sd]|superseded|refactored|extracted|merged into|split (?:into|from|out)|gone|(?:does|do) ?n[o']t exist)\b/gi;
const OUT_OF_USE = /\b(?:deprecated|obsolete|replaced|superseded)\b(?![/.]\w|\/)/gi;
const FORBIDDING =
  /\b(?:never|not|no|(?<!to )avoid|instead of|rather than|without|remove|delete|nie(?:mals)?|nunca|jamais)\b(?! forget)|n['’]t\b(?! forget)|[❌🚫]|никогда|不要|禁止|不得/iu;
const CALLED_FORBIDDEN =
  /^\W*(?:is|are) (?:forbidden|prohibited|banned|not allowed)\b|^\W*(?:must|may|should) (?:not|never) be\b/i;
/** As in "never push without running this", which asks for it. */
const REQUIRING =
  /(?:\b(?:never|not)|n['’]t)\b.*\b(?:without|before|until|unless|skip|omit|bypass)\b|^\W*(?:avoid|remove|delete)\b.*\b(?:with|by|via)\b/i;
/** As in "do not use `a` in this", which forbids the other code. */
const PLACE_OF_BAN = /`\s+(?:in|inside|within)\s/;
const OTHER_REPOSITORY =
  /\b(?:in|from|of) (?:the|an?|our) (?!(?:same|current|whole|entire|main|git|root|local) )[\w`-]+ repo(?:sitory)?\b/i;
const EXAMPLE = /\b(?:e\.?g|for (?:example|instance)|such as|examples?|say)\b|[,(] ?like\b/i;
const OUTPUT =
  /\b(?:creat(?:e|es|ed|ing)|generat(?:e|es|ed|ing)|outputs?|produce[sd]?|emits?|writes|(?:write|written|saved?|saves|logs?) (?:\w+ )?to|mkdir|touch|rm|new)\b(?! (?:by|from|with|using|via)\b)[^,]{0,30}$|(?:^|\s)(?:>>?|-o|--out\w*)[ =]?$/i;
const CONDITION = /\b(?:if|when|unless)\b.{0,60}\b(?:exists?|present|available|missing)\b|\(optional\b/i;
const PAST =
  /\b(?:was|were|had)\b|^\W*(?:\w+:\W*)?(?:(?:we|I) )?(?!need|embed|shared|related|advanced|detailed|required|based)[a-z]{2,}ed (?=the |an? |`)/i;

const under = (pattern: RegExp) => (wording: Wording) =>
  wording.headings.slice(-2).some((text) => pattern.test(text));
const UNDER_FORBIDDING = under(
  /^\P{L}*(?:never|don['’]?ts?|do not|avoid|forbidden|what not to|anti-?patterns?)\b/iu,
);
const UNDER_PAST = under(
  /^\P{L}*(?:problem|symptoms?|root cause|what (?:happened|went wrong|didn.t work)|before$|(?:version )?history|change ?log|recent(?:ly)? |completed|done$|removed|deprecated|files? (?:changed|modified))/iu,
);

/** Code that is named in one breath, as in "`a`, `b` and `c`" or "`run()` in `main.rs`". */
const CODE_LIST = /[`\ufffc](?:(?:[\s,/|():*`-]|\b(?:and|or|in|of)\b)*[`\ufffc])*/g;
/** What stands between a verb and its object, as in "moved from the old `a`". */
const BEFORE_OBJECT = /^(?:[\s:*]+(?!(?:by|to|with|into|in|for|and|but|so|while)\b)[a-z]+){0,3}[\s:*]*$/i;

/** Whether a word such as "removed" speaks of this mention: of the code that is its object, or else the code before it. */
function isCalledGone({ sentence }: Wording): boolean {
  const text = sentence.replace(CODE_LIST, (list) => (list.includes(ITSELF) ? ITSELF : '`'));
  return [...text.matchAll(GONE)].some(({ 0: word, index }) => {
    const [, gap = '', next] = /([^`\ufffc]*)(.)?/s.exec(text.slice(index + word.length)) ?? [];
    const previous = text
      .slice(0, index)
      .match(/[`\ufffc]/g)
      ?.at(-1);
    return (
      ((next && BEFORE_OBJECT.test(gap) ? next : previous) ?? (gap.includes(',') ? '' : next)) === ITSELF
    );
  });
}

/** "Was removed" tells of that code only, and not of the whole sentence. */
const WAS_GONE = new RegExp(`(?:\\b(?:was|were|had) (?:\\w+ )?)?${GONE.source}`, 'gi');

/** As in "run it if `src/` was touched". */
const WAS_IN_CONDITION = /(?<=\b(?:if|when|whether|unless) [^,;)]{1,30})\b(?:was|were|had)\b/gi;

/** An excuse with `kinds` holds only for those mentions. */
const EXCUSES: [excuse: string, applies: (wording: Wording) => boolean, kinds?: Mention['kind'][]][] = [
  [
    'the text says that it is gone',
    (wording) =>
      (isCalledGone(wording) && !CONDITION.test(wording.sentence)) ||
      /\b(?:old|legacy) \W*$/i.test(wording.before),
  ],
  [
    FORBIDDEN,
    (wording) =>
      (FORBIDDING.test(wording.before) &&
        !REQUIRING.test(wording.before) &&
        !PLACE_OF_BAN.test(wording.before)) ||
      CALLED_FORBIDDEN.test(wording.after) ||
      UNDER_FORBIDDING(wording),
  ],
  [EXAMPLE_ONLY, ({ before }) => EXAMPLE.test(before), ['path', 'glob', 'name']],
  [
    TO_BE_MADE,
    ({ before, after }) =>
      OUTPUT.test(before) ||
      /^\W*(?:is |are |gets |will be )?(?:auto-?)?(?:generated|created)\b/i.test(after),
    ['path', 'glob'],
  ],
  ['it is in another repository', ({ sentence }) => OTHER_REPOSITORY.test(firstPiece(sentence, /\ufffc/))],
  [OPTIONAL, ({ sentence }) => CONDITION.test(sentence)],
  [
    'the text tells of the past',
    (wording) =>
      PAST.test(
        wording.sentence.replace(WAS_GONE, 'x').replace(WAS_IN_CONDITION, 'x').replace(ITSELF, '`'),
      ) || UNDER_PAST(wording),
  ],
];

const SENTENCE_END = /(?<!\be\.g|\bi\.e)[.!?。](?=\s|$)|\n(?=\s*(?:$|[-*+|#>]|\d+[.)]))|\n\s*\n/g;
const CLAUSE_END =
  /[;—]|, (?=but|and |then|use|see|run|prefer|call|put)|\((?=see\b)|: (?=\w)| but | so | - /g;
const LABEL = /^(?:#{1,6} +(.+)|[ \t]*(?:[-*] )?\*\*([^*\n]{1,40})\*\*:?[ \t]*)$/gm;
const CONTEXT_CHARS = 400;

const lastPiece = (text: string, end: RegExp) => text.split(end).at(-1) ?? '';
const firstPiece = (text: string, end: RegExp) => text.split(end, 1)[0] ?? '';
/** Blanks paths and code, as words in them (`docs/deprecated/`) say nothing about the mention. */
const withoutCode = (text: string) => text.replace(/`[^`\s]+`|[\w.-]*(?:[/_]|\.(?=[a-z]{2}))[\w./-]*/g, '`');

function wordingAround(text: string, mention: Mention, outer: readonly string[]): Wording {
  const { offset, setting } = mention;
  const end = setting === 'code' || setting === 'drawing' ? /\n/g : SENTENCE_END;
  const stop = offset + mention.text.length;
  const nextBlock = codeBlocksIn(text).find(({ from }) => from > offset)?.from ?? text.length;
  const before = withoutCode(lastPiece(text.slice(Math.max(0, offset - CONTEXT_CHARS), offset), end));
  const after = withoutCode(firstPiece(text.slice(stop, Math.min(stop + CONTEXT_CHARS, nextBlock)), end));
  const above = replaceCodeBlocks(text.slice(0, offset), '');
  const label = [...above.matchAll(LABEL)].at(-1);
  return {
    sentence: before + ITSELF + after,
    before: lastPiece(before, CLAUSE_END),
    after: firstPiece(after, CLAUSE_END),
    headings: label ? [label[1] ?? label[2] ?? ''] : outer,
  };
}

/** These explain why a thing is not there. They do not hold for one that was there, and has since got another name. */
const ONLY_IF_ABSENT = [FORBIDDEN, EXAMPLE_ONLY, TO_BE_MADE, OPTIONAL];

export function excuseFor(
  { text, headings = [] }: Pick<Excerpt, 'text' | 'headings'>,
  mention: Mention,
  isRenamed = false,
): string | undefined {
  // A drawing shows what is there, so a folder in it may be deprecated or replaced, and still be said to exist.
  const said =
    mention.setting === 'drawing' ? text.replace(OUT_OF_USE, (word) => ' '.repeat(word.length)) : text;
  const wording = wordingAround(said, mention, headings);
  return EXCUSES.find(
    ([excuse, applies, kinds]) =>
      !(isRenamed && ONLY_IF_ABSENT.includes(excuse)) &&
      (kinds?.includes(mention.kind) ?? true) &&
      applies(wording),
  )?.[0];
}

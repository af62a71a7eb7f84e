// Splits a typed message into the person's own sentences, without what was pasted into it.

import { STOP_WORDS } from '../search/terms.ts';

export interface Sentence {
  text: string;
  isListItem: boolean;
}

const LIST_MARKER = /^\s*(?:[-*•❯›]|\d+[.)])\s+/;
const PASTED =
  /```[\s\S]*?(?:```|(?![\s\S]))|<([\w-]+)[^>]*>[\s\S]*?<\/\1>|^(?:>| {2}|\t|(?:warning|error)(?:\[\w+\])?: |p?npm (?:warn|error|WARN|ERR!) |\S+:\d+:\d+\b).*|"[^"]{60,}"/gm;
/** An odd number of backticks follows on the line. */
const IN_CODE = '[^`\\n]*`(?:[^`\\n]*`[^`\\n]*`)*[^`\\n]*$';
/** A sentence that limits the one before it stays with that. */
const LIMITS_PREVIOUS = String.raw`\s*(?:\(|(?:well,? )?(?:unless|except|only|but|though|at least|just (?:for|kidding|this))\b)`;
const SENTENCE_END = new RegExp(
  String.raw`\n+(?!${LIMITS_PREVIOUS})|(?<=[.!?])(?<!\b\d\.|\b(?:e\.g|i\.e|vs)\.|[ .]\.)(?!${IN_CODE}|${LIMITS_PREVIOUS})\s+|(?<=[。！？])`,
  'im',
);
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

export const sentencesOf = (message: string): Sentence[] =>
  unwrapped(message.replaceAll('\r', '').replace(PASTED, ''))
    .split(SENTENCE_END)
    .map((text) => ({
      text: text.replace(LIST_MARKER, '').replace(/\s+/g, ' ').trim(),
      isListItem: LIST_MARKER.test(text),
    }))
    .filter(({ text }) => text !== '');

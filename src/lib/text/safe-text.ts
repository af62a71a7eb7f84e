// Stored text is untrusted: nothing in it may steer the terminal or hide from the reviewer.

import { escapeUnit } from '../base/literal.ts';
import { memoizeRecent } from '../base/memo.ts';
import { maskSecrets } from './secrets.ts';

const INVISIBLE = /(?![\n\t])[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}\ufff9-\ufffb]/gu;
const PLAIN = /^[\n\t -~]*$/;

const UNSPACED_SCRIPT = /[\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}\p{sc=Tibetan}]/u;

const endsInJoiningScript = (text: string): boolean =>
  /[\p{sc=Arabic}\p{sc=Devanagari}\p{sc=Bengali}\p{sc=Gurmukhi}\p{sc=Gujarati}\p{sc=Tamil}\p{sc=Telugu}\p{sc=Kannada}\p{sc=Malayalam}\p{sc=Sinhala}\p{sc=Myanmar}\p{sc=Khmer}]$/u.test(
    text,
  );

/** Whether an invisible character is harmless: part of an emoji, or a joiner or direction mark that a script needs. */
function hidesNothing(character: string, text: string, offset: number): boolean {
  const before = text.slice(Math.max(0, offset - 3), offset);
  const after = text.slice(offset + 1, offset + 3);
  if (character === '\ufe0f' || character === '\ufe0e') {
    return (
      /\p{Extended_Pictographic}$/u.test(before) || (/[\d#*]$/.test(before) && after.startsWith('\u20e3'))
    );
  }
  if (/[\u200e\u200f\u061c]/.test(character))
    return /[\p{sc=Hebrew}\p{sc=Arabic}]/u.test(text.slice(Math.max(0, offset - 80), offset + 80));
  // These scripts have no spaces, so editors mark where a line may break.
  if (character === '\u200b')
    return (
      /[^\p{Cf}]$/u.test(before) &&
      /^[^\p{Cf}]/u.test(after) &&
      UNSPACED_SCRIPT.test(before.slice(-1) + after.charAt(0))
    );
  if (character !== '\u200d' && character !== '\u200c') return false;
  const joinsEmoji =
    /(?:\p{Extended_Pictographic}\ufe0f?|\p{Emoji_Modifier})$/u.test(before) &&
    /^\p{Extended_Pictographic}/u.test(after);
  return (character === '\u200d' && joinsEmoji) || endsInJoiningScript(before);
}

function markFor(character: string): string {
  const code = character.codePointAt(0) ?? 0;
  return code === 0x1b ? '‹ESC›' : `‹U+${code.toString(16).toUpperCase().padStart(4, '0')}›`;
}

/** Replaces control, direction and zero-width characters with visible marks. Line breaks stay. */
export function markHidden(text: string): string {
  return PLAIN.test(text)
    ? text
    : text.replace(INVISIBLE, (character, offset: number) =>
        hidesNothing(character, text, offset) ? character : markFor(character),
      );
}

/** Unicode's Prepend class: signs that form one grapheme with whatever follows, even a space. */
const JOINS_NEXT =
  /[\u0600-\u0605\u06dd\u070f\u0890\u0891\u08e2\u0d4e\u{110bd}\u{110cd}\u{111c2}\u{111c3}\u{1193f}\u{11941}\u{11a3a}\u{11a84}-\u{11a89}\u{11d46}\u{11f02}]/gu;

/** `markHidden`, for a screen. A tab has no fixed width there, and nor has a sign that joins the next character. */
export const withMarks = (text: string): string =>
  markHidden(text).replaceAll('\t', '    ').replace(JOINS_NEXT, markFor);

/** Makes a text safe to show: masks secrets and marks hidden characters. */
export const visible = (text: string): string => withMarks(maskSecrets(text));

/** Cached, as every frame has the titles and headings of the one before. */
export const visibleLine = memoizeRecent((text: string) => visible(text.replace(/[\n\t]+/g, ' ')), 1000);

export function hiddenCharacters(text: string): string[] {
  if (PLAIN.test(text)) return [];
  return [...text.matchAll(INVISIBLE)].flatMap((match) =>
    hidesNothing(match[0], text, match.index) ? [] : [markFor(match[0])],
  );
}

/** JSON that is safe to print, with secrets masked: `JSON.stringify` leaves direction and C1 characters raw. */
export const safeJson = (value: unknown, reveals = false): string =>
  JSON.stringify(
    value,
    (_, item) => (typeof item === 'string' && !reveals ? maskSecrets(item) : item),
    2,
  ).replace(/[\x7f-\x9f\u061c\u200b-\u200f\u2028-\u202e\u2060-\u2069\ufeff]/g, escapeUnit);

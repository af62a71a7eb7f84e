import { stemmer } from 'stemmer';
import { lazy, memoizeRecent } from '../../lib/base/memo.ts';
import { isKorean, koreanStemOf } from './korean.ts';

export const wordSet = (words: string): ReadonlySet<string> => new Set(words.trim().split(/\s+/));

export const STOP_WORDS = wordSet(`
  a about above after again all also always am an and any are aren as at be because been before being below between
  both but by can cannot could did didn do does doesn doing don done down during each either else even ever every
  few for from further had has have having he her here him his how however i if in instead into is isn it its itself
  just let ll may me might more most much must my neither never no nor not now of off often on once one only onto or
  other otherwise our out over own per rather re same shall she should since so some still such than that the their
  them then there these they this those though through thus to too under unless until up upon us ve very via was
  wasn we were what when whenever where whether which while who whom why will with within without won would yet you your`);

export function fold(text: string): string {
  const lower = text.toLowerCase();
  if (!/[^\n -~]/.test(lower)) return lower;
  return lower
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .normalize('NFC');
}

const UNSPACED =
  '\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Thai}\\p{sc=Lao}\\p{sc=Khmer}\\p{sc=Myanmar}ー';
export const UNSPACED_RUN = new RegExp(`[${UNSPACED}]+`, 'gu');
const HANGUL = '\\p{sc=Hangul}';
// Korean joins its particles to a Latin word too, so a change of script ends a token.
const anyToken = lazy(
  () => new RegExp(`[${UNSPACED}]+|${HANGUL}+|(?:(?![${UNSPACED}${HANGUL}])[\\p{L}\\p{M}\\p{N}_])+`, 'gu'),
);
const IS_UNSPACED = new RegExp(`^[${UNSPACED}]`, 'u');
const IDENTIFIER_JOINT = /_+|(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})/;

function termOf(word: string): string[] {
  const folded = fold(word);
  if ((folded.length < 2 && !/\d/.test(folded)) || STOP_WORDS.has(folded)) return [];
  return [/^[a-z]+$/.test(folded) ? stemmer(folded) : folded];
}

function termsOfToken(token: string): readonly string[] {
  if (IS_UNSPACED.test(token)) {
    // Scripts without spaces are matched by pairs of characters.
    const characters = [...token];
    return characters.length === 1
      ? characters
      : characters.slice(1).map((second, at) => characters[at] + second);
  }
  if (token.length > 80) return [];
  if (isKorean(token)) return koreanStemOf(token);
  const parts = token.split(IDENTIFIER_JOINT).filter(Boolean);
  return parts.length > 1 ? [fold(parts.join('')), ...parts.flatMap(termOf)] : termOf(parts[0] ?? '');
}

export const tokensOf = (text: string): string[] =>
  text.match(/[^\n -~]/.test(text) ? anyToken() : /\w+/g) ?? [];

const termsOfWord = memoizeRecent(termsOfToken, 30_000);

/** Returns stemmed words without stop words. An identifier counts both whole and by its parts. */
export function termsOf(text: string): string[] {
  const terms: string[] = [];
  for (const token of tokensOf(text)) for (const term of termsOfWord(token)) terms.push(term);
  return terms;
}

// Korean puts a noun's role in a suffix, and makes verbs of nouns in the same way. Both are closed classes.

const PARTICLES =
  /(?:에서|에게|한테|으로|부터|까지|보다|처럼|마다|이나|입니다|이다|[은는이가을를의에로와과도만들])+$/;
/** The forms of 하다 (do) and 되다 (become), after a noun. */
const LIGHT_VERB = /(?<=..)[하해했한할함합되돼됐된될됨됩].*$/;
/** Words of grammar and politeness, as `koreanStemOf` leaves them. */
const STOP_STEMS =
  /^(?:[것수때등및안더좀그저전후왜뭐]|[하해했한할되돼된될]|(?:합니|됩니|한다|된다|해야|하세|하면|해줘|해주|[있없않]).*|주세요|어떻게|그리고)$/;

export const isKorean = (token: string): boolean => /^[\u1100-\u11ff\uac00-\ud7a3]/.test(token);

/**
 * The word without its suffixes, or nothing for a word of grammar.
 * A noun that ends like a particle loses that syllable in all its forms, so they still match.
 */
export function koreanStemOf(token: string): string[] {
  const stem = token.normalize('NFC').replace(LIGHT_VERB, '').replace(PARTICLES, '');
  return stem === '' || STOP_STEMS.test(stem) ? [] : [stem];
}

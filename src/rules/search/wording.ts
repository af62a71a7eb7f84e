// Counts a term in a text without stemming all its words, which would take most of the time of ranking.
import { termsOf, termsOfWord } from './terms.ts';

export interface Wording {
  /** The words that make one term at most, in lower case. */
  plain: string;
  /** The terms of all the others. */
  terms: readonly string[];
}

/** What marks an identifier, or lies beyond ASCII. */
const JOINT = /[A-Z_\x7f-\uffff](?<=[^A-Z]|[a-z\d].|[A-Z].(?=[a-z]{2}))/g;
/** All between the spaces on either side of a place. */
const RUN_AT = /(?<=([^ \n]*))[^ \n]*/y;
const WORD_AT = /\b\w+/y;
const NO_TERMS: readonly string[] = [];

export function wordingOf(text: string): Wording {
  let [plain, others, from] = ['', '', 0];
  JOINT.lastIndex = 0;
  for (let joint = JOINT.exec(text); joint; joint = JOINT.exec(text)) {
    RUN_AT.lastIndex = joint.index;
    const [rest = '', start = ''] = RUN_AT.exec(text) ?? [];
    plain += text.slice(from, joint.index - start.length);
    others += ` ${start}${rest}`;
    from = joint.index + rest.length;
    JOINT.lastIndex = from;
  }
  return { plain: (plain + text.slice(from)).toLowerCase(), terms: others ? termsOf(others) : NO_TERMS };
}

/** Gives a function that says how often `termsOf` would find the term in a text. */
export function counterOf(term: string): (wording: Wording) => number {
  // A stem is the start of its word, apart from a last letter that the stemmer may have put there.
  const start = term.replace(/(?<=.)[eil]$/, '');
  return ({ plain, terms }) => {
    let found = 0;
    for (let at = terms.indexOf(term); at >= 0; at = terms.indexOf(term, at + 1)) found++;
    for (let at = plain.indexOf(start); at >= 0; at = plain.indexOf(start, at + 1)) {
      WORD_AT.lastIndex = at;
      const word = WORD_AT.exec(plain)?.[0];
      if (word && termsOfWord(word)[0] === term) found++;
    }
    return found;
  };
}

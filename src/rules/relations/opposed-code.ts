// Whether one text forbids a piece of code that another says to use.

import { isNegated } from './claims.ts';

const CLAUSE_END = /[.;:!?—(]|, (?=\w)/;
const ONLY_JOINS = /^\W*(?:n?or|and)?\W*$/;

/** Whether code is the banned code, or a command that begins with it. */
export const isCaseOf = (code: string, banned: string): boolean => `${code} `.startsWith(`${banned} `);

/** Each code span of a text, and whether the words before it are against it. */
function stancesOnCode(text: string): { code: string; isAgainst: boolean }[] {
  let isAgainst = false;
  return [...text.matchAll(/([^`]*)`([^`\n]+)`/g)].map(([, words = '', code = '']) => {
    if (!ONLY_JOINS.test(words)) isAgainst = isNegated(words.split(CLAUSE_END).at(-1) ?? '');
    return { code, isAgainst };
  });
}

function forbidsCodeOf(ban: string, advice: string): boolean {
  const advised = stancesOnCode(advice);
  return stancesOnCode(ban).some(({ code, isAgainst }) => {
    const uses = advised.filter((each) => isCaseOf(each.code, code));
    return isAgainst && uses.length > 0 && uses.every((each) => !each.isAgainst);
  });
}

/** Either may be meant for a special case, so this is a reason to look, and no proof. */
export const opposeOnCode = (a: string, b: string): boolean => forbidsCodeOf(a, b) || forbidsCodeOf(b, a);

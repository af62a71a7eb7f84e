// Finds the advice that says to do what a ban forbids.

import { groupsOf, haveSameMembers, includesAll } from '../../lib/base/groups.ts';
import { escapeRegex } from '../../lib/base/literal.ts';
import { termsOf } from '../search/terms.ts';
import type { Claim } from './claims.ts';
import { isCaseOf } from './opposed-code.ts';
import type { Stance, Statement } from './stances.ts';

export const isNever = ({ claim }: Stance): boolean => /^\W*never\b/i.test(claim.text);

/** Whether a ban leaves no exception, which "Avoid" and "A rather than B" do leave. In a step, "Do not" means not yet. */
const isOutright = (ban: Statement): boolean =>
  isNever(ban) || (/^\W*do(?: not|n['’]t)\b/i.test(ban.claim.text) && !ban.item.context?.isStep);

const OPENING =
  /^\W*(?:(?:never|always|do not|don['’]t|please|you (?:may|can|should|must)|it is (?:fine|ok\w*) to) )*/i;
/** These say the same of a command or a function. */
const USING = /^(?:use|run|call)$/;

/** An order's words as they are written, which tells "Push to main" from "Pushes to main are slow". */
function orderOf({ text }: Claim): string[] {
  const [verb = '', ...words] =
    text
      .replace(OPENING, '')
      .toLowerCase()
      .match(/[^\s,'"]+/g) ?? [];
  return [USING.test(verb) ? 'use' : verb, ...words.filter((word) => !/^(?:the|an?)$/.test(word))];
}

/** Whether advice has a ban's words and then more, as "Push to main for small fixes" has those of "Never push to main". */
function namesCaseOf(wanted: Claim, banned: Claim): boolean {
  if (banned.choice && banned.choice === wanted.choice) return includesAll(wanted.subject, banned.subject);
  const [order, ban] = [orderOf(wanted), orderOf(banned)];
  return ban.length > 1 && ban.every((word, at) => order[at] === word);
}

const hasCode = ({ code }: Stance, banned: string): boolean => code.some((each) => isCaseOf(each, banned));

/** Whether advice says to run what a ban names in code, and has the ban's other words in any order. */
const ordersCodeOf = (advice: Stance, { claim, code: [banned] }: Stance): boolean =>
  banned !== undefined &&
  orderOf(claim).join(' ').startsWith(`use ${banned.toLowerCase()}`) &&
  hasCode(advice, banned) &&
  new RegExp(`\\b(?:use|run|call) ${escapeRegex(banned)}`, 'i').test(advice.claim.text) &&
  includesAll(advice.claim.subject, claim.subject);

/** What a sentence says must or must not be done, and by what, without a label before it. */
const dutyOf = ({ text }: Claim): string[][] | undefined =>
  /([^:]*)\bmust (?:not |never )?(.*)/i.exec(text)?.slice(1).map(termsOf);

/** Whether "A must B" meets "A must not B", where the first may add one word to B. */
function isOppositeDuty(wanted: Claim, banned: Claim): boolean {
  const [[who = [], what = []] = [], [whoNot = [], whatNot = []] = []] = [dutyOf(wanted), dutyOf(banned)];
  return whatNot.length > 2 && haveSameMembers(who, whoNot) && what.length <= whatNot.length + 1;
}

/** Whether advice is to do what a ban forbids. */
function defies(advice: Statement, ban: Statement): boolean {
  const [wanted, banned] = [advice.claim, ban.claim];
  const isNegationOf =
    haveSameMembers(wanted.subject, banned.subject) &&
    (banned.subject.length > 1 || wanted.choice !== '') &&
    !advice.isLimited &&
    !ban.item.context?.isStep;
  return (
    (isNegationOf ||
      isOppositeDuty(wanted, banned) ||
      (isOutright(ban) && (namesCaseOf(wanted, banned) || ordersCodeOf(advice, ban)))) &&
    includesAll(wanted.values, banned.values) &&
    [...banned.poles].every(([pair, pole]) => wanted.poles.get(pair) === pole) &&
    (advice.code.length === 0 || ban.code.every((each) => hasCode(advice, each)))
  );
}

/** Each pair is the advice and the ban, whatever their scopes. */
export function defiedBansAmong(statements: readonly Statement[]): [Statement, Statement][] {
  const keyTermsOf = ({ claim }: Stance) => claim.subject.filter((term) => !USING.test(term));
  const bans = groupsOf(
    statements.filter(({ claim, isLimited }) => claim.negations === 1 && !isLimited),
    (ban) => keyTermsOf(ban)[0] ?? '',
  );
  return statements
    .filter(({ claim }) => claim.negations === 0)
    .flatMap((advice) =>
      advice.claim.subject
        .flatMap((term) => bans.get(term) ?? [])
        .filter((ban) => includesAll(advice.claim.subject, keyTermsOf(ban)) && defies(advice, ban))
        .map((ban): [Statement, Statement] => [advice, ban]),
    );
}

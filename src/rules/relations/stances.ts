// What rules and skills state, clause by clause, in a form in which two statements on one thing can be matched.

import { memoizeOnDisk } from '../../lib/base/memo.ts';
import { parseMarkdown, textIn } from '../../lib/markdown/parse.ts';
import { isLeadIn, splitRules } from '../../lib/markdown/rules.ts';
import { isRule, isSkill, type Lesson } from '../../model/lessons/lesson.ts';
import { termsOf } from '../search/terms.ts';
import { type Claim, claimsOf, isNegated } from './claims.ts';
import { profileOf, wordsOf } from './profile.ts';
import { hasCondition, setsScope, withoutLabel } from './scopes.ts';

const CASING = /^(camel|snake|pascal|kebab)(?:case?)?$/;

/** Terms of which a project picks one, as stems. The group is the value. */
const RIVALS = [
  /^(npm|pnpm|yarn|bun)$/,
  /^(pip|uv|poetri|pipenv|pdm|conda)$/,
  /^(jest|vitest|mocha|jasmin)$/,
  /^(pytest|unittest)$/,
  /^(prettier|biom)$/,
  /^(postgr|mysql|sqlit|mongo)(?:esql|db)?$/,
  /^(tab|space)$/,
  /^(singl|doubl)$/,
  CASING,
  /^(main|master|develop|trunk)$/,
  /^(lf|crlf)$/,
  /^((?:mon|tues|wednes|thurs|fri|satur|sun)dai|januari|februari|march|april|june|juli|august|septemb|octob|novemb|decemb|\d+(?:st|nd|rd|th))$/,
];
const DATES = RIVALS.length - 1;
const HAS_DATE =
  /\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.? \d|\d\.? (?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)|\d{4}-\d\d-\d\d|\d:\d\d/i;

export interface Stance {
  claim: Claim;
  /** The claim's subject without its rivals. */
  subject: string[];
  /** Its values from each family of rivals, by the family's index. */
  rivals: string[];
  /** The same for claims that give a value for one thing. Empty if the value is only one of several. */
  key: string;
  /** It holds wherever it stands: "Always …", "The … is …". */
  isGeneral: boolean;
  /** It reads the same under any heading that sets no scope. A label with a value, as in "Port: 3000", does not. */
  isSentence: boolean;
  /** An earlier clause of its rule sets a subject or a condition. A bare "Use X" does not. */
  isLimited: boolean;
  /** Its code spans. */
  code: string[];
}

const GENERAL = /^\W*(?:the|all|every|our|this)\b|\b(?:always|never|must|only|exclusively|for all)\b/i;
const ONE_OF_SEVERAL =
  /\b(?:also|or|can|may(?! \d)|either|option\w*|support\w*|alternativ\w+|expos\w+|is open|e\.g|examples?)\b|\d\+/i;
/** What stands with or under one of these shows what to avoid, however it is worded. */
const BAD_EXAMPLE = /[❌✗🚫⛔]|\b(?:anti.?patterns?|mistakes?|pitfalls?)\b/iu;
/** A sentence that gives an order without exception. */
const ORDER =
  /(?<=^|[.!]\**\s+)\**((?:Always|Never|Do not|Don['’]t|ALWAYS|NEVER)\s.{3,200}?(?:\.(?=\**(?:\s|$))|$))/g;
const MAX_CLAIMS = 3;
const MIN_TERMS_IN_SKILL = 3;

function stancesIn(text: string): Stance[] {
  const spans = [...text.matchAll(/`([^`]+)`/g)].map(([, span = '']) => span);
  const claims = claimsOf(text).slice(0, MAX_CLAIMS);
  // A later sentence is about what the earlier ones are about.
  let earlier = '';
  return claims.map((claim, at) => {
    const named = RIVALS.map(() => new Set<string>());
    const isDated = HAS_DATE.test(claim.text);
    const namesCasing = claim.subject.some((term) => CASING.test(term));
    const subject = claim.subject.filter((term) => {
      // "snake_case" has this term too, and "camelCase" does not.
      if (namesCasing && term === 'case') return false;
      const family =
        isDated && /^\d+$/.test(term) ? DATES : RIVALS.findIndex((pattern) => pattern.test(term));
      const value = RIVALS[family]?.exec(term)?.[1] ?? term;
      named[family]?.add(value);
      return family < 0;
    });
    const rivals = named.map((values) => [...values].sort().join(' '));
    const chosen = termsOf(claim.choice);
    const families = rivals.flatMap((values, family) => (values ? `#${family}` : []));
    const key = earlier + [...subject.filter((term) => !chosen.includes(term)).sort(), ...families].join(' ');
    earlier = `${key}. `;
    return {
      claim,
      subject,
      rivals,
      key: ONE_OF_SEVERAL.test(text) ? '' : key || (claim.values.length > 0 ? claim.choice : ''),
      isGeneral: GENERAL.test(claim.text),
      isSentence:
        subject.length + families.length > 1
          ? !/^[^:]{1,30}:\s*\S+(?: \S+)?$/.test(claim.text)
          : claim.choice !== '',
      isLimited: claims
        .slice(0, at)
        .some((each) => each.text !== claim.text && (!each.choice || hasCondition(each.text))),
      code: spans.filter((span) => claim.text.includes(span)),
    };
  });
}

/** A stance where it stands: in a rule, or on a line of a skill. */
export interface Statement extends Stance {
  item: Lesson;
  line: number;
  headings: readonly string[];
}

const isPlainRule = (text: string): boolean =>
  text.length <= 400 && !isLeadIn(text) && !/^\s*\||```/.test(text) && !BAD_EXAMPLE.test(text);

/** The orders that stand by themselves within a rule: those that come before any condition, and refer to nothing earlier. */
function ordersIn(body: string): string[] {
  const [prose = ''] = body.split(/\n\s*(?:\n|[-*+] |\d+\. |```)/, 1);
  const text = prose.replace(/\s+/g, ' ');
  return [...text.matchAll(ORDER)].flatMap(({ 1: order = '', index }) => {
    if (index === 0) return isPlainRule(body) || isLeadIn(order) ? [] : order;
    const before = text.slice(0, index);
    const isLimited =
      hasCondition(before) || setsScope(before) || /\b(?:it|them|this|these|here|there)\b/i.test(order);
    return isLimited || /^\|/.test(text) || BAD_EXAMPLE.test(before) ? [] : order;
  });
}

/** Under "Always", a rule reads as if it began with that word. Its profile does the same for "Never". */
const prefixOf = ({ headings = [] }: Lesson): string =>
  /^\W*always\W*$/i.test(headings.at(-1) ?? '') ? 'Always ' : '';

/** `line` counts from the item's first line, which moves when a rule above it goes. */
const stancesOf = memoizeOnDisk('stances', (item: Lesson): Omit<Statement, 'item'>[] => {
  if (isRule(item)) {
    const words = prefixOf(item) + wordsOf({ ...profileOf(item), body: withoutLabel(profileOf(item).body) });
    const stances = [
      ...(isPlainRule(item.body) ? stancesIn(words) : []),
      ...ordersIn(item.body).flatMap(stancesIn),
    ];
    return stances.map((stance) => ({
      ...stance,
      line: 1,
      headings: item.headings ?? [],
    }));
  }
  // A skill has a task of its own, so only what it calls general, or a value for a well-named thing, bears on the rules.
  const markdown = parseMarkdown(/\b(?:always|never|is \d)/i.test(item.body) ? item.file.text : '');
  return splitRules(markdown).flatMap((rule) => {
    const text = textIn(markdown, rule).replace(/^\s*(?:[-*+]|\d+[.)]) +/, '');
    const isCalledGeneral = /^\W*(?:always|never)\b/i.test(text);
    const stances = (
      isPlainRule(text) && (isCalledGeneral || /\bis \d/.test(text)) ? stancesIn(text) : []
    ).filter(
      ({ claim }) =>
        isCalledGeneral || (claim.values.length > 0 && claim.subject.length >= MIN_TERMS_IN_SKILL),
    );
    return stances.map((stance) => ({ ...stance, line: rule.start + 1, headings: rule.headings }));
  });
});

const isMeantAsWorded = ({ claim, headings }: Omit<Statement, 'item'>): boolean =>
  !claim.isPositive ||
  !headings.some(
    (heading) =>
      isNegated(heading) || BAD_EXAMPLE.test(heading) || /^\W*(?:bad|wrong|incorrect)\b/i.test(heading),
  );

/** The statements of a rule, or of a skill that is no copy. Other items have none. */
export const statementsOf = (item: Lesson): Statement[] =>
  isRule(item) || (isSkill(item) && !item.skill?.source)
    ? stancesOf(item)
        .filter(isMeantAsWorded)
        .map((stance) => ({ ...stance, line: stance.line + (item.lines?.[0] ?? 1) - 1, item }))
    : [];

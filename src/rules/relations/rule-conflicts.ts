// Rules that give different values for one thing. It takes the same subject, word for word, so most real conflicts are left to a reader.

import { addTo } from '../../lib/base/groups.ts';
import { memoize, memoizeOnDisk } from '../../lib/base/memo.ts';
import { parseMarkdown, textIn } from '../../lib/markdown/parse.ts';
import { isLeadIn, splitRules } from '../../lib/markdown/rules.ts';
import { quote } from '../../lib/text/words.ts';
import { isRule, isSkill, type Lesson } from '../../model/lessons/lesson.ts';
import { termsOf } from '../search/terms.ts';
import { type Claim, claimsOf, disagreementOf, isNegated } from './claims.ts';
import { profileOf, wordsOf } from './profile.ts';
import { differInConditions, differingHeadings, setsScope } from './scopes.ts';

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
  /^(camel|snake|pascal|kebab)(?:case)?$/,
  /^(main|master|develop|trunk)$/,
  /^(lf|crlf)$/,
  /^((?:mon|tues|wednes|thurs|fri|satur|sun)dai|januari|februari|march|april|june|juli|august|septemb|octob|novemb|decemb|\d+(?:st|nd|rd|th))$/,
];
/** The first five entries of `RIVALS` are tools. */
const TOOLS = 5;
const DATES = RIVALS.length - 1;
const HAS_DATE =
  /\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.? \d|\d\.? (?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)|\d{4}-\d\d-\d\d|\d:\d\d/i;

/** A claim with its values taken out. */
interface Stance {
  /** The same for claims about one thing. */
  key: string;
  claim: Claim;
  /** Its values from each family of rivals, by the family's index. */
  rivals: string[];
  /** It holds wherever it stands: "Always …", "The … is …". */
  isGeneral: boolean;
  /** It reads the same under any heading that sets no scope. A label with a value, as in "Port: 3000", does not. */
  isSentence: boolean;
  code: string;
  /** The tool, or the name in code, that it says to use or not to use. */
  tool?: string;
}

const GENERAL = /^\W*(?:the|all|every|our|this)\b|\b(?:always|never|must|only|exclusively)\b/i;
const ONE_OF_SEVERAL =
  /\b(?:also|or|can|may(?! \d)|either|option\w*|support\w*|alternativ\w+|expos\w+|is open|e\.g|examples?)\b|\d\+|[❌✗🚫]/iu;
const MAX_CLAIMS = 3;
const MIN_TERMS_IN_SKILL = 3;

function stancesIn(text: string): Stance[] {
  const spans: string[] = text.match(/`[^`]+`/g) ?? [];
  // A later sentence is about what the earlier ones are about.
  let earlier = '';
  return (ONE_OF_SEVERAL.test(text) ? [] : claimsOf(text).slice(0, MAX_CLAIMS)).map((claim) => {
    const named = RIVALS.map(() => new Set<string>());
    const isDated = HAS_DATE.test(claim.text);
    const subject = claim.subject.filter((term) => {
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
      key: key || (claim.values.length > 0 ? claim.choice : ''),
      claim: { ...claim, subject },
      rivals,
      isGeneral: GENERAL.test(claim.text),
      isSentence:
        subject.length + families.length > 1
          ? !/^[^:]{1,30}:\s*\S+(?: \S+)?$/.test(claim.text)
          : claim.choice !== '',
      code: spans.join(),
      tool:
        rivals.slice(0, TOOLS).find((values) => values === chosen[0]) ??
        spans
          .map((span) => span.toLowerCase())
          .find((span) => claim.choice && span.replace(/`|\(\)/g, '') === claim.choice),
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
  text.length <= 400 && !isLeadIn(text) && !/^\s*\||```/.test(text);

/** Under "Always", a rule reads as if it began with that word. Its profile does the same for "Never". */
const prefixOf = ({ headings = [] }: Lesson): string =>
  /^\W*always\W*$/i.test(headings.at(-1) ?? '') ? 'Always ' : '';

/** `line` counts from the item's first line, which moves when a rule above it goes. */
const statementsOf = memoizeOnDisk(
  'stances',
  (item: Lesson): (Stance & { line: number; headings: readonly string[] })[] => {
    if (isRule(item)) {
      const stances = isPlainRule(item.body) ? stancesIn(prefixOf(item) + wordsOf(profileOf(item))) : [];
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
  },
);

/** A rule for one folder, glob or kind of work may override the general one on purpose. */
function shareScope(a: Statement, b: Statement): boolean {
  const [ours, theirs] = [a.item.loading, b.item.loading];
  return (
    ours?.folder === theirs?.folder &&
    ours?.globs === theirs?.globs &&
    !differInConditions(a.item, b.item) &&
    !differingHeadings(a.headings, b.headings).some(setsScope)
  );
}

function shareContext(a: Statement, b: Statement): boolean {
  const both = (test: (statement: Statement) => unknown) => [a, b].every(test);
  if (!shareScope(a, b)) return false;
  if (
    (a.item.context?.leadIn ?? '') !== (b.item.context?.leadIn ?? '') &&
    !both(({ isGeneral }) => isGeneral)
  )
    return false;
  if (differingHeadings(a.headings, b.headings).length > 0)
    return both(({ isSentence, item }) => isSentence && !item.context?.isStep);
  // Neighbours often list several of a kind, as "Python 3.9" and "Python 3.10" do.
  const setsValue = ({ choice, values, subject, text }: Claim) =>
    choice || (values.length > 0 && (subject.length > 1 || text.includes(':')));
  return (
    a.item.path !== b.item.path ||
    both(({ isGeneral, claim, item }) => isGeneral || (!item.context?.isStep && setsValue(claim)))
  );
}

function disagreement(a: Stance, b: Stance): string | null {
  const differing = a.rivals.filter((values, family) => values !== b.rivals[family]);
  const [ours, theirs] = [a.claim, b.claim];
  const haveSameSubject =
    ours.subject.length === theirs.subject.length &&
    ours.subject.every((term) => theirs.subject.includes(term));
  if (differing.length > 0) {
    // "4 spaces" against "tabs" has a number on one side only. Two numbers may each belong to their own rival.
    const numbers = new Set([ours, theirs].flatMap(({ values }) => values.join() || []));
    const isOnlyDifference = differing.length === 1 && haveSameSubject && numbers.size < 2;
    return isOnlyDifference && ours.isPositive && theirs.isPositive ? 'a different value' : null;
  }
  // Two tools that are no known rivals may well both be used.
  if (!haveSameSubject && !(a.isGeneral && b.isGeneral)) return null;
  const withRivals = (claim: Claim) => ({
    ...claim,
    subject: [...claim.subject, ...a.rivals.filter(Boolean)],
  });
  const how = disagreementOf(withRivals(ours), withRivals(theirs), true);
  return how === 'opposite advice' && a.code !== b.code ? null : how;
}

/** A ban goes against advice to use the same thing in every case that the ban names. "Never use yarn" names none. */
function defiesBan(advice: Stance, ban: Stance): boolean {
  const { text, choice, subject, isPositive } = advice.claim;
  return (
    ban.tool !== undefined &&
    ban.tool === advice.tool &&
    !ban.claim.isPositive &&
    // A later sentence is limited by the earlier ones.
    !ban.key.includes('. ') &&
    ban.claim.subject.every((term) => subject.includes(term)) &&
    isPositive &&
    !isNegated(text.slice(0, text.toLowerCase().indexOf(choice)))
  );
}

export interface RuleConflict {
  sides: [Statement, Statement];
  reason: string;
}

/** More statements about one thing than this are a list. */
const MAX_STATEMENTS = 8;

/** The conflicts among rules, also those of different clients, and between a rule and a skill. */
export const ruleConflictsIn = memoize((lessons: readonly Lesson[]): RuleConflict[] => {
  const byKey = new Map<string, Statement[]>();
  for (const item of lessons)
    if (isRule(item) || (isSkill(item) && !item.skill?.source))
      for (const stance of statementsOf(item)) {
        const statement = { ...stance, line: stance.line + (item.lines?.[0] ?? 1) - 1, item };
        for (const key of [stance.key, stance.tool]) if (key) addTo(byKey, key, statement);
      }
  const byPair = new Map<string, RuleConflict>();
  for (const statements of byKey.values()) {
    if (statements.length < 2 || statements.length > MAX_STATEMENTS) continue;
    statements.sort((a, b) =>
      a.item.path === b.item.path ? a.line - b.line : a.item.path < b.item.path ? -1 : 1,
    );
    for (const [at, a] of statements.entries())
      for (const b of statements.slice(at + 1)) {
        const how =
          a.item !== b.item &&
          [a, b].some(({ item }) => isRule(item)) &&
          (defiesBan(a, b) || defiesBan(b, a)
            ? shareScope(a, b) && 'opposite advice'
            : a.key === b.key && shareContext(a, b) && disagreement(a, b));
        const pair = `${a.item.id} ${b.item.id}`;
        if (how && !byPair.has(pair))
          byPair.set(pair, {
            sides: [a, b],
            reason: `${how}: ${quote(a.claim.text)} against ${quote(b.claim.text)}`,
          });
      }
  }
  return [...byPair.values()];
});

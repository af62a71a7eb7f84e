// Finds what a sentence forbids. A ban is certain only if every word around it is understood,
// so an unknown word can cost a suggestion but cannot widen one.

import { codeSpansIn } from '../../lib/markdown/inline.ts';
import { mapRanges } from '../../lib/markdown/ranges.ts';
import { LANGUAGE_NAME } from './rule-scope.ts';

export interface Ban {
  /** What is forbidden, without backticks. */
  codes: string[];
  /** The words between the cue and the code, and those after it in its clause. */
  before: string;
  after: string;
  /** The words of the sentence before the cue. */
  lead: string;
  /** The paths that it is limited to, as written. */
  places: string[];
  /** It is only about tests, or about all but tests. */
  tests: 'only' | 'not' | null;
  /** It gives a purpose, as in "to install packages", and may not hold for others. */
  hasPurpose: boolean;
  isCertain: boolean;
}

const CODE = '`[^`]+`';
const LIST = `${CODE}(?:(?:,|,? (?:and|or|nor)| ?/) ?(?:run |plain |bare )?${CODE}(?! instead| rather| over))*`;
const NEGATION = String.raw`never|do not|don['’]t|(?:must|should|shall) not|avoid|stop|no more|(?<=^|[-—:,;(.] ?|\b(?:leave|use|add|write) )no`;
const CONTRAST = String.raw`instead of|rather than|(?<=[,(—–-] ?|\x60 )not|(?<=\bprefer\b.{0,80})over`;
const BAN = new RegExp(
  String.raw`\b(?:(${NEGATION})|${CONTRAST})\b:? ([^\x60;.,:()—]{0,50}?|(?:run|use): )(${LIST})`,
  'gi',
);
const PASSIVE = new RegExp(
  `(${LIST})((?: \\w+)?) (?:is|are) (?:strictly )?(?:forbidden|banned|prohibited|not allowed)`,
  'gi',
);

/** With these, the code is not what is forbidden. */
const OTHER_OBJECT =
  /\b(?:without|unless|before|after|when|until|forget|skip|omit|remove|drop|change|delete|rename|ignore)\b/i;
const VERBS =
  'us|call|run|execut|invok|import|add|leav|writ|set|put|introduc|commit|pass|(?:hand-)?edit|modify|touch';
const UNDERSTOOD_BEFORE = new RegExp(
  `^(?:(?:(?:${VERBS})(?:e|ing|ning)?|from|with|ever|the|an?|any|just|or|of|plain|bare|raw|direct(?:ly)?|manually|global|native|explicit|old|legacy|deprecated|generated|(?:files?|anything) (?:in|under)):? )*$`,
  'i',
);
const KINDS_OF_CODE =
  'type|decorator|statement|call|function|method|keyword|macro|command|flag|package|module|librar(?:y|ie)|directive|syntax|annotation|assertion|cast|comment|file|folder|director(?:y|ie)|branch';
const EVERYWHERE = new RegExp(
  String.raw` (?:(?:${KINDS_OF_CODE})s?|directly|manually|by hand|anywhere|at all|ever|here|when committing|in (?:(?:this|the|new|your|committed|any) )?(?:(?:${LANGUAGE_NAME})(?: code| files)?|code(?:base)?|repo(?:sitory)?|project))\b`,
  'gi',
);
const PLACE =
  / (?:in|under|inside|within) (?:the |files (?:in|under|matching) )?`?((?:[\w.*@-]+\/)+[\w.*@-]*|\*\.[\w.]+)`?/gi;
const OPENING_PLACE = /^(?:In |Under |(?=`\S+` (?:is|are|must)\b))`((?:[\w.*@-]+\/)+[\w.*@-]*|\*\.[\w.]+)`/;
export const EDITING = /edit|modify|touch/i;
const PATH = /^(?:src|lib|app)\/|^[^\s@]*(?:\/$|\/\S*\/|\.(?:[cm]?[jt]sx?|py|go|rs|rb)$)/;
const PRODUCTION =
  / in (?:production|prod|non-test)(?: code(?: paths)?| paths)?\b|,? \(?(?:outside(?: of)?|except in) (?:the )?test(?:s| code| files)\b/i;
const TESTS = / in (?:the |unit )?test(?:s| code| files)\b/i;
const PURPOSE = / (?:to|for) (?:`[^`]*`|[^.,;:()—`])*/i;
/** The end of the clause, or the start of a reason or of what to do instead. */
const CLAUSE_END = /^(?:\s*(?:$|[.,;:!()|—–→]|--? )| (?:because|since|as it|as they)\b)/;
const CONDITION =
  /\b(?:if|when(?:ever)?|while|during|where(?:ver)?|before|after|inside|within|once|otherwise|prefer(?:ably)?|try|consider|generally|usually|may|can)\b|(?:^|: )(?:in|for|on) /i;
/** What may stand right before a negation: nothing, a label, an earlier clause, or a subject that means the reader. */
const ORDER_START =
  /(?:^[^\p{L}`]*|[:;,(.|—–-] ?|\b(?:you|agents?|we|please|and|but|so|should|must|leave|use|add|write) )$/iu;
/** Without one, a contrast only describes. */
const DIRECTIVE = /(?:^\W*|[:;,.|—–-] |\b(?:must|should|we) )(?:use|always|only|run|call|import|\w+ with)\b/i;

const BRANCH = '`?(?:main|master|develop)`?';
const TO_BRANCHES = `(?: \\w+)?(?: directly| straight)? (?:to|on|onto) (?:the )?(${BRANCH}(?:(?: or | ?/ ?|, )${BRANCH})*)`;
const PUSH = new RegExp(
  `(?:(?:commit|merge) (?:or|and) |direct(?:ly)? )*(?:(force[- ])push(?:es|ing)?(?:${TO_BRANCHES})?|push(?:es|ing)?(?: or commit)?${TO_BRANCHES})`,
  'gi',
);
const SKIPPING_HOOKS =
  /\b(?:skip|bypass) (?:the )?(?:git |pre-commit )?hooks?(?: (?:with|using) `?--no-verify`?)?/gi;
const BARE_CODE =
  /(?<=^|[ (/])(?:[\w.]+\(\)|console\.\w+|--no-verify|@ts-\w+|(?:p?npm|npx|yarn|bun|pip|poetry|uv)(?: install\b)?)(?=[ ,;:)/]|\.?$|\. )/g;

/** Puts what people write without backticks into them, so that one grammar reads both. */
export function withCodeMarked(sentence: string): string {
  const pushes = sentence.replace(PUSH, (words, force = '', forced = '', plain = '', at: number) => {
    if (codeSpansIn(sentence).some(({ from, to }) => from <= at && at < to)) return words;
    const targets = `${forced}${plain}`.match(/main|master|develop/gi)?.map((name) => ` * ${name}`) ?? [''];
    return `run ${targets.map((target) => `\`git push${force && ' --force'}${target}\``).join(', ')}`;
  });
  const marked = pushes
    .replace(SKIPPING_HOOKS, 'use `--no-verify`')
    .replace(/`git push (--force|-f)` to (?:the )?`?(main|master)\b`?/, '`git push $1 * $2`');
  return mapRanges(marked, codeSpansIn(marked), { outside: (prose) => prose.replace(BARE_CODE, '`$&`') });
}

export const codesIn = (text: string): string[] =>
  codeSpansIn(text).map(({ from, to }) =>
    text
      .slice(from, to)
      .replace(/^`+|`+$/g, '')
      .trim(),
  );

function banOf(lead: string, before: string, list: string, rest: string, isOrder: boolean): Ban {
  const [after = ''] = /^(?:`[^`]*`|[^.,;:()—`]|\.(?=\w))*/.exec(rest) ?? [];
  const [opening = '', subject = ''] = OPENING_PLACE.exec(lead) ?? [];
  const places = [
    ...[...after.matchAll(PLACE)].map(([, place = '']) => place),
    ...(subject ? [subject] : []),
  ];
  const known = rest.replace(PRODUCTION, '').replace(TESTS, '').replace(PLACE, '').replace(EVERYWHERE, '');
  const unexplained = CLAUSE_END.test(known) ? '' : known.replace(new RegExp(`^${PURPOSE.source}`), '');
  const conditions = ` ${lead.slice(opening.length)}`.replace(EVERYWHERE, '').replace(PRODUCTION, '').trim();
  return {
    codes: codesIn(list),
    before,
    after,
    lead,
    places,
    tests: PRODUCTION.test(` ${lead}${rest}`) ? 'not' : TESTS.test(` ${lead}${after}`) ? 'only' : null,
    hasPurpose: !CLAUSE_END.test(known),
    isCertain:
      isOrder &&
      UNDERSTOOD_BEFORE.test(before) &&
      CLAUSE_END.test(unexplained) &&
      // Another file that is named may be where the ban holds, or the one place where it does not.
      (EDITING.test(before) || !codesIn(conditions).some((code) => PATH.test(code))) &&
      !CONDITION.test(conditions.replace(/`[^`]*`/g, '')) &&
      !/^\W*(?:if|when|where)\b/i.test(known),
  };
}

/** `sentence` has its code marked. */
export function bansIn(sentence: string): Ban[] {
  const isProse = (at: number) => !codeSpansIn(sentence).some(({ from, to }) => from < at && at < to);
  const ordered = [...sentence.matchAll(BAN)].flatMap((match) => {
    const [words, negation, before = '', list = ''] = match;
    const [lead, rest] = [sentence.slice(0, match.index), sentence.slice(match.index + words.length)];
    const isPlace = /\b(?:in|under|inside) $/i.test(before) && !EDITING.test(before);
    if (
      !isProse(match.index) ||
      isPlace ||
      OTHER_OBJECT.test(before) ||
      /^\s*(?:without|unless)\b/i.test(rest)
    )
      return [];
    const isOrder =
      negation && !/^no$/i.test(negation)
        ? ORDER_START.test(lead)
        : Boolean(negation) || DIRECTIVE.test(lead);
    return banOf(lead, before, list, rest, isOrder);
  });
  const passive = [...sentence.matchAll(PASSIVE)].map(({ 0: words, 1: list = '', 2: noun, index }) => {
    const lead = sentence.slice(0, index).replace(/\b(?:the|using|use of) $/i, '');
    return banOf(lead, '', list, noun + sentence.slice(index + words.length), ORDER_START.test(lead));
  });
  return [...ordered, ...passive];
}

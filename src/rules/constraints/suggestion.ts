// Derives a check from a lesson's wording, and tries it against that wording.

import { isObject } from '../../lib/formats/lenient-fields.ts';
import { withoutBold } from '../../lib/markdown/inline.ts';
import { replaceCodeBlocks } from '../../lib/markdown/ranges.ts';
import { isForbidding } from '../../lib/markdown/rules.ts';
import { maskSecrets } from '../../lib/text/secrets.ts';
import type { Detector } from '../../model/constraints/check.ts';
import { essenceOf } from '../../model/lessons/essence.ts';
import type { Lesson } from '../../model/lessons/lesson.ts';
import { forbiddenAmong, judgedRunsIn } from '../detectors/command-patterns.ts';
import { TEST_GLOBS } from '../detectors/languages.ts';
import { hasMatch } from '../detectors/patterns.ts';
import { type CodePattern, codePatternOf, joinPatterns } from './banned-code.ts';
import {
  commandPatternsOf,
  harmlessFormsOf,
  holdsAlways,
  isCommand,
  isOnlyAlone,
  isOwnManager,
  isWellKnownBan,
  narrowedToInstalls,
  rivalsOfChosenManager,
  runnerFormsOf,
} from './banned-commands.ts';
import { type Ban, bansIn, codesIn, withCodeMarked } from './bans.ts';
import { BLANK_FORM, type CheckForm, checkOf, PARTS, SYNTAX } from './form.ts';
import { leavesRoom, standsUnderLimit } from './leeway.ts';
import { isAgainstEditing, protectionIn } from './protection.ts';
import { asGlob, globsFor, languagesFor } from './rule-scope.ts';

export type RuleText = Pick<Lesson, 'title' | 'body'> &
  Partial<Pick<Lesson, 'headings' | 'loading' | 'path'>> & { context?: unknown };

export interface SuggestedCheck {
  form: Partial<CheckForm>;
  /** It can be offered as it stands. Any other only fills in a form, for a person to finish. */
  isCertain: boolean;
  /** Many teams forbid this, so neither its hits nor an unknown heading suggest a misreading. */
  isWellKnown?: boolean;
  /** The code whose sentence gives the check. */
  cue?: string;
  /** That sentence as it is written, and those after it. */
  sentences?: string[];
}

interface Reading {
  rule: RuleText;
  sentences: string[];
  bans: Ban[];
  /** The code that the rule asks for. */
  recommended: string[];
  files: readonly string[];
}

const REQUIRING =
  /\b(?:must|always|should)\s+(?:\w+\s+)?(?:contain|include|start with|begin with|have|set|pass|declare|import|call|use|add)\b[^`]{0,30}`([^`]+)`/i;
const RUNNING =
  /\b(?:always|must|before)\b.*?(?:\b(?:run|pass)\b[^`]{0,12}|(?=`(?:go|pytest|npm|make)\b))`([^`]+)`|`([^`]+)`.*\b(?:must pass|before)\b/i;
const PATH_PHRASE =
  /\b(?:in|under|inside|within|every|each|all|of|outside)\s+(?:the\s+|files?\s+(?:in|under|matching)\s+)?`?((?:[\w.*@-]+\/)+[\w.*@-]*|\*\.[\w.]+)/gi;
const EXCEPTION = /\b(?=(?:except|outside|other than|only in)\b(?![:`]))/i;
const SOURCE_FILE = /^[\w./-]+\.(?:[cm]?[jt]sx?|py|go|rs|rb|java|kt|swift|cs|php)$/;
const RECOMMENDING = /\b(?:use|prefer|instead|always|run|import|call|with|through)\b|✅|→/i;

const FORBIDDING_LEAD_IN =
  /^\P{L}*(?:(?:never|do not|don['’]t) (run|use|edit|modify)(?: (?:these|the following))?|forbidden|banned)(?:(?: git| shell)? (?:commands|operations|files))?\P{L}*$/iu;
const OPENING_NEGATION = /^[^\p{L}`]*(?:(?:never|do not|don['’]t|avoid|no)\b:? )?/iu;

const headingsBelowTitle = ({ headings = [], context }: RuleText) =>
  headings.slice(isObject(context) && context.title ? 1 : 0);

const pathGlobsIn = (words: string): string[] => [
  ...new Set([...words.matchAll(PATH_PHRASE)].map(([, place = '']) => asGlob(place))),
];

export const sentencesIn = (body: string): string[] =>
  replaceCodeBlocks(maskSecrets(essenceOf(body.slice(0, 20_000))), '\n\n')
    .replace(/^ *> ?(?:\[!\w+\])?/gm, '')
    .split(/(?<=[.!?])\s+(?=[A-Z`])|\n(?=\s*(?:\n|[-*#]|\d+\. ))|\n(?<=^#.*\n)/m)
    .map((sentence) =>
      sentence
        .replace(/\s+/g, ' ')
        .trim()
        .replace(/^(?:[-*#]+|\d+\.) /, ''),
    )
    .filter(({ length }) => length > 0 && length < 1000);

/** The words that a heading or a lead-in puts before each of its rules, if it forbids them. */
function negationIn(headings: readonly string[] = []): string | null {
  const verb = FORBIDDING_LEAD_IN.exec(withoutBold(headings.at(-1) ?? ''));
  return verb ? `Never ${verb[1] ?? 'use'} ` : isForbidding(headings) ? 'Never ' : null;
}

function readingOf(rule: RuleText, files: readonly string[]): Reading {
  const sentences = sentencesIn(rule.body).map((sentence, at) => {
    const plain = withoutBold(sentence).replace(/\[(`[^`]+`)\]\([^)]*\)/g, '$1');
    const negation = /^(?:❌|🚫|⛔)/u.test(plain) ? 'Never ' : at === 0 && negationIn(rule.headings);
    return withCodeMarked(negation ? plain.replace(OPENING_NEGATION, negation) : plain);
  });
  const bans = sentences.flatMap(bansIn);
  const banned = new Set(bans.flatMap(({ codes }) => codes));
  const recommended = sentences.filter((each) => RECOMMENDING.test(each)).flatMap(codesIn);
  return { rule, sentences, bans, recommended: recommended.filter((code) => !banned.has(code)), files };
}

const detectorOf = (form: Partial<CheckForm>) => checkOf({ ...BLANK_FORM, ...form }).detector as Detector;

/** The certain ones, if there are any. */
function surestOf<T extends { isCertain: boolean }>(all: readonly T[]): T[] {
  const certain = all.filter(({ isCertain }) => isCertain);
  return certain.length > 0 ? certain : all.slice(0, 1);
}

function commandCheck({ rule, sentences, bans, recommended, files }: Reading): SuggestedCheck | null {
  const banned = surestOf(
    bans.flatMap((ban) =>
      ban.codes
        .filter((code) => isCommand(code, ban) && !isAgainstEditing(ban))
        .map((code) => ({
          code,
          ban,
          isCertain:
            ban.isCertain && ban.tests === null && holdsAlways(code, ban) && !isOwnManager(code, files),
        })),
    ),
  );
  const codes =
    banned.length > 0
      ? banned.flatMap(({ code }) => narrowedToInstalls(code, sentences))
      : sentences.flatMap((each) => rivalsOfChosenManager(each, files));
  const throughRunners = banned.flatMap(({ code, ban }) => runnerFormsOf(code, ban, recommended, files));
  const candidates = [...new Set([...codes, ...throughRunners].flatMap(commandPatternsOf))];
  const withArguments = banned.flatMap(({ code, ban }) =>
    isOnlyAlone(code, ban, recommended) ? `${code} *` : [],
  );
  const allow = [...harmlessFormsOf(candidates), ...withArguments].join('\n');
  const refuses = (pattern: string, line: string) =>
    forbiddenAmong(judgedRunsIn(line), detectorOf({ kind: 'forbid-command', pattern, allow })) !== null;
  const patterns = candidates.filter(
    (pattern) =>
      refuses(pattern, pattern.replaceAll('*', 'x')) && !recommended.some((line) => refuses(pattern, line)),
  );
  if (patterns.length === 0) return null;
  // The check holds in the whole repository, which a rule for some of its files does not.
  const isScoped = globsFor([], rule.loading).length > 0;
  return {
    form: { kind: 'forbid-command', pattern: patterns.join('\n'), allow },
    cue: banned[0]?.code,
    isWellKnown: banned.every(({ code, ban }) => isWellKnownBan(code, ban, recommended)),
    isCertain: !isScoped && banned.every(({ isCertain }) => isCertain),
  };
}

function searchFor(patterns: readonly CodePattern[]): Partial<CheckForm> {
  const { pattern, inWords } = joinPatterns(patterns);
  const parts = patterns.some(({ isDirective }) => isDirective) ? PARTS.all : PARTS.code;
  return { kind: 'forbid', pattern, inWords, syntax: inWords ? SYNTAX.regex : SYNTAX.exact, parts };
}

/** Whether the pattern refuses what the rule forbids, and passes what it recommends. */
function agreesWithRule(pattern: CodePattern, recommended: readonly string[]): boolean {
  const detector = detectorOf(searchFor([pattern]));
  const lines = recommended.flatMap((code) => [code, `import "${code}"`]);
  return hasMatch(pattern.sample, detector) && !lines.some((line) => hasMatch(line, detector));
}

function codeCheck({ rule, sentences, bans, recommended, files }: Reading): SuggestedCheck | null {
  const found = bans.flatMap((ban) => {
    const patterns = ban.codes
      .filter((code) => !isCommand(code, ban) && !isAgainstEditing(ban) && !code.startsWith('-'))
      .map((code) => codePatternOf(code, ban, recommended))
      .filter((pattern) => agreesWithRule(pattern, recommended));
    const distinct = patterns.filter(({ isVague }) => !isVague);
    const isIdiom = distinct.every(({ languages }) => languages);
    const isCertain = ban.isCertain && distinct.length > 0 && (isIdiom || !ban.hasPurpose);
    return patterns.length > 0 ? { ban, patterns: isCertain ? distinct : patterns, isCertain, isIdiom } : [];
  });
  const [first] = surestOf(found);
  if (!first) return null;
  const { ban, isCertain } = first;
  const alike = surestOf(found).filter(
    (each) => each.ban.tests === ban.tests && each.ban.places.join() === ban.places.join(),
  );
  const [patterns, isIdiom] = [alike.flatMap((each) => each.patterns), alike.every((each) => each.isIdiom)];
  const exceptions = sentences.flatMap((sentence) => sentence.split(EXCEPTION).slice(1));
  const excluded = [...pathGlobsIn(exceptions.join(' ')), ...(ban.tests === 'not' ? TEST_GLOBS : [])];
  // A scope can only express exceptions that are paths.
  if (exceptions.length > 0 && excluded.length === 0) return null;
  const heading = rule.headings?.slice(1).at(-1) ?? '';
  const isForTests = ban.tests === 'only' || (ban.tests === null && /\btest/i.test(heading));
  const places = ban.places.filter((place) => !excluded.includes(asGlob(place)));
  // A source file that the rule names is the wrapper which it wants used, and that may do the forbidden thing.
  const wrappers = sentences
    .flatMap(codesIn)
    .filter((code) => SOURCE_FILE.test(code) && !ban.places.includes(code));
  const globs = globsFor(places, rule.loading);
  const idiom = isIdiom ? [...new Set(patterns.flatMap(({ languages = [] }) => languages))] : [];
  const naming = [rule.path, ...(rule.headings ?? []).slice(1), ban.lead, ban.after].join(' ');
  return {
    form: {
      ...searchFor(patterns),
      globs: (globs.length === 0 && isForTests ? TEST_GLOBS : globs).join(', '),
      exclude: [...excluded, ...wrappers.map((path) => `?(*/)${asGlob(path)}`)].join(', '),
      languages:
        globs.length > 0 && globs.every((glob) => /\.[\w@(|)]+$/.test(glob))
          ? ''
          : languagesFor(naming, idiom, files).join(', '),
    },
    // A rule that opens with a file's name is about that file.
    isCertain: isCertain && (places.length > 0 || !/^`\S+\.\w{1,4}`/.test(sentences[0] ?? '')),
    isWellKnown: alike.every((each) => each.patterns.every(({ isWellKnown }) => isWellKnown)),
    cue: ban.codes[0],
  };
}

/** What must be run, or must be in every file. Neither can be tried against its rule. */
function obligationIn(sentence: string): Partial<CheckForm> | null {
  if (EXCEPTION.test(sentence)) return null;
  const [, always, mustPass] = RUNNING.exec(sentence) ?? [];
  const command = always ?? mustPass ?? '';
  // A check runs on every commit, so only a command that checks is suggested.
  if (/^[\w./-]+ |^pytest$/.test(command) && /test|lint|check|vet|build|verify|quality/.test(command))
    return { kind: 'command', command };
  const [required, globs] = [REQUIRING.exec(sentence)?.[1], pathGlobsIn(sentence).join(', ')];
  // Without a path, every file in the repository would have to contain the text.
  return required && globs ? { kind: 'require', pattern: required.replace(/\(\)$/, '('), globs } : null;
}

/** `files` are the project's, or none if they are not known. */
export function suggestionIn(rule: RuleText, files: readonly string[]): SuggestedCheck | null {
  const reading = readingOf(rule, files);
  const { sentences, bans } = reading;
  const protection = protectionIn(sentences.slice(0, 5).join(' '), bans, rule.loading, files);
  const [found] = surestOf<SuggestedCheck>(
    [protection, commandCheck(reading), codeCheck(reading)].filter((each) => each !== null),
  );
  if (!found) {
    const form = sentences.map(obligationIn).find(Boolean);
    return form ? { form, isCertain: false } : null;
  }
  const isLimited =
    sentences.some(
      (sentence) => leavesRoom(sentence) || (found.form.kind !== 'forbid' && EXCEPTION.test(sentence)),
    ) || standsUnderLimit(headingsBelowTitle(rule), found.isWellKnown === true);
  const givesCheck = (sentence: string) =>
    found.cue
      ? bansIn(sentence).some(({ codes }) => codes.includes(found.cue ?? ''))
      : rivalsOfChosenManager(sentence, files).length > 0;
  return {
    ...found,
    isCertain: found.isCertain && !isLimited,
    sentences: sentencesIn(rule.body).slice(Math.max(0, sentences.findIndex(givesCheck))),
  };
}

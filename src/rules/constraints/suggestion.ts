// Derives a check from a lesson's wording. It only fills in a form, which a person then tries.

import { posix } from 'node:path';
import { escapeRegex } from '../../lib/base/literal.ts';
import { codeSpansIn } from '../../lib/markdown/inline.ts';
import { mapRanges, replaceCodeBlocks } from '../../lib/markdown/ranges.ts';
import { maskSecrets } from '../../lib/text/secrets.ts';
import { essenceOf } from '../../model/lessons/essence.ts';
import { type CheckForm, SYNTAX } from './form.ts';

type Suggested = Partial<CheckForm> | null;

const FORBIDDING =
  /(?:\b(?:never|do not|don['’]t|must not|avoid|stop|no more|instead of|rather than)\b((?:(?!\b(?:without|unless|before|after|when|until|forget|skip|omit|remove|drop|edit|modify|change|touch|delete|commit|use\b[^`]*\buse)\b)[^`;]){0,40})|(?:`(?:[^`]{0,20}?[,(] ?| )not|(?:^|[-—:,;] |\b(?:leave|use|add|write) )no|\bprefer\b.{0,80}?\bover) )(`[^`]+`(?:(?:,|,? and|,? or| ?\/) ?`[^`]+`)*)(.{0,12})/gi;
const PROTECTING =
  /\b(?:never|do not|don['’]t|must not) (?:hand-|manually |directly )?(?:edit|modify|touch)\b[^`.]{0,30}`([^`\s]+)`|`([^`\s]+)` (?:is|are|[-—:]) (?:auto-?)?generated\b.{0,200}\b(?:never|not|don['’]t)\b.{0,20}\b(?:edit|modif)/i;
const REQUIRING =
  /\b(?:must|always|should)\s+(?:\w+\s+)?(?:contain|include|start with|begin with|have|set|pass|declare|import|call|use|add)\b[^`]{0,30}`([^`]+)`/i;
const RUNNING =
  /\b(?:always|must|before)\b.*?(?:\b(?:run|pass)\b[^`]{0,12}|(?=`(?:go|pytest|npm|make)\b))`([^`]+)`|`([^`]+)`.*\b(?:must pass|before)\b/i;
const PATH_PHRASE =
  /\b(?:in|under|inside|within|from|every|each|all|of|outside)\s+(?:the\s+|files?\s+(?:in|under|matching)\s+)?`?((?:[\w.*@-]+\/)+[\w.*@-]*|\*\.[\w.]+)/gi;
/** A command that fails is no text to forbid in files. */
const ABOUT_COMMAND = /\brun `[^`]+`, not `|\bnot (?:run|count on) `[^`]+`, because\b/i;
const EXCEPTION = /\b(?=(?:except|outside|other than|only in)\b)/i;
const SOURCE =
  /\b(?:generated (?:by|from)|built from|go(?:es)? through|instead,? edit|changes? in) `([^`\s]+\.\w+)`/i;

const MANIFESTS = new Map(
  Object.entries({
    'package.json': ['package-lock.json', 'pnpm-lock.yaml', 'yarn.lock', 'bun.lock'],
    'pyproject.toml': ['uv.lock', 'poetry.lock'],
    'Cargo.toml': ['Cargo.lock'],
    'go.mod': ['go.sum'],
  }).flatMap(([manifest, locks]) => locks.map((lock) => [lock, `*${manifest}`])),
);

const codeIn = (text: string): string[] =>
  codeSpansIn(text).map(({ from, to }) => text.slice(from, to).replace(/^`+|`+$/g, ''));

function asGlob(place: string): string {
  const path = place
    .replace(/\.$/, '')
    .replace(/^\.\//, '')
    .replace(/\*\*\/?\*?/g, '*');
  return /[*.][^/]*$/.test(path) ? path : path.replace(/\/?$/, '/*');
}

const pathGlobsIn = (words: string): string =>
  [...new Set([...words.matchAll(PATH_PHRASE)].map(([, place = '']) => asGlob(place)))].join(', ');

/** Cuts `f()` and `f(...)` to `f(`, which matches any arguments. */
const asPattern = (code: string): string => code.replace(/\((?:\.\.\.|…)?\)$/, '(');

/** Returns a pattern for the code spans. Plain words and very short calls need a regex with word boundaries. */
function searchFor(codes: readonly string[]): Partial<CheckForm> {
  const patterns = codes.map(asPattern);
  const [only = ''] = patterns;
  if (patterns.length === 1 && !/^[a-z]+$|^[a-z]{2,3}\($/.test(only)) return { pattern: only };
  // `any` is also an English word, so match it only as a type.
  const asRegex = (text: string) =>
    text === 'any' ? String.raw`(:|\bas|<) *any\b` : escapeRegex(text).replace(/^(?=\w)|(?<=\w)$/g, '\\b');
  return { pattern: patterns.map(asRegex).join('|'), syntax: SYNTAX.regex };
}

function protection(whole: string): Suggested {
  const [words = '', edited, generated] = PROTECTING.exec(whole) ?? [];
  const name = edited ?? generated ?? '';
  // In "never edit files outside `src/`", the path is what may be edited.
  const isInverse =
    edited !== undefined &&
    (EXCEPTION.test(words) || /\b(?:but|apart from|besides|not (?:in|under))\b/i.test(words));
  if (!/[./]/.test(name) || isInverse) return null;
  // The text may give the whole path once, and then only the file's name.
  const inFull = (short: string) =>
    codeIn(whole).find((code) => /^\S+$/.test(code) && code.endsWith(`/${short}`)) ?? short;
  const [path, source] = [inFull(name), SOURCE.exec(whole)?.[1]];
  return {
    kind: 'protect',
    pattern: path.includes('/') || path.startsWith('*') ? asGlob(path) : `?(*/)${path}`,
    companion: source ? inFull(source) : (MANIFESTS.get(posix.basename(path)) ?? ''),
  };
}

function prohibition(sentence: string): Suggested {
  if (ABOUT_COMMAND.test(sentence)) return null;
  const [rule = '', ...exceptions] = sentence.split(EXCEPTION);
  const exclude = pathGlobsIn(exceptions.join(' '));
  // A scope can only express exceptions that are paths.
  if (exceptions.length > 0 && !exclude) return null;
  const [, , codes] =
    [...rule.matchAll(FORBIDDING)].find(
      ([, lead = '', , after = '']) =>
        !/\b(?:in|under|inside)\s*$/i.test(lead) && !/^\s*(?:without|unless)\b/i.test(after),
    ) ?? [];
  if (!codes) return null;
  // A path at the start of the sentence is its scope.
  const globs = pathGlobsIn(rule.replace(codes, '').replace(/^(?=`\S+` (?:is|are|must)\b)/, 'in '));
  return { kind: 'forbid', ...searchFor(codeIn(codes)), globs, exclude };
}

function obligation(sentence: string): Suggested {
  if (EXCEPTION.test(sentence)) return null;
  const [, always, mustPass] = RUNNING.exec(sentence) ?? [];
  const command = always ?? mustPass ?? '';
  // A check runs on every commit, so only a command that checks is suggested.
  if (/^[\w./-]+ |^pytest$/.test(command) && /test|lint|check|vet|build|verify|quality/.test(command))
    return { kind: 'command', command };
  const [required, globs] = [REQUIRING.exec(sentence)?.[1], pathGlobsIn(sentence)];
  // Without a path, every file in the repository would have to contain the text.
  return required && globs ? { kind: 'require', pattern: asPattern(required), globs } : null;
}

export const sentencesIn = (body: string): string[] =>
  replaceCodeBlocks(maskSecrets(essenceOf(body.slice(0, 20_000))), '\n\n')
    .split(/(?<=[.!?])\s+(?=[A-Z`])|\n(?=\s*(?:\n|[-*#]|\d+\. ))|(?<=^#.*)\n/m)
    .map((sentence) =>
      sentence
        .replace(/\s+/g, ' ')
        .trim()
        .replace(/^(?:[-*#]+|\d+\.) /, ''),
    )
    .filter(({ length }) => length > 0 && length < 1000);

/** Returns the detector and scope from the first sentence that suggests one. */
export function suggestionIn(body: string): Suggested {
  const sentences = sentencesIn(body);
  // That a file is generated, and that it is not to be edited, are often two sentences.
  const generated = protection(sentences.slice(0, 5).join(' '));
  if (generated) return generated;
  for (const plain of sentences) {
    const sentence = mapRanges(plain, codeSpansIn(plain), {
      outside: (prose) => prose.replace(/(?<=^| )[\w.]+\(\)(?=[ ,.]|$)/g, '`$&`'),
    });
    const suggested = protection(sentence) ?? prohibition(sentence) ?? obligation(sentence);
    if (suggested) return suggested;
  }
  return null;
}

// Turns the code that a rule forbids into patterns.

import { escapeRegex } from '../../lib/base/literal.ts';
import { orList } from '../../lib/text/words.ts';
import { wordSet } from '../search/terms.ts';
import type { Ban } from './bans.ts';

export interface CodePattern {
  /** Whole names, or one regular expression. */
  texts: string[];
  /** Set for a regular expression: what it matches. */
  inWords?: string;
  /** A line that the rule forbids. */
  sample: string;
  /** Set for an idiom of these languages. */
  languages?: string[];
  isWellKnown?: boolean;
  /** It is written in a comment, as `@ts-ignore` is. */
  isDirective?: boolean;
  /** It could as well be an ordinary word, a file, a value or one example. */
  isVague?: boolean;
}

const SCRIPTS = ['typescript', 'javascript', 'vue', 'svelte'];
const TYPED = ['typescript', 'vue', 'svelte'];

const IDIOMS: [code: RegExp, languages: string[]][] = [
  [/^(?:console\.|debugger$|require\(|export default$|React\.FC$)/, SCRIPTS],
  [/^(?:as (?:any|unknown as)$|(?:\/\/ ?)?@ts-)/, TYPED],
  [/^(?:\.?(?:unwrap|expect)(?:\(|$)|(?:panic|todo|unimplemented|e?println|dbg)!|#!?\[)/, ['rust']],
  [/^(?:panic\(|fmt\.Print|log\.Fatal|interface\{\}|ioutil)/, ['go']],
  [/^(?:(?:Optional|Union|List|Dict|Tuple)(?:\[|$)|except:|# (?:type|noqa)|os\.path|shell=True)/, ['python']],
  [/^System\.(?:out|err)\./, ['java', 'kotlin']],
];

const languagesWithIdiom = (code: string) => IDIOMS.find(([idiom]) => idiom.test(code))?.[1];

/** Functions that stand alone, so that a method of that name is something else. */
const GLOBALS = wordSet('eval exec print open input fetch alert confirm require panic it test');
const LIBRARIES = wordSet('requests argparse pandas moment lodash axios jquery enzyme express dotenv ws');
const MODULE = /^@?[\w.-]+(?:(?:\/|::?)[\w.-]+)*$/;

/** Keywords that are also ordinary words, each as it stands in a declaration or a type. */
const KEYWORDS = new Map<string, [pattern: string, sample: string, languages: string[]]>([
  ['any', [String.raw`(:|\bas|[<|=]|=>) *any\b *([^\w( ]|as |$)|, *any *[>,\]]`, 'let a: any;', TYPED]],
  ['var', [String.raw`(^|[;{(]|export) *var +([\w$]+ *([=;,]|in |of |$)|[\[{])`, 'var a', SCRIPTS]],
  ['enum', [String.raw`\benum +\w+ *\{`, 'enum A {', TYPED]],
  ['unsafe', [String.raw`\bunsafe +(\{|fn|impl|trait)`, 'unsafe {', ['rust']]],
]);

function importOf(name: string, recommended: readonly string[]): CodePattern {
  const hasAllowedPart = recommended.some((code) => /^[/.:]/.test(code.split(name)[1] ?? ''));
  const [module, end] = [escapeRegex(name), hasAllowedPart ? `['" ;,]` : `['" ;,/.:]`];
  // Go lists its imports one on each line, with a tab.
  const quoted = String.raw`((from|import|require)[ (]+['"]|^\t(\w+ )?")`;
  const starts = name.includes('/') ? quoted : String.raw`(${quoted}|^\s*(from|import|use) (\w+, )*)`;
  return {
    texts: [`${starts}${module}(${end}|$)`],
    inWords: `an import of \`${name}\``,
    sample: `import "${name}"`,
  };
}

function namesOf(code: string): string[] {
  // `f()` and `f(...)` stand for any arguments, and `Optional[str]` for any type.
  const name = /^new /.test(code)
    ? code
    : code.replace(/\((?:\.\.\.|…)?\)+\]?$/, '(').replace(/(?<=^[A-Z]\w+\[).*\]$|(?<=\.)\*$/, '');
  if (/^\.?(?:unwrap|expect)\(?$/.test(name)) return [name.replace(/^\.?(\w+)\(?$/, '.$1(')];
  // Many types have a method of one plain word, and the rule's is the one without arguments.
  if (/^\.[a-z]+\(\)$/.test(code)) return [code];
  if (/^typing\.[A-Z]\w+$/.test(name)) return [name, `${name.slice('typing.'.length)}[`];
  return /^[a-z]+\($/.test(name) && !GLOBALS.has(name.slice(0, -1)) ? [name, `.${name}`] : [name];
}

/** `recommended` is the code that the same rule asks for. */
export function codePatternOf(
  code: string,
  { before, after }: Ban,
  recommended: readonly string[],
): CodePattern {
  const isPackage =
    /import/i.test(before) ||
    /^ (?:package|module|librar)/.test(after) ||
    /^(?:@[\w-]+|\w+\.(?:com|org|io|in))\//.test(code) ||
    LIBRARIES.has(code);
  if (isPackage && MODULE.test(code) && !/^\.|^[A-Z]/.test(code))
    return { ...importOf(code, recommended), isWellKnown: LIBRARIES.has(code) };
  const [keyword, sample = '', keywordOf] = KEYWORDS.get(code) ?? [];
  if (keyword)
    return {
      texts: [keyword],
      inWords: `the keyword \`${code}\``,
      sample,
      languages: keywordOf,
      isWellKnown: true,
    };
  const [, prefix] = /^([\w.:]*\w)\*(?:\(\))?$/.exec(code) ?? [];
  if (prefix) {
    const family = languagesWithIdiom(code);
    return {
      texts: [`\\b${escapeRegex(prefix)}`],
      inWords: `a name that starts with \`${prefix}\``,
      sample: prefix,
      languages: family,
      isWellKnown: family !== undefined,
      isVague: family === undefined,
    };
  }
  const texts = /^(?:print|eval|exec)$/.test(code) ? [`${code}(`] : namesOf(code);
  const [name = ''] = texts;
  const languages = languagesWithIdiom(name);
  const isDirective = /^(?:\/\/|\/\*|# |@ts-|eslint-|biome-|noqa|type: ?ignore|nolint|TODO|FIXME)/.test(name);
  const isPlainWord = /^[a-z]+\(?$|^[A-Z_\d]+$|^.{1,2}$/.test(name) && !GLOBALS.has(name.slice(0, -1));
  const isName = /^[.@*#]?[\w$]+(?:(?:\.|::)[\w$]+)*!?(?:\(\)?|\[)?$/.test(name);
  const isDistinct = !isPlainWord && (isName || isDirective);
  const isFile = /\.(?:[cm]?[jt]sx?|json|ya?ml|toml|md|lock|py|txt|s?css|html|sh|rs|go)$|^\.\w+$/.test(name);
  return {
    texts,
    sample: `${name}${name.endsWith('.') ? 'a' : ''}`,
    languages,
    isWellKnown: languages !== undefined || /^(?:eval|exec|print)\($/.test(name),
    isDirective,
    isVague: /\.\.\.|…|<\w+>/.test(name) || (!languages && (isFile || !isDistinct)),
  };
}

/** One detector's text for several patterns. A regular expression among them makes one of all. */
export function joinPatterns(patterns: readonly CodePattern[]): { pattern: string; inWords: string } {
  const isRegex = patterns.some((each) => each.inWords);
  const asRegex = (name: string) => escapeRegex(name).replace(/^(?=\w)|(?<=\w)$/g, '\\b');
  const texts = patterns.flatMap((each) => (isRegex && !each.inWords ? each.texts.map(asRegex) : each.texts));
  const words = patterns.flatMap((each) => each.inWords ?? each.texts.map((text) => `\`${text}\``));
  return { pattern: [...new Set(texts)].join(isRegex ? '|' : '\n'), inWords: isRegex ? orList(words) : '' };
}

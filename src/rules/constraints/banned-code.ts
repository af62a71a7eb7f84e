// Turns the code that a rule forbids into patterns.

import { escapeRegex } from '../../lib/base/literal.ts';
import { wordSet } from '../search/terms.ts';
import type { Ban } from './bans.ts';

export interface CodePattern {
  /** Whole names, or one regular expression. */
  texts: string[];
  isRegex?: boolean;
  /** A line that the rule forbids. */
  sample: string;
  /** Set for an idiom: a well-known thing to forbid, in these languages. */
  languages?: string[];
  /** It is written in a comment, as `@ts-ignore` is. */
  isDirective?: boolean;
  /** It could as well be an ordinary word, a file, a value or one example. */
  isVague?: boolean;
}

const SCRIPTS = ['typescript', 'javascript', 'vue', 'svelte'];
const TYPED = ['typescript', 'vue', 'svelte'];

const IDIOMS: [code: RegExp, languages: string[]][] = [
  [/^(?:console\.|debugger$|var$|require\(|export default$|React\.FC$)/, SCRIPTS],
  [/^(?:as (?:any|unknown as)$|(?:\/\/ ?)?@ts-|enum$)/, TYPED],
  [/^(?:\.?(?:unwrap|expect)(?:\(|$)|(?:panic|todo|unimplemented|e?println|dbg)!|#!?\[)/, ['rust']],
  [/^(?:panic\(|fmt\.Print|log\.Fatal|interface\{\}|ioutil)/, ['go']],
  [/^(?:(?:Optional|Union|List|Dict|Tuple)(?:\[|$)|except:|# (?:type|noqa)|os\.path)/, ['python']],
  [/^System\.(?:out|err)\./, ['java', 'kotlin']],
];

/** Functions that stand alone, so that a method of that name is something else. */
const GLOBALS = wordSet(
  'eval exec print open input fetch alert confirm require panic parseInt parseFloat it test',
);
const LIBRARIES = wordSet(
  'requests unittest argparse pandas moment lodash axios jquery enzyme express dotenv ws',
);
const MODULE = /^@?[\w.-]+(?:(?:\/|::?)[\w.-]+)*$/;

function importOf(name: string, recommended: readonly string[]): CodePattern {
  const hasAllowedPart = recommended.some((code) => /^[/.:]/.test(code.split(name)[1] ?? ''));
  const module = `${escapeRegex(name)}(${hasAllowedPart ? '' : '[/.:]|'}['" ;]|$)`;
  // Go lists its imports one on each line, each by its address.
  const start = /^\w+\.\w+\//.test(name) ? '"' : String.raw`\b(from|import|require|use)[ (]+['"]?`;
  return { texts: [start + module], isRegex: true, sample: `import "${name}"` };
}

function namesOf(code: string): string[] {
  // `f()` and `f(...)` stand for any arguments, and `Optional[str]` for any type.
  const name = /^new /.test(code)
    ? code
    : code.replace(/\((?:\.\.\.|…)?\)+\]?$/, '(').replace(/(?<=^[A-Z]\w+\[).*\]$|(?<=\.)\*$/, '');
  if (/^\.?(?:unwrap|expect)\(?$/.test(name)) return [name.replace(/^\.?(\w+)\(?$/, '.$1(')];
  return /^\w+\($/.test(name) && !GLOBALS.has(name.slice(0, -1)) ? [name, `.${name}`] : [name];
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
    /^@[\w-]+\//.test(code) ||
    LIBRARIES.has(code);
  if (isPackage && MODULE.test(code) && !/^\.|^[A-Z]/.test(code)) return importOf(code, recommended);
  // `any` is also an ordinary word and a function, so it counts only as a type.
  if (code === 'any')
    return {
      texts: [String.raw`(:|\bas|<|\w,|\|) *any\b *([^\w( ]|$)`],
      isRegex: true,
      sample: 'let a: any;',
      languages: TYPED,
    };
  const texts = /^(?:print|eval)$/.test(code) ? [`${code}(`] : namesOf(code);
  const [name = ''] = texts;
  const languages = IDIOMS.find(([idiom]) => idiom.test(name))?.[1];
  const isDistinct =
    /^[.@*#]?[\w$]+(?:(?:\.|::)[\w$]+)*!?[([]?$/.test(name) && !/^[a-z]+$|^[A-Z_\d]+$|^.{1,2}$/.test(name);
  const isFile = /\.(?:[cm]?[jt]sx?|json|ya?ml|toml|md|lock|py|txt|s?css|html|sh|rs|go)$|^\.\w+$/.test(name);
  return {
    texts,
    sample: `${name}${name.endsWith('.') ? 'a' : ''}`,
    languages,
    isDirective: /^(?:\/\/|\/\*|# |@ts-|eslint-|biome-|noqa|type: ?ignore|nolint|TODO|FIXME)/.test(name),
    isVague: /\.\.\.|…|<\w+>/.test(name) || (!languages && (isFile || !isDistinct)),
  };
}

/** One detector's text for several patterns. A regular expression among them makes one of all. */
export function joinPatterns(patterns: readonly CodePattern[]): { pattern: string; isRegex: boolean } {
  const isRegex = patterns.some((each) => each.isRegex);
  const asRegex = (name: string) => escapeRegex(name).replace(/^(?=\w)|(?<=\w)$/g, '\\b');
  const texts = patterns.flatMap((each) => (isRegex && !each.isRegex ? each.texts.map(asRegex) : each.texts));
  return { pattern: [...new Set(texts)].join(isRegex ? '|' : '\n'), isRegex };
}

// Tells whether a line of code declares or uses a name. It goes by the forms that most languages share.

import { alternativesOf } from '../../lib/base/literal.ts';
import { isTest, sourceKindOf } from './code-files.ts';

/** The patterns are tested on a line that has this word in place of the name. */
const NAME = '_N_';

const AS_IDENTIFIER = new RegExp(
  alternativesOf(
    // `export class X {`, `func (s *Server) X(`
    /^\s*(?:[\w@()]+ +)*(?:function\*?|fn|func|fun|class|interface|struct|enum|trait|protocol|module|defp?|defmodule|record|object|message|model|contract|macro_rules!|#define) +(?:\([^)]*\) *|self\.)?_N_[?!]?(?:$|\s*[(<{:;[]| +(?:extends|implements|is|do|\w+$))/,
    // `type X = `, `type X struct`
    /^\s*(?:(?:export|pub|declare) +)*type +_N_(?:<| *=| +\w)/,
    // `const X = ` at the top level, `public int X(`
    /^(?:\s*(?:export|public|private|protected|internal|static|async|override|final|readonly|pub)(?:\(\w+\))? +|(?=const|let|var|val))(?:[\w<>[\]?,.]+ +)*_N_ *[=:(;]/,
    // A method without a keyword, and a constant without one.
    /^\s*_N_\([^()]*\)(?:: [^=;]+)? \{/,
    /^_N_(?:: [^=]+)? += /,
  ),
);

/** Forms that would be something else in another language, each with its files. */
const IN_LANGUAGE: [files: RegExp, form: RegExp][] = [
  // A function after its type, as in `Future<void> X(int a) async {`.
  [
    /\.(?:[ch](?:pp|c|xx)?|dart|java|cs)$/,
    /^\s*(?!return\b|new\b|else\b|await\b|throw\b)(?:[\w:<>?,[\]]+[ *&]+)+(?:\w+::)?_N_\([^;()]*\)[ a-z]*(?:\{|=>|$)/,
  ],
  // A line of a `const (` block.
  [/\.go$/, /^\t_N_(?: +\w+)? += /],
];

const AS_STRING = new RegExp(
  alternativesOf(
    // The name of a tool or command, or a constant's value.
    /(?:\bname *[:=]|\b[A-Z][A-Z_\d]+ *=|\.(?:tool|command|register\w*)\() *["']_N_["']/,
    // A variable that the code reads.
    /(?:env\.|(?:[Ee]nv|environ|ENV|env::var)(?:\.get|\.fetch)?[([] *["'])_N_\b/,
  ),
);

const AS_ROUTE =
  /(?:\.(?:get|post|put|patch|delete|all|route|use|handle\w*|map\w+)\(|mapping\(|\bpath *[:=(]) *["'`](?:[A-Z]+ )?_N_["'`]/i;
/** A client's `api.get('/users')` only calls a route. */
const REQUEST = /\b(?:await|return|axios|fetch|client|https?|requests?)\b[\w.\s]*\.\w+\(|= *[\w.]+\(/i;
const PARAMETER = /(?<=\/)(?::\w+\??|\{\w+\}|<[\w:]+>|\[\w+\]|\$\{[^}]*\})/g;

const AS_PACKAGE = /^\s{0,4}"?name"? *[:=] *["']_N_["']/;
const AS_VARIABLE = /^(?:export +)?_N_=/;
const AS_CODE = /["'`]_N_["'`]|[.$]_N_\b|\b_N_ *[(=]/;
const IN_SENTENCE = /(?: [^\s"]+){3} [`*]*_N_|_N_[`*]*(?: [^\s"]+){4}/;

const isRoute = (name: string) => name.startsWith('/');

function declaresRoute(line: string, route: string): boolean {
  const plain = line.replace(PARAMETER, ':').replaceAll(route.replace(PARAMETER, ':'), NAME);
  // Only a router writes a parameter as `:id`.
  return (AS_ROUTE.test(plain) && !REQUEST.test(line)) || (/\/:\w/.test(line) && /["']_N_["']/.test(plain));
}

export type DeclarationForm = 'identifier' | 'string';

export function declarationOn(line: string, name: string, path: string): DeclarationForm | null {
  const [kind, masked] = [sourceKindOf(path), line.replaceAll(name, NAME)];
  if (kind === 'variables') return AS_VARIABLE.test(masked) ? 'string' : null;
  if (kind === 'package') return AS_PACKAGE.test(masked) ? 'identifier' : null;
  if (kind !== 'code' || name.startsWith('@')) return null;
  if (isRoute(name)) return !isTest(path) && declaresRoute(line, name) ? 'identifier' : null;
  if (
    AS_IDENTIFIER.test(masked) ||
    IN_LANGUAGE.some(([files, form]) => files.test(path) && form.test(masked))
  )
    return 'identifier';
  // A test's strings are sample data.
  return AS_STRING.test(masked) && !isTest(path) ? 'string' : null;
}

/** The word by which a name is looked up: the last one of a route or a scoped package. */
export const keyOf = (name: string): string => name.split('/').findLast((part) => /^\w/.test(part)) ?? name;

/** Routers join a route from parts, so any string that fits its end keeps it alive. */
function holdsEndOf(line: string, route: string): boolean {
  const upToKey = (path: string) => path.slice(0, path.lastIndexOf(keyOf(route))).replace(PARAMETER, ':');
  const paths = line.replace(PARAMETER, ':').match(/(?<=["'`}])[\w/:.-]+/g) ?? [];
  return paths.some(
    (path) =>
      path.split('/').includes(keyOf(route)) &&
      (upToKey(route).endsWith(upToKey(path)) || upToKey(path).endsWith(upToKey(route))),
  );
}

/** `mentioned` means that only running text has the name, such as a help message. */
export type Presence = 'used' | 'mentioned';

/** A test's use keeps no name alive, but its declaration does. */
export function presenceOn(line: string, name: string, path: string): Presence | null {
  if (declarationOn(line, name, path)) return 'used';
  if (isTest(path)) return null;
  if (isRoute(name)) return holdsEndOf(line, name) ? 'used' : null;
  const masked = line.replaceAll(name, NAME);
  // A description in a data file is no more a use than a document is.
  if (!line.includes(name) || (path.endsWith('.json') && IN_SENTENCE.test(masked))) return null;
  return AS_CODE.test(masked) ? 'used' : 'mentioned';
}

export const MAX_LINE = 500;

export const isDeclaredOn = (line: string, name: string, path: string): boolean =>
  line.includes(keyOf(name)) && line.length <= MAX_LINE && declarationOn(line, name, path) !== null;

// Blanks the comments and the prose in source code, and keeps every line where it is.

const SLASHES = String.raw`(?<!:)\/\/.*|\/\*[\s\S]*?(?:\*\/|$(?![\s\S]))`;
/** An edit may hold only the middle of a block comment. */
const COMMENT_LINE = String.raw`^[ \t]+\* .*`;
const HASH = String.raw`(?<![^\s;])#(?!\[).*`;
const DASHES = '--.*';
const MARKUP = String.raw`<!--[\s\S]*?-->`;
const DOC_STRING = String.raw`^[ \t]*(?:@\w+ )?r?(?:"""[\s\S]*?"""|'''[\s\S]*?''')`;

const DOUBLE = String.raw`"(?:\\.|[^"\\\n])*"`;
const SINGLE = String.raw`'(?:\\.|[^'\\\n])*'`;
/** Where a single quote also starts a lifetime or a type variable. */
const CHARACTER = String.raw`'(?:\\.|[^'\\\n])'`;
const TEMPLATE = String.raw`\x60(?:\\.|[^\x60\\])*\x60`;

const syntaxOf = (comments: string[], strings: string[] = []) =>
  new RegExp([`(${comments.join('|')})`, ...strings, String.raw`\\.`].join('|'), 'gm');

const SYNTAXES: [extensions: RegExp, tokens: RegExp][] = [
  [/\.(?:[cm]?[jt]sx?|dart|go)$/, syntaxOf([SLASHES, COMMENT_LINE], [DOUBLE, SINGLE, TEMPLATE])],
  [
    /\.(?:[ch](?:pp|c|xx|h)?|cs|java|kts?|rs|scala|swift|zig)$/,
    syntaxOf([SLASHES, COMMENT_LINE], [DOUBLE, CHARACTER]),
  ],
  [/\.(?:php|tf)$/, syntaxOf([SLASHES, COMMENT_LINE, HASH], [DOUBLE, SINGLE])],
  [/\.(?:py|rb|rake|exs?|[rR]|psm?1)$/, syntaxOf([HASH, DOC_STRING], [DOUBLE, SINGLE])],
  [/\.(?:sh|ya?ml|toml)$/, syntaxOf([HASH], [DOUBLE, SINGLE])],
  [/\.(?:sql|lua|hs)$/, syntaxOf([DASHES], [DOUBLE, SINGLE])],
  // In markup, what stands in quotes is an attribute, and so code.
  [/\.(?:vue|svelte|html?|xml|s?css|sass|less)$/, syntaxOf([MARKUP, SLASHES])],
];

/** Two plain words in a row. A path, a module's name or a key has none. */
const SENTENCE = /(?:^.| )[A-Za-z][a-z]*[,:]? [a-z]{2,}\b/;
/** Code within a string, as in `${value}` or `{value}`. */
const INTERPOLATION = /(\{[^{}]*\})/;

const blank = (text: string): string => text.replace(/[^\n]/g, ' ');

const withoutProse = (literal: string): string =>
  SENTENCE.test(literal) && !/<\/\w/.test(literal)
    ? literal
        .split(INTERPOLATION)
        .map((part, at) => (at % 2 === 1 ? part : blank(part)))
        .join('')
    : literal;

/** Empty for a file that is in no known programming language. */
export function codeOf(path: string, text: string): string {
  const [, tokens] = SYNTAXES.find(([extensions]) => extensions.test(path)) ?? [];
  return tokens
    ? text.replace(tokens, (token, comment) => (comment ? blank(token) : withoutProse(token)))
    : '';
}

/** A module of tests, up to its closing brace. An edit may hold only some tests, without their module. */
const INLINE_TESTS =
  /^#\[cfg\((?:all\()?test\b.*\s+(?:#.*\s+)*(?:pub )?mod \w+ \{(?:\}|[\s\S]*?(?:\n\}|$(?![\s\S])))|^[ \t]*#\[(?:\w+::)?test\b[\s\S]*?(?:\n\}|$(?![\s\S]))/gm;

export const withoutInlineTests = (path: string, text: string): string =>
  path.endsWith('.rs') ? text.replace(INLINE_TESTS, blank) : text;

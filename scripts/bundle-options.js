import { readFileSync } from 'node:fs';

// Ink imports its optional debugger, which is not installed.
const withoutDevtools = {
  name: 'without-devtools',
  setup(build) {
    build.onLoad({ filter: /ink[\\/]build[\\/]devtools\.js$/ }, () => ({ contents: '' }));
  },
};

// jschardet also guesses each text's language, which assay never asks for. That takes longer than all the rest.
const withoutLanguages = {
  name: 'without-languages',
  setup(build) {
    build.onLoad({ filter: /jschardet[\\/]build[\\/]pipeline[\\/]language\.js$/ }, () => ({
      contents: 'export const fillLanguages = (_, results) => results;',
    }));
  },
};

// Terminals give the Thai and Lao vowel AM a cell, and string-width gives it none. Ink and wrap-ansi measure by that too.
// It also builds its pattern of all emoji at every start, which takes 30 ms. Each of those holds one of these characters.
const LAZY_EMOJI = String.raw`{ test(text) { return /[\p{Emoji_Presentation}\ufe0f]/u.test(text) && (this.all ??= new RegExp('^\\p{RGI_Emoji}$', 'v')).test(text); } }`;
const stringWidthMended = {
  name: 'string-width-mended',
  setup(build) {
    build.onLoad({ filter: /string-width[\\/]index\.js$/ }, ({ path }) => ({
      contents: readFileSync(path, 'utf8')
        .replace('/\\p{Spacing_Mark}/v', '/[\\p{Spacing_Mark}\\u0e33\\u0eb3]/v')
        .replace('/^\\p{RGI_Emoji}$/v', () => LAZY_EMOJI),
    }));
  },
};

export const bundleOptions = {
  bundle: true,
  platform: 'node',
  target: 'node20',
  // Node 20 has them. Otherwise esbuild builds each such pattern anew wherever it is used, also in hot loops.
  supported: { 'regexp-unicode-property-escapes': true },
  format: 'esm',
  mainFields: ['module', 'main'],
  minifySyntax: true,
  minifyWhitespace: true,
  define: { 'process.env.NODE_ENV': '"production"' },
  // CommonJS dependencies call require() for Node's own modules.
  banner: {
    js: "import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);",
  },
  plugins: [withoutDevtools, withoutLanguages, stringWidthMended],
  logLevel: 'warning',
};

// The languages that a check can be limited to.

/** These mean the same to the gate of `ao`. */
const SHARED = {
  go: '.go',
  python: '.py',
  shell: '.sh',
  markdown: '.md',
  yaml: '.yaml .yml',
  json: '.json',
  typescript: '.ts .tsx',
  javascript: '.js .jsx .mjs .cjs',
};

const ASSAY_ONLY = {
  c: '.c .h',
  cpp: '.cpp .cc .cxx .hpp .hh .hxx .h',
  csharp: '.cs',
  css: '.css .scss .sass .less',
  dart: '.dart',
  elixir: '.ex .exs',
  haskell: '.hs',
  html: '.html .htm',
  java: '.java',
  kotlin: '.kt .kts',
  lua: '.lua',
  php: '.php',
  powershell: '.ps1 .psm1',
  r: '.r .R',
  ruby: '.rb .rake',
  rust: '.rs',
  scala: '.scala',
  sql: '.sql',
  svelte: '.svelte',
  swift: '.swift',
  terraform: '.tf',
  toml: '.toml',
  vue: '.vue',
  xml: '.xml',
  zig: '.zig',
};

const EXTENSIONS = new Map(
  Object.entries({ ...SHARED, ...ASSAY_ONLY }).map(([name, all]) => [name, all.split(' ')]),
);
const ALIASES = new Map(Object.entries({ 'c++': 'cpp', 'c#': 'csharp', golang: 'go', bash: 'shell' }));

export const LANGUAGES = [...EXTENSIONS.keys()];
export const isLanguageOfAo = (name: string): boolean => Object.hasOwn(SHARED, name);
export const extensionsOf = (name: string): string[] => EXTENSIONS.get(name) ?? [];

/** Resolves a language's alias or extension to its name. An unknown name is returned as it is. */
export const languageNamed = (name: string): string =>
  EXTENSIONS.has(name)
    ? name
    : (ALIASES.get(name) ??
      LANGUAGES.find((each) => extensionsOf(each).includes(name.replace(/^\.?/, '.'))) ??
      name);

/** Where these languages keep what is not production code. */
export const TEST_GLOBS = [
  '*[._-]@(test|spec).*',
  '?(*/)@(tests|test|__tests__|e2e|benches|examples)/*',
  '?(*/)@(test_*|tests.rs|build.rs)',
];

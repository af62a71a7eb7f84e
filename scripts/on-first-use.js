// Libraries that take milliseconds to set themselves up, and that most runs never call.
const NAMES = {
  'cross-spawn': ['spawn'],
  'fuse.js': ['default'],
  'jsonc-parser': ['getNodeValue', 'parse', 'parseTree', 'printParseErrorCode', 'stripComments'],
  'markdown-it': ['default'],
  picomatch: ['default'],
  re2js: ['RE2JS'],
  'string-width': ['default'],
  unbash: ['parse'],
  'node:crypto': ['createHash', 'randomBytes', 'randomInt', 'randomUUID'],
  'node:child_process': ['execFile', 'spawn', 'spawnSync'],
};

/** esbuild evaluates a module that is required, and not imported, only when the call is reached. */
const standInsFor = (library) => `
  let loaded;
  const standIn = (name) => {
    const real = () => (loaded ??= require('${library}'))[name];
    return new Proxy(function () {}, {
      get: (_, key) => real()[key],
      apply: (_, __, args) => real()(...args),
      construct: (_, args) => new (real())(...args),
    });
  };
  ${NAMES[library].map((name, at) => `const s${at} = /* @__PURE__ */ standIn('${name}'); export { s${at} as ${name} };`).join('\n')}`;

/** Gives our own code stand-ins, which evaluate the library when one of them is first used. */
export const onFirstUse = {
  name: 'on-first-use',
  setup(build) {
    build.onResolve({ filter: /^[\w:.-]+$/ }, ({ path, importer, namespace }) => {
      if (!Object.hasOwn(NAMES, path)) return null;
      if (namespace === 'stand-in') return { path, namespace: 'used-names' };
      return /\.tsx?$/.test(importer) ? { path, namespace: 'stand-in' } : null;
    });
    build.onLoad({ filter: /./, namespace: 'stand-in' }, ({ path }) => ({ contents: standInsFor(path) }));
    build.onLoad({ filter: /./, namespace: 'used-names' }, ({ path }) => ({
      contents: `export { ${NAMES[path]} } from '${path}';`,
      resolveDir: '.',
    }));
  },
};

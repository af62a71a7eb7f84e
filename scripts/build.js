import { createHash } from 'node:crypto';
import { chmodSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { build } from 'esbuild';
import { bundleOptions } from './bundle-options.js';
import { onFirstUse } from './on-first-use.js';

rmSync('dist', { recursive: true, force: true });

await build({
  ...bundleOptions,
  outfile: 'dist/assay.js',
  entryPoints: ['src/cli/bin/launch.ts'],
  format: 'cjs',
  banner: {},
});
writeFileSync('dist/package.json', '{ "type": "commonjs" }\n');
chmodSync('dist/assay.js', 0o755);

// Only a script can be given compiled code, so Node's own modules are required and not imported.
const requireBuiltins = {
  name: 'require-builtins',
  setup(plugin) {
    plugin.onResolve({ filter: /^[\w:/]+$/ }, ({ path, kind }) => {
      if (!isBuiltin(path)) return null;
      return kind === 'require-call'
        ? { path, external: true }
        : { path, namespace: 'builtin', sideEffects: false };
    });
    // Names that nothing uses are dropped, as merely reading some of them loads more of Node.
    plugin.onLoad({ filter: /./, namespace: 'builtin' }, async ({ path }) => {
      const names = Object.keys(await import(path)).filter((name) => name !== 'default');
      const exports = names.map(
        (name) => `export const ${name} = /* @__PURE__ */ (() => builtin.${name})();`,
      );
      return { contents: `const builtin = require('${path}'); export default builtin; ${exports.join(' ')}` };
    });
  },
};

/** Names the index that this build can use. */
function buildId() {
  const sources = readdirSync('src', { recursive: true })
    .filter((path) => /\.\w+$/.test(path))
    .sort();
  const hash = createHash('sha256').update(readFileSync('package.json'));
  for (const path of sources) hash.update(readFileSync(`src/${path}`));
  return hash.digest('hex').slice(0, 12);
}

// What a dynamic import names is evaluated only when it is reached.
const { metafile } = await build({
  ...bundleOptions,
  entryPoints: ['app', 'headless', 'hook', 'tool', 'edit', 'command', 'mcp'].map(
    (name) => `src/cli/bin/${name}.ts`,
  ),
  outdir: 'dist',
  plugins: [...bundleOptions.plugins, onFirstUse, requireBuiltins],
  define: {
    ...bundleOptions.define,
    'process.env.ASSAY_BUILD': JSON.stringify(buildId()),
    'import.meta.url': '__filename',
    'import.meta.resolve': 'undefined',
    // Yoga would start Node's whole HTTP client just to read its own inline WebAssembly.
    fetch: 'undefined',
  },
  banner: { js: '(async (require, __filename, hookInput) => {"use strict";' },
  footer: { js: '})' },
  legalComments: 'none',
  metafile: true,
});

// One character beyond ASCII would make V8 hold the whole source at two bytes each.
for (const path of Object.keys(metafile.outputs))
  writeFileSync(
    path,
    readFileSync(path, 'utf8').replace(
      /[\u0080-\uffff]/g,
      (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
    ),
  );

// Without the compiled code, assay only starts more slowly.
await import('./compile-bundles.js').catch((error) =>
  console.warn(`The bundles were not precompiled: ${error.message.slice(0, 500)}`),
);

const bundledPackages = new Set(
  Object.keys(metafile.inputs).flatMap((path) => path.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []),
);
const notices = [...bundledPackages].sort().map((folder) => {
  const { name, version, license } = JSON.parse(readFileSync(`${folder}/package.json`, 'utf8'));
  const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
  return `${name} ${version} (${license})\n\n${file ? readFileSync(`${folder}/${file}`, 'utf8') : ''}`;
});
writeFileSync('dist/THIRD-PARTY-NOTICES.txt', notices.join(`\n${'-'.repeat(72)}\n`));

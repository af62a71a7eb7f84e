import { chmodSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { bundleOptions } from './bundle-options.js';

rmSync('dist', { recursive: true, force: true });

const commonJs = { ...bundleOptions, outdir: 'dist', format: 'cjs', banner: {} };
await build({ ...commonJs, entryPoints: { assay: 'src/cli/launch.ts' } });
writeFileSync('dist/package.json', '{ "type": "commonjs" }\n');
chmodSync('dist/assay.js', 0o755);

// The hook is one file, with V8's compiled code beside it.
await build({ ...commonJs, entryPoints: ['src/cli/hook.ts'], outExtension: { '.js': '.cjs' } });
await import('./compile-hook.js');

const { metafile } = await build({
  ...bundleOptions,
  entryPoints: ['src/cli/main.ts'],
  outdir: 'dist',
  outExtension: { '.js': '.mjs' },
  // Split, so that a command never loads React.
  splitting: true,
  metafile: true,
});

const bundledPackages = new Set(
  Object.keys(metafile.inputs).flatMap((path) => path.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []),
);
const notices = [...bundledPackages].sort().map((folder) => {
  const { name, version, license } = JSON.parse(readFileSync(`${folder}/package.json`, 'utf8'));
  const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
  return `${name} ${version} (${license})\n\n${file ? readFileSync(`${folder}/${file}`, 'utf8') : ''}`;
});
writeFileSync('dist/THIRD-PARTY-NOTICES.txt', notices.join(`\n${'-'.repeat(72)}\n`));

// Builds dist/, first installing the tools when they are missing: a fresh clone has none,
// and `npm install -g git+URL` skips devDependencies.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

if (!existsSync('node_modules/esbuild')) {
  const install = ['ci', '--include=dev', '--global=false', '--ignore-scripts', '--loglevel=error'];
  const { status } = spawnSync('npm', install, {
    stdio: ['ignore', 2, 2],
    shell: process.platform === 'win32',
  });
  if (status !== 0) process.exit(status ?? 1);
}

await import('./build.js');

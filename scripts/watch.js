// Builds dist/ again after each change. With arguments, it then runs the tests that they name.

import { spawnSync } from 'node:child_process';
import { watch } from 'chokidar';

const tests = process.argv.slice(2);
const succeeds = (...args) => spawnSync(process.execPath, args, { stdio: 'inherit' }).status === 0;

function rebuild() {
  const isBuilt = succeeds('scripts/build.js');
  if (isBuilt && tests.length > 0) succeeds('node_modules/vitest/vitest.mjs', 'run', ...tests);
  console.log(`${isBuilt ? 'Built' : 'The build failed'}. Waiting for a change; Ctrl-C ends this.`);
}

// Saving several files at once makes one build.
let timer;
watch(['src', 'components', 'screens', 'test']).on('all', () => {
  clearTimeout(timer);
  timer = setTimeout(rebuild, 200);
});

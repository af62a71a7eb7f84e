// Runs the hook once on a tiny store, so that the code which V8 compiled for it can be kept.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { build } from 'esbuild';
import { bundleOptions } from './bundle-options.js';

const folder = mkdtempSync(join(tmpdir(), 'assay-build-'));
const dist = JSON.stringify(resolve('dist'));
const contents = `
  import { writeFileSync } from 'node:fs';
  import { loadHook } from './src/workspace/hook-loader.ts';
  const hook = loadHook(${dist});
  await hook.runHook();
  writeFileSync(${dist} + '/hook.cache', hook.compiled());`;

try {
  mkdirSync(join(folder, '.agents/learnings'), { recursive: true });
  for (const name of ['queue', 'cache']) {
    writeFileSync(
      join(folder, `.agents/learnings/${name}.md`),
      `---\ndate: 2026-01-01\n---\n# Flush the ${name}\n\nCall \`flush()\` first, because it is lazy.`,
    );
  }
  await build({ ...bundleOptions, stdin: { contents, resolveDir: '.' }, outfile: join(folder, 'run.mjs') });
  execFileSync(process.execPath, [join(folder, 'run.mjs')], {
    input: JSON.stringify({
      hook_event_name: 'UserPromptSubmit',
      session_id: 'build',
      prompt: 'flush the lazy queue',
    }),
    env: { ...process.env, CLAUDE_PROJECT_DIR: folder, XDG_STATE_HOME: folder, XDG_CACHE_HOME: folder },
  });
} finally {
  rmSync(folder, { recursive: true, force: true });
}

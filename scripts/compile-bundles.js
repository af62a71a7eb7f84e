// Runs each bundle once on a tiny store, so that the code which V8 compiled for it can be kept.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { build } from 'esbuild';
import { bundleOptions } from './bundle-options.js';

const folder = mkdtempSync(join(tmpdir(), 'assay-build-'));

// The app gets streams that pass for a terminal, and a key after each frame until it quits.
const contents = `
  import { writeFileSync } from 'node:fs';
  import { PassThrough } from 'node:stream';
  import { runBundle } from './src/workspace/system/bundle-loader.ts';
  const [bundle] = process.argv.splice(2, 1);
  if (bundle.endsWith('app.js')) {
    const stdin = Object.assign(new PassThrough(), { isTTY: true, setRawMode() {}, ref() {}, unref() {} });
    const stdout = Object.assign(new PassThrough(), { isTTY: true, columns: 120, rows: 36 });
    const keys = [...'j2jq'];
    stdout.on('data', (frame) => frame.includes(' help') && keys.length > 0 && stdin.write(keys.shift()));
    Object.defineProperties(process, { stdin: { value: stdin }, stdout: { value: stdout } });
    setTimeout(() => process.exit(), 5000).unref();
  }
  const script = runBundle(bundle);
  process.on('exit', () => writeFileSync(bundle + '.cache', script.createCachedData()));`;

try {
  for (const place of ['learnings', 'pool/pending'])
    mkdirSync(join(folder, '.agents', place), { recursive: true });
  for (const name of ['queue', 'cache']) {
    const content = `# Flush the ${name}\n\nCall \`flush()\` first, because the ${name} is lazy.`;
    writeFileSync(join(folder, `.agents/learnings/${name}.md`), `---\ndate: 2026-01-01\n---\n${content}`);
    writeFileSync(
      join(folder, `.agents/pool/pending/${name}.json`),
      JSON.stringify({ candidate: { content: `Close the ${name}.` } }),
    );
  }
  await build({ ...bundleOptions, stdin: { contents, resolveDir: '.' }, outfile: join(folder, 'run.mjs') });
  const input = JSON.stringify({
    hook_event_name: 'UserPromptSubmit',
    session_id: '',
    prompt: 'flush the lazy queue',
  });
  // Each run adds to what is kept. The hook takes another path once it has a copy of the store, so it runs twice.
  for (const [name, ...words] of [
    ['hook.js'],
    ['hook.js'],
    ['app.js'],
    ['headless.js', 'pool', 'list'],
    ['headless.js', 'context', 'explain', '--task', 'flush the queue'],
  ]) {
    // With nothing of the builder's environment, it meets none of their stores or servers.
    execFileSync(process.execPath, [join(folder, 'run.mjs'), resolve('dist', name), ...words], {
      cwd: folder,
      stdio: 'pipe',
      input,
      env: { HOME: folder, USERPROFILE: folder },
    });
  }
} finally {
  rmSync(folder, { recursive: true, force: true });
}

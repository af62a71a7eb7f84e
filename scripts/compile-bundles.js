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
  import { readHookInput, runBundle } from './src/workspace/system/bundle-loader.ts';
  const [bundle] = process.argv.splice(2, 1);
  if (bundle.endsWith('app.js')) {
    const stdin = Object.assign(new PassThrough(), { isTTY: true, setRawMode() {}, ref() {}, unref() {} });
    const stdout = Object.assign(new PassThrough(), { isTTY: true, columns: 120, rows: 36 });
    const keys = [...'j2jq'];
    stdout.on('data', (frame) => frame.includes(' help') && keys.length > 0 && stdin.write(keys.shift()));
    Object.defineProperties(process, { stdin: { value: stdin }, stdout: { value: stdout } });
    setTimeout(() => process.exit(), 5000).unref();
  }
  const { script } = runBundle(bundle, /(hook|tool|edit|command).js$/.test(bundle) ? readHookInput() : undefined);
  process.on('exit', () => writeFileSync(bundle + '.cache', script.createCachedData()));`;

try {
  for (const place of ['learnings', 'pool/pending'])
    mkdirSync(join(folder, '.agents', place), { recursive: true });
  mkdirSync(join(folder, 'src'));
  for (const name of ['queue', 'cache']) {
    writeFileSync(join(folder, `src/${name}.js`), '');
    const content = `# Flush the ${name}\n\nCall \`flush()\` first, because the ${name} in \`src/${name}.js\` is lazy.`;
    writeFileSync(join(folder, `.agents/learnings/${name}.md`), `---\ndate: 2026-01-01\n---\n${content}`);
    writeFileSync(
      join(folder, `.agents/pool/pending/${name}.json`),
      JSON.stringify({ candidate: { content: `Close the ${name}.` } }),
    );
  }
  await build({ ...bundleOptions, stdin: { contents, resolveDir: '.' }, outfile: join(folder, 'run.mjs') });
  const events = [
    { hook_event_name: 'UserPromptSubmit', prompt: 'flush the lazy queue' },
    { hook_event_name: 'PostToolUse', tool_input: { file_path: 'src/cache.js' } },
  ].map((event) => JSON.stringify({ ...event, session_id: 'build' }));
  const run = (words, input) =>
    // With nothing of the builder's environment, it meets none of their stores or servers.
    execFileSync(process.execPath, [join(folder, 'run.mjs'), resolve('dist', words[0]), ...words.slice(1)], {
      cwd: folder,
      stdio: 'pipe',
      input,
      env: { HOME: folder, USERPROFILE: folder },
    });
  const commands = [
    ['pool', 'list'],
    ['library', 'list'],
    ['lookup', '--query', 'flush the queue'],
    ['context', 'explain', '--task', 'flush the queue'],
  ];
  const runAll = () => {
    for (const event of events) run(['hook.js'], event);
    for (const words of commands) run(['headless.js', ...words]);
  };
  // Kept code takes time to load, so none is kept for the first runs, which build the index.
  runAll();
  for (const name of ['hook', 'headless']) rmSync(`dist/${name}.js.cache`);
  // Each run adds to what is kept.
  runAll();
  run(
    ['tool.js'],
    JSON.stringify({ hook_event_name: 'PostToolUse', tool_input: { file_path: 'src/other.js' } }),
  );
  run(['app.js']);
  const detector = { kind: 'content_pattern', mode: 'must_not_contain', pattern: 'eval(' };
  const command = `assay-check-2 ${JSON.stringify({ detector: { kind: 'forbidden_command', pattern: 'git push -f\ngit add .\ngit push * main' } })}`;
  const constraints = [
    { id: 'a', status: 'active', detector, applies_to: { path_globs: ['src/*'] } },
    { id: 'b', status: 'active', detector: { command } },
  ];
  mkdirSync(join(folder, '.agents/constraints'));
  writeFileSync(join(folder, '.agents/constraints/index.json'), JSON.stringify({ constraints }));
  run(
    ['edit.js'],
    JSON.stringify({
      hook_event_name: 'PreToolUse',
      tool_input: { file_path: 'src/cache.js', old_string: 'a', new_string: 'b' },
    }),
  );
  run(
    ['command.js'],
    JSON.stringify({
      hook_event_name: 'PreToolUse',
      tool_input: { command: 'cd "src" && A=1 git push -u origin $(cat name) 2>&1 | tail -5; ls *.ts' },
    }),
  );
} finally {
  rmSync(folder, { recursive: true, force: true });
}

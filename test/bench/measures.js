// Measurements that several parts take.

import { BIN, bundle, compare, onTerminal, timeProcess } from './harness.js';

export const minimalList = await bundle('test/bench/minimal-list.jsx');

export const PROMPT = 'why does the worker fail to retry the database migration after a timeout in the tests';

export const hook = (cwd, event) => (run) =>
  timeProcess([BIN, 'hook'], {
    input: JSON.stringify({ ...event, cwd, session_id: `${run} ${performance.now()}` }),
  });

export const writes = (content) => ({
  hook_event_name: 'PreToolUse',
  tool_name: 'Write',
  tool_input: { file_path: 'src/a.ts', content },
});
export const reads = (file_path) => ({
  hook_event_name: 'PostToolUse',
  tool_name: 'Read',
  tool_input: { file_path },
});
export const runs = (command) => ({
  hook_event_name: 'PreToolUse',
  tool_name: 'Bash',
  tool_input: { command },
});

/** A hook stops at its deadline, so a large index takes it several runs. */
export async function compareWarm(name, measure, baselineName, baseline, times) {
  for (let run = 0; run < 4; run++) await measure(run);
  await compare(name, measure, baselineName, baseline, times);
}

export async function compareHooks(root, events) {
  for (const [name, event] of Object.entries(events))
    await compareWarm(name, hook(root, event), 'node -e 0', () => timeProcess(['-e', '0']), 41);
}

/** A list with folded rows gives no total. */
export const atRow = (row) => new RegExp(` ${row}/|row ${row} `);

const down = (program) => (run) => program.until(atRow(run + 2), 'j');

/** `press` is the key's measurement, by default a step down a list from its top. */
export async function compareKeys(name, app, press = down(app), times = 60) {
  const list = onTerminal([minimalList]);
  await list.sinceStart(' 1/');
  await compare(name, press, 'a minimal Ink list', down(list), times);
  await list.close();
}

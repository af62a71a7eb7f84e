import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import pty from '@lydell/node-pty';
import { build } from 'esbuild';
import { bundleOptions } from '../../scripts/bundle-options.js';

export const BIN = join(process.cwd(), 'dist/assay.js');
export const sandbox = fs.mkdtempSync(join(tmpdir(), 'assay-bench-'));
process.on('exit', () => fs.rmSync(sandbox, { recursive: true, force: true, maxRetries: 3 }));

export const env = {
  // Nothing else is passed on: it could name the user's stores, or slow every start of Node and flatter each ratio.
  PATH: process.env.PATH,
  HOME: sandbox,
  TERM: 'xterm-256color',
  ASSAY_NOW: '2026-06-15T12:00:00Z',
};

export const sizesOr = (...usual) => (process.argv.length > 3 ? process.argv.slice(3).map(Number) : usual);

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

export async function medianOf(times, measure) {
  const values = [];
  for (let run = 0; run < times; run++) values.push(await measure(run));
  return median(values);
}

/** Takes turns with the baseline, so that a machine whose speed drifts slows both alike. */
export async function compare(name, measure, baselineName, baseline, times = 7) {
  const [values, baselines] = [[], []];
  for (let run = 0; run < times; run++) {
    baselines.push(await baseline(run));
    values.push(await measure(run));
  }
  report(name, median(values), baselineName, median(baselines));
}

export function timeProcess(args, { exitCode = 0, ...options } = {}) {
  const started = performance.now();
  const { status, stderr } = spawnSync(process.execPath, args, { env, maxBuffer: 2 ** 30, ...options });
  if (status !== exitCode) throw new Error(`${args.join(' ')} ended with ${status}: ${stderr}`);
  return performance.now() - started;
}

/** Bundles a program the way assay is bundled. */
export async function bundle(entry) {
  const outfile = join(sandbox, `${entry.replace(/\W/g, '-')}.mjs`);
  await build({ ...bundleOptions, entryPoints: [entry], outfile, jsx: 'automatic' });
  return outfile;
}

/** A program on a 120×36 terminal. `until` gives the milliseconds from an action to a text being printed. */
export function onTerminal(args) {
  const started = performance.now();
  const child = pty.spawn(process.execPath, args, { cols: 120, rows: 36, env });
  let output = '';
  let onOutput = () => {};
  let onExit = () => {};
  child.onExit(() => onExit());
  child.onData((data) => {
    output += data;
    onOutput();
  });
  const seen = (text, since) =>
    new Promise((resolve, reject) => {
      const giveUp = () => reject(new Error(`Never saw ${text} in: ${output.slice(-1000)}`));
      const timer = setTimeout(giveUp, 120_000);
      onExit = giveUp;
      onOutput = () => {
        if (!(text instanceof RegExp ? text.test(output) : output.includes(text))) return;
        clearTimeout(timer);
        resolve(performance.now() - since);
      };
      onOutput();
    });
  return {
    pid: child.pid,
    sinceStart: (text) => seen(text, started),
    async until(text, action) {
      await sleep(40);
      output = '';
      const since = performance.now();
      if (typeof action === 'string') child.write(action);
      else action();
      return seen(text, since);
    },
    quit: () =>
      new Promise((resolve) => {
        child.onExit(resolve);
        child.write('q');
      }),
    close: () =>
      new Promise((resolve) => {
        child.onExit(resolve);
        child.kill('SIGKILL');
      }),
  };
}

export function report(name, value, baselineName, baseline, unit = 'ms') {
  const ratio = baseline
    ? `${(value / baseline).toFixed(2)}× ${baselineName} (${baseline.toFixed(0)} ${unit})`
    : '';
  console.log(
    `  ${name.padEnd(34)}${value.toFixed(unit === '%' ? 1 : 0).padStart(7)} ${unit.padEnd(4)}${ratio}`,
  );
}

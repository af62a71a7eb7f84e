// Decisions on long instruction files, and the check that keeps their meaning.

import fs from 'node:fs';
import { join } from 'node:path';
import { BIN, bundle, compare, env, median, report, sandbox, timeProcess } from './harness.js';
import { lessonMaker } from './lessons.js';

/** A CLAUDE.md of sections with a lead-in, a list and a table each. */
function instructions(rules) {
  const root = fs.mkdtempSync(join(sandbox, 'rules-'));
  const next = lessonMaker();
  const some = (number, lineOf) =>
    Array.from({ length: number }, (_, at) => lineOf(next().title, at)).join('\n');
  const sections = Array.from({ length: rules / 20 }, (_, at) =>
    [
      `## Part ${at}`,
      `Keep to all of these in part ${at}:\n${some(14, (words, n) => `- ${words} (${at}.${n})`)}`,
      `| Name | Use |\n|---|---|\n${some(5, (words, n) => `| ${at}.${n} | ${words} |`)}`,
    ].join('\n\n'),
  );
  fs.writeFileSync(join(root, 'CLAUDE.md'), `# Shop\n\n${sections.join('\n\n')}\n`);
  return root;
}

Object.assign(process.env, env);
const { assertMeaningKept, planDecision, Workspace } = await import(
  await bundle('test/bench/meaning-parts.ts')
);

console.log('the meaning check, in a file of 400 rules');
const root = instructions(400);
const workspace = new Workspace(root);
await workspace.load(['settings', 'pool', 'library']);
const actor = { name: 'reviewer', via: 'screen', now: Date.now() };
const times = [];
for (let at = 1; at <= 41; at++) {
  const rule = workspace.snapshot.lessons.filter(({ headings }) => headings.length > 2)[at * 7];
  const plan = planDecision(
    workspace.snapshot,
    { verb: 'reject', reason: { code: 'wrong', detail: '' } },
    [rule],
    actor,
  );
  const started = performance.now();
  // This also builds and parses the new text, which the write and the next read then reuse.
  assertMeaningKept(plan, ({ path }) => fs.readFileSync(join(root, path), 'utf8'));
  times.push(performance.now() - started);
  await workspace.commit(plan, actor);
}
console.log(`  ${'the first decision'.padEnd(34)}${times[0].toFixed(1).padStart(7)} ms`);
report('a later one', median(times));

console.log('rejecting a whole file');
const rejecting = (rules) => () =>
  timeProcess([
    BIN,
    '--root',
    instructions(rules),
    'library',
    'reject',
    'CLAUDE.md',
    '--reason',
    'vague',
    '--yes',
  ]);
await compare('3,000 rules', rejecting(3000), '300 rules', rejecting(300), 3);

import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { join } from 'node:path';
import { BIN, sandbox } from '../bench/harness.js';

export { sandbox };

export function assay(root, ...args) {
  const env = { PATH: process.env.PATH, HOME: sandbox };
  return JSON.parse(
    execFileSync(process.execPath, [BIN, '--root', root, '--json', ...args], { env, maxBuffer: 2 ** 28 }),
  );
}

/** Prints a figure beside its target, and says whether it is met. */
export function check(name, figure, target, isMet, baseline) {
  console.log(
    `  ${name.padEnd(34)}${figure.padEnd(21)}${target.padEnd(10)}${(isMet ? 'met' : 'NOT MET').padEnd(9)}${baseline ? `baseline ${baseline}` : ''}`.trimEnd(),
  );
  return isMet;
}

export function storeOf(lessons) {
  const root = fs.mkdtempSync(join(sandbox, 'store-'));
  fs.mkdirSync(join(root, '.agents/learnings'), { recursive: true });
  for (const { id, text } of lessons) fs.writeFileSync(join(root, `.agents/learnings/${id}.md`), text);
  return root;
}

export const share = (some, all) => `${some} of ${all} (${Math.round((100 * some) / all)}%)`;

// Dead references, in the repositories that are at hand under $ASSAY_REPOSITORIES, each named OWNER+NAME.

import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { join } from 'node:path';
import { BIN } from '../bench/harness.js';
import { check, sandbox } from './harness.js';

const git = (...args) => spawnSync('git', ['-c', 'core.hooksPath=/dev/null', ...args]).status === 0;

/** What `audit` calls moved or removed at this commit. Null if the repository is not at hand. */
function alarmsIn(repo, commit) {
  const source = join(process.env.ASSAY_REPOSITORIES ?? '', repo.replace('/', '+'));
  const root = join(sandbox, repo);
  if (!fs.existsSync(source) || !git('clone', '--quiet', '--shared', '--no-checkout', source, root))
    return null;
  // A copy that lacks its largest files is still of use.
  git('-C', root, 'checkout', '--quiet', commit);
  if (execFileSync('git', ['-C', root, 'rev-parse', 'HEAD'], { encoding: 'utf8' }).trim() !== commit)
    return null;
  const env = { PATH: process.env.PATH, HOME: sandbox };
  const { stdout } = spawnSync(process.execPath, [BIN, '--root', root, '--json', 'audit'], {
    env,
    maxBuffer: 2 ** 28,
  });
  return JSON.parse(stdout).references.filter(({ state }) => state !== 'unknown');
}

const bare = (reference) => reference.replace(/^\.\/|\/$/g, '');
const isSame = (a, b) => a.path === b.path && a.line === b.line && bare(a.reference) === bare(b.reference);
const share = (some, all) => `${some} of ${all} (${Math.round((100 * some) / all)}%)`;

export function evaluateReferences(rows) {
  const repositories = new Map(rows.map(({ repo, commit }) => [repo, commit]));
  const [alarms, removed] = [[], []];
  let atHand = 0;
  for (const [repo, commit] of repositories) {
    const found = alarmsIn(repo, commit);
    if (!found) continue;
    const own = rows.filter((row) => row.repo === repo);
    atHand++;
    alarms.push(...found.map((alarm) => own.find((row) => isSame(row, alarm))?.label ?? 'unlabelled'));
    for (const row of own)
      if (row.kind === 'path' && row.category === 'removed')
        removed.push(found.some((alarm) => isSame(row, alarm)));
  }
  console.log(`Dead references, in ${atHand} of ${repositories.size} repositories`);
  if (atHand === 0) {
    console.log('  Skipped. Set ASSAY_REPOSITORIES to a folder of clones, each named OWNER+NAME.');
    return [];
  }
  const [right, unlabelled] = ['dead', 'unlabelled'].map(
    (label) => alarms.filter((each) => each === label).length,
  );
  const found = removed.filter(Boolean).length;
  console.log(`  ${unlabelled} alarms have no label, and count as wrong`);
  return [
    check('alarms that are right', share(right, alarms.length), '≥ 90%', right >= 0.9 * alarms.length),
    check('removed paths found', share(found, removed.length), '≥ 75%', found >= 0.75 * removed.length),
  ];
}

// The public repositories that are at hand under $ASSAY_REPOSITORIES, each named OWNER+NAME.

import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { join } from 'node:path';
import { BIN } from '../bench/harness.js';
import { sandbox } from './harness.js';

const git = (...args) => spawnSync('git', ['-c', 'core.hooksPath=/dev/null', ...args], { encoding: 'utf8' });

export const SKIPPED = '  Skipped. Set ASSAY_REPOSITORIES to a folder of clones, each named OWNER+NAME.';

/** What `audit --json` says of a repository at this commit. Null if the repository is not at hand. */
export function auditOf(repo, commit) {
  const source = join(process.env.ASSAY_REPOSITORIES ?? '', repo.replace('/', '+'));
  const root = join(sandbox, repo);
  if (!fs.existsSync(source)) return null;
  if (!fs.existsSync(root)) git('clone', '--quiet', '--shared', '--no-checkout', source, root);
  // A copy that lacks its largest files is still of use.
  git('-C', root, 'checkout', '--quiet', '--force', commit);
  if (git('-C', root, 'rev-parse', 'HEAD').stdout.trim() !== commit) return null;
  const options = { env: { PATH: process.env.PATH, HOME: sandbox }, maxBuffer: 2 ** 28 };
  return JSON.parse(spawnSync(process.execPath, [BIN, '--root', root, '--json', 'audit'], options).stdout);
}

// The files by which git merges a store, and folds its bookkeeping in a review. They come with a clone, so it needs no set-up.

import { GIT_ATTRIBUTES, POOL } from '../../model/paths.ts';

const ATTRIBUTES = `# Written by assay. Where two branches add lines to a log, a merge keeps them all.
/pool/chain.jsonl merge=union linguist-generated
/ao/*.jsonl merge=union linguist-generated
/evolve/cycle-history.jsonl merge=union linguist-generated
/findings/registry.jsonl merge=union
/rpi/next-work.jsonl merge=union

# Reviews fold these. \`assay diff\` says what they mean.
/assay/marks/* linguist-generated
/pool/rejected/* linguist-generated
/ao/baselines/* linguist-generated
/constraints/*.sh linguist-generated
`;

/** Git takes a folder that one branch has emptied for renamed, and would move the other branch's new entries after it. */
const KEEPERS = ['pending', 'staged', 'rejected'].map((folder) => `${POOL}/${folder}/.gitkeep`);

export const isGitFile = (path: string): boolean => path === GIT_ATTRIBUTES || KEEPERS.includes(path);

/** By path, the texts that should be there once these paths have been written. */
export const gitFilesFor = (paths: readonly string[]): [path: string, text: string][] => [
  [GIT_ATTRIBUTES, ATTRIBUTES],
  ...(paths.some((path) => path.startsWith(`${POOL}/`)) ? KEEPERS : []).map((path): [string, string] => [
    path,
    '',
  ]),
];

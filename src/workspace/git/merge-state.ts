// Reads the state of an unfinished merge.

import { isAbsolute } from 'node:path';
import { refusingUnreadable } from '../../lib/base/errors.ts';
import { lazy } from '../../lib/base/memo.ts';
import { decode } from '../../lib/formats/encoding.ts';
import { lineEndingOf } from '../../lib/formats/line-endings.ts';
import { LINE_BREAK } from '../../lib/markdown/block-parser.ts';
import { conflictSides } from '../../lib/merge/conflict-markers.ts';
import type { Unmerged } from '../../rules/team/unmerged.ts';
import { readShared } from '../system/disk.ts';
import { hasFileHistory, readBlobs, resolveCommit } from './queries.ts';
import { git, gitList } from './runner.ts';

/** The two commits that are being merged, or else those of the latest merge. */
function mergedCommits(root: string): string[] {
  if (!hasFileHistory(root)) return [];
  const other = ['MERGE_HEAD', 'CHERRY_PICK_HEAD', 'REBASE_HEAD'].find((name) => resolveCommit(root, name));
  return other ? ['HEAD', other] : (git(root, ['log', '-1', '--merges', '--format=%P'])?.split(' ') ?? []);
}

export const unmergedPaths = (root: string): string[] =>
  gitList(root, ['diff', '-z', '--name-only', '--relative', '--diff-filter=U']) ?? [];

/** Reads those of the files that contain conflict markers. */
export function readUnmerged(root: string, paths: readonly string[]): Unmerged[] {
  const commits = lazy(() => mergedCommits(root));
  return [...new Set(paths)].flatMap((path) => {
    const file = refusingUnreadable(path, () => readShared(root, path));
    if (!file || !conflictSides(file.text)) return [];
    const names = [':1', ':2', ':3', 'AUTO_MERGE'].map((version) => `${version}:./${path}`);
    const [base = null, ...others] = (isAbsolute(path) ? [] : readBlobs(root, names)).map(
      (blob) => blob && decode(blob).text,
    );
    const [oursText, theirsText, merged] = others.map((text) =>
      text?.split(LINE_BREAK).join(lineEndingOf(file.text)),
    );
    const isUntouched = merged === file.text && oursText !== undefined && theirsText !== undefined;
    const authorOf = (commit?: string) =>
      commit && git(root, ['log', '-1', '--format=%aN', commit, '--', `:(literal)${path}`]);
    const [ours, theirs] = commits();
    const authors: Unmerged['authors'] = [authorOf(ours) || 'one branch', authorOf(theirs) || 'another'];
    return { path, file, base, sides: isUntouched ? [oursText, theirsText] : undefined, authors };
  });
}

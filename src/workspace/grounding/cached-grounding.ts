// Caches each item's dead references in the index, so that most runs need not read git's history.

import fs from 'node:fs';
import { join } from 'node:path';
import { shortHash } from '../../lib/base/hash.ts';
import { lazy, memoizeRecent } from '../../lib/base/memo.ts';
import type { Codebase } from '../../model/grounding/codebase.ts';
import { AGENTS_FOLDER } from '../../model/paths.ts';
import { withGroundings } from '../../rules/alerts/grounded.ts';
import { firstLineOf, type Grounding, groundingIn, referencesOf } from '../../rules/grounding/items.ts';
import { presentEndingIn } from '../../rules/grounding/path-outcomes.ts';
import type { Knowledge, Snapshot } from '../../snapshot/snapshot.ts';
import { currentStamp } from '../cache/stamps.ts';
import { gitList } from '../git/runner.ts';
import { checkoutStampOf, hasGitFolder } from '../system/machine.ts';
import { runJob } from '../system/slices.ts';
import { type CodebaseOptions, foldersAbove, readCodebase } from './codebase.ts';

const MEMO = 'grounding';

interface GroundingMemo extends Pick<Grounding, 'dead'> {
  /** The checkout state for which this is valid. */
  state: string;
  /** The item's first line, from which those of its references count. */
  firstLine: number;
  /** The referenced files that existed. They can be deleted without git noticing. */
  found: string[];
  /** The folders whose `.gitignore` was consulted. */
  folders: string[];
}

function existingFilesOf(codebase: Codebase, item: Knowledge): string[] {
  const paths = referencesOf({ codebase }, item).flatMap(({ state, path, movedTo }) =>
    state === 'there' ? path : (movedTo ?? []),
  );
  // A short name can match several files.
  return paths.flatMap((path) => (codebase.exists(path) ? path : presentEndingIn(codebase, path)));
}

export async function groundedFromIndex(
  root: string,
  snapshot: Snapshot,
  options: CodebaseOptions,
): Promise<Snapshot> {
  const { deadline = Number.POSITIVE_INFINITY, onProgress } = options;
  const items = [...snapshot.entries, ...snapshot.lessons].filter(({ status }) => status !== 'rejected');
  const checkout = checkoutStampOf(root);
  const ignoreStampOf = memoizeRecent(
    (folder: string) => currentStamp(root, `${folder}.gitignore`) ?? 0,
    Number.POSITIVE_INFINITY,
  );
  // An untracked file can revive a dead reference, and so can a deleted one that is put back.
  const withUncommitted = lazy(() => {
    const listed = gitList(root, ['ls-files', '-z', '--others', '--deleted', '--exclude-standard']) ?? [];
    const paths = listed.filter((path) => !path.startsWith(`${AGENTS_FOLDER}/`));
    return `${checkout} ${shortHash(paths.join(), 12)}`;
  });
  const exists = memoizeRecent((path: string) => fs.existsSync(join(root, path)), Number.POSITIVE_INFINITY);
  const stateFor = ({ dead, folders }: Pick<GroundingMemo, 'dead' | 'folders'>) =>
    folders.reduce(
      (state, folder) => `${state} ${ignoreStampOf(folder)}`,
      dead.length > 0 ? withUncommitted() : checkout,
    );
  const isValid = (memo: GroundingMemo | undefined, item: Knowledge) =>
    memo?.firstLine === firstLineOf(item) &&
    memo.state === stateFor(memo) &&
    memo.found.every(exists) &&
    !memo.dead.some(({ path }) => exists(path));

  const outdated = new Set(
    items.filter((item) => !isValid(item.memos?.get(MEMO) as GroundingMemo | undefined, item)),
  );
  const lessons = snapshot.lessons.filter((lesson) => outdated.has(lesson));
  const base =
    outdated.size > 0 && hasGitFolder(root)
      ? await readCodebase(root, { lessons, entries: [] }, options)
      : null;
  const ignoreQueries: string[] = [];
  const codebase = base && {
    ...base,
    isIgnored: (path: string) => ignoreQueries.push(path) > 0 && base.isIgnored(path),
  };
  const isInTime = performance.now() < deadline;
  function groundingOf(item: Knowledge): Grounding | undefined {
    if (!outdated.has(item)) return item.memos?.get(MEMO) as GroundingMemo;
    if (!codebase?.history.commits.length || (isInTime && performance.now() > deadline)) return undefined;
    const { dead } = groundingIn(codebase, item);
    const folders = new Set(ignoreQueries.splice(0).flatMap((path) => foldersAbove(path.replace(/\/$/, ''))));
    const grounding = { dead, folders: [...folders].filter(exists) };
    if (isInTime)
      item.memos?.set(MEMO, {
        ...grounding,
        state: stateFor(grounding),
        firstLine: firstLineOf(item),
        found: existingFilesOf(codebase, item).filter(exists),
      } satisfies GroundingMemo);
    return grounding;
  }
  return runJob(withGroundings(snapshot, items, groundingOf), { onProgress });
}

// The sets of files that constraints are checked against.

import fs from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { Refusal, Unreadable } from '../../lib/base/errors.ts';
import type { JobOptions } from '../../lib/base/job.ts';
import { lazy } from '../../lib/base/memo.ts';
import { type Content, decode } from '../../lib/formats/encoding.ts';
import type { Check } from '../../model/constraints/check.ts';
import type { FileText, Targets } from '../../rules/detectors/enforcement.ts';
import { type PastCommit, type Trial, tryChecks } from '../../rules/detectors/trial.ts';
import { headCommit, missingObjectsOf, readBlobs, resolveCommit, untrackedFiles } from '../git/queries.ts';
import { git, whyNoGit } from '../git/runner.ts';
import { readShared, tryOr } from '../system/disk.ts';
import { isFolder } from '../system/environment.ts';
import { runJob } from '../system/slices.ts';
import { projectFiles } from './files.ts';
import { shownPath } from './notes.ts';

export interface FileChoice {
  staged?: boolean;
  since?: string;
  all?: boolean;
  files?: readonly string[];
}

const BLOBS_AT_ONCE = 200;
const RAW_DIFF = ['--raw', '-z', '--find-renames', '--no-abbrev', '--relative'];

function asText(path: string, { text }: Content): FileText {
  return text.slice(0, 8000).includes('\0') ? { path, skipped: 'binary' } : { path, text };
}

/** Maps each path of a raw diff to its blobs before and after, following renames. */
const blobsIn = (rawDiff: string) =>
  new Map(
    [...rawDiff.matchAll(/:\d+ 100\d+ (\w+) (\w+) (?:R\d+\0[^\0]+|\w+)\0([^\0]+)/g)].map(
      ([, before = '', after = '', path = '']) => [path, { before, after }],
    ),
  );

const removedIn = (rawDiff: string): string[] =>
  [...rawDiff.matchAll(/:100\d+ \d+ \w+ \w+ (?:D|R\d+)\0([^\0]+)/g)].map(([, path = '']) => path);

const textsOf = (root: string, blob = '0'): string[] =>
  /^0+$/.test(blob) ? [] : readBlobs(root, [blob]).flatMap((bytes) => (bytes ? decode(bytes).text : []));

function diskTargets(root: string, paths: Iterable<string>, base = 'HEAD'): Targets {
  // Without a commit to compare with, every file is new.
  const past = lazy(() => {
    const rawDiff = headCommit(root) && git(root, ['diff', ...RAW_DIFF, base, '--']);
    return rawDiff === null
      ? null
      : { blobs: blobsIn(rawDiff), removed: removedIn(rawDiff), untracked: new Set(untrackedFiles(root)) };
  });
  // Git also lists what has been deleted since, links, and other repositories.
  const isFile = (path: string) => tryOr(() => fs.lstatSync(join(root, path)).isFile(), false);
  return {
    paths: [...new Set(paths)].filter(isFile),
    isChanged: (path) => past()?.blobs.has(path) !== false || past()?.untracked.has(path) === true,
    removed: () => past()?.removed ?? [],
    before: (path) => textsOf(root, past()?.blobs.get(path)?.before),
    *read(requested) {
      for (const path of requested) {
        try {
          const file = readShared(root, path);
          yield file ? asText(path, file) : { path, skipped: 'gone' };
        } catch (error) {
          if (!(error instanceof Unreadable)) throw error;
          yield { path, skipped: error.message };
        }
      }
    },
  };
}

/** The files of a raw diff, as git has stored them. */
function gitTargets(root: string, rawDiff: string): Targets {
  const blobs = blobsIn(rawDiff);
  return {
    paths: [...blobs.keys()],
    isChanged: () => true,
    removed: () => removedIn(rawDiff),
    before: (path) => textsOf(root, blobs.get(path)?.before),
    *read(requested) {
      for (let start = 0; start < requested.length; start += BLOBS_AT_ONCE) {
        const paths = requested.slice(start, start + BLOBS_AT_ONCE);
        const hashes = paths.map((path) => blobs.get(path)?.after ?? '');
        const contents = readBlobs(root, hashes);
        for (const [index, path] of paths.entries())
          yield asText(path, decode(contents[index] ?? Buffer.of()));
      }
    },
  };
}

function expandPath(root: string, given: string): string[] {
  const path = shownPath(root, given);
  if (isAbsolute(path))
    throw new Refusal(
      `${given} is outside ${root}, where the constraints are. Give --root, or another file.`,
    );
  if (!fs.existsSync(join(root, path))) throw new Refusal(`${given} does not exist. Check the path.`);
  return isFolder(join(root, path)) ? projectFiles(root, path) : [path];
}

export function forkPoint(root: string, ref: string): string {
  const commit = resolveCommit(root, ref);
  const base = commit && headCommit(root) && git(root, ['merge-base', commit, 'HEAD']);
  if (!base)
    throw new Refusal(
      `"${ref}" ${commit ? 'shares no history with this checkout' : 'is not a commit here'}. Check the name; in CI, fetch the whole history.`,
    );
  return base;
}

export function targetsFor(root: string, { staged, since, all, files = [] }: FileChoice): Targets {
  const namedPaths = files.flatMap((file) => expandPath(root, file));
  if (files.length > 0) return { ...diskTargets(root, namedPaths), removed: () => [] };
  if (all) return diskTargets(root, projectFiles(root));
  const cause = whyNoGit(root);
  if (cause)
    throw new Refusal(`What has changed in ${root} is unknown, as ${cause} Give --all, or name the files.`);
  // In a hook, `git commit -a` stages into a temporary index, which only this variable names.
  const env = staged ? { GIT_INDEX_FILE: process.env.GIT_INDEX_FILE } : {};
  const diff = (...args: string[]) =>
    gitTargets(root, git(root, ['diff', ...RAW_DIFF, ...args], { env }) ?? '');
  if (staged) {
    const ours = diff('--cached');
    if (!resolveCommit(root, 'MERGE_HEAD')) return ours;
    // What a merge takes unchanged from the other side is not this commit's doing.
    const theirs = diff('--cached', 'MERGE_HEAD', '--');
    const edited = new Set(theirs.paths);
    return {
      ...ours,
      paths: ours.paths.filter((path) => edited.has(path)),
      alongside: ours.paths,
      removed: () => ours.removed().filter((path) => theirs.removed().includes(path)),
      before: (path) => [...ours.before(path), ...theirs.before(path)],
    };
  }
  const base = since === undefined ? undefined : forkPoint(root, since);
  const changed = base ? diff(base, '--').paths : [...diff('--cached').paths, ...diff().paths];
  return diskTargets(root, [...changed, ...untrackedFiles(root)], base);
}

/** Newest first, without merges; or why there are none. */
function recentCommits(root: string, limit: number): PastCommit[] | string {
  const cause = whyNoGit(root);
  if (cause) return cause.replace(/\.$/, '');
  if (missingObjectsOf(root)) return 'this partial clone lacks the files of past commits';
  if (!headCommit(root)) return 'there are no commits yet';
  const flags = [`--max-count=${Math.ceil(limit)}`, '--no-merges', '--format=%x01%H %s%x02', ...RAW_DIFF];
  return (git(root, ['log', ...flags, 'HEAD', '--']) ?? '')
    .split('\x01')
    .slice(1)
    .map((record) => {
      const [header = '', rawDiff = ''] = record.split('\x02');
      return {
        hash: header.split(' ', 1)[0] ?? '',
        subject: header.slice(header.indexOf(' ') + 1),
        ...gitTargets(root, rawDiff),
      };
    });
}

export async function runTrials(
  root: string,
  checks: readonly Check[],
  commits: number,
  options: JobOptions,
): Promise<Trial[]> {
  if (checks.length === 0) return [];
  return runJob(tryChecks(checks, targetsFor(root, { all: true }), recentCommits(root, commits)), options);
}

// The tracked files as a reader gets them: masked, and in a copy in which no client finds anything to run.

import fs from 'node:fs';
import { dirname, join, posix } from 'node:path';
import { CLIENT_SETTINGS } from '../../hosts/headless.ts';
import { Refusal } from '../../lib/base/errors.ts';
import { shortHash } from '../../lib/base/hash.ts';
import { forEach, type Job } from '../../lib/base/job.ts';
import { MEGABYTE } from '../../lib/base/limits.ts';
import { memoizeRecent } from '../../lib/base/memo.ts';
import { slashed } from '../../lib/base/paths.ts';
import { decode } from '../../lib/formats/encoding.ts';
import { REDACTED, replaceSecrets } from '../../lib/text/secrets.ts';
import { isUnscored } from '../../model/lessons/lesson.ts';
import { WHOLE_CHECKOUT } from '../../model/paths.ts';
import { isCode } from '../../rules/grounding/code-files.ts';
import { INERT } from '../../rules/proposals/batches.ts';
import type { CitableFiles } from '../../rules/proposals/evidence.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import { isGitIgnored } from '../git/ignore.ts';
import { headCommit, untrackedFiles } from '../git/queries.ts';
import { gitList, whyNoGit } from '../git/runner.ts';
import { isInside, realPathOf } from '../system/confinement.ts';
import { exists, tryOr } from '../system/disk.ts';

/** The copy's name within the scratch folder. */
export const COPY_FOLDER = 'repository';
const MAX_FILE_BYTES = MEGABYTE;

export interface TrackedFiles extends CitableFiles {
  /** Changes with a file's content, or with the names in a folder. For `WHOLE_CHECKOUT`, with each commit. */
  hashOf(path: string): string;
  copyTo(folder: string): Job<void>;
}

/** Null for what is no plain file within the root, as a link may lead anywhere. A large file has no bytes. */
function bytesOf(root: string, path: string): Buffer | null {
  const real = realPathOf(join(root, path));
  const stats =
    real && real === join(root, path) && isInside(root, real) ? tryOr(() => fs.statSync(real), null) : null;
  if (!real || !stats?.isFile()) return null;
  return stats.size > MAX_FILE_BYTES ? Buffer.of() : tryOr(() => fs.readFileSync(real), null);
}

function textIn(bytes: Buffer): string {
  const { text } = decode(bytes);
  return text.slice(0, 8000).includes('\0') ? '' : text;
}

/** Every line keeps its number. */
const maskedText = (bytes: Buffer): string =>
  replaceSecrets(textIn(bytes), (secret) => REDACTED + secret.replace(/[^\n]/g, ''));

/** The team's instruction files count before their first commit too, as a move has often just made them. */
export function trackedFilesOf({ root, snapshot }: { root: string; snapshot: Snapshot }): TrackedFiles {
  const paths = gitList(root, ['ls-files', '-z']);
  if (!paths) throw new Refusal(`A reader gets a copy of the files that git tracks, but ${whyNoGit(root)}`);
  const instructions = new Set(
    snapshot.lessons.flatMap((each) => (each.scope === 'team' && isUnscored(each) ? each.path : [])),
  );
  const added = untrackedFiles(root).filter((path) => instructions.has(path));
  const present = [...new Set([...paths, ...added])].filter((path) => exists(join(root, path)));
  const tracked = new Set(present);
  const bytesAt = (path: string) => (tracked.has(path) ? bytesOf(root, path) : null);
  const holdsName = (path: string, name: string) =>
    isCode(path) && textIn(bytesAt(path) ?? Buffer.of()).includes(name);
  return {
    pathOf(written) {
      const path = posix.normalize(slashed(written));
      const inCopy = path.replace(new RegExp(`^(?:/.*?/)?${COPY_FOLDER}/`), '');
      return [path, inCopy, inCopy.replace(INERT, '')].find((each) => tracked.has(each)) ?? inCopy;
    },
    textOf: memoizeRecent((path: string) => {
      const bytes = bytesAt(path);
      return bytes && maskedText(bytes);
    }),
    placeOf(name) {
      const path = name.replace(/^\.?\/|\/$/g, '');
      const isPath = /\/|\.\w{1,5}$/.test(name);
      const found =
        present.find((each) =>
          name.includes('/') ? `${each}/`.startsWith(`${path}/`) : isPath && posix.basename(each) === path,
        ) ??
        (isPath
          ? undefined
          : present.find((each) => each.split(/[/.]/).includes(name) || holdsName(each, name)));
      const isIgnored = () =>
        isPath && !path.startsWith('..') && [path, `${path}/a`].some((each) => isGitIgnored(root, each));
      return (
        found ??
        (isIgnored() || (isPath && exists(join(root, path))) ? 'a place that git does not track' : null)
      );
    },
    hashOf: memoizeRecent((path: string) => {
      if (path === WHOLE_CHECKOUT) return headCommit(root) ?? '';
      const names = () => present.filter((each) => each.startsWith(`${path.replace(/\/$/, '')}/`)).join('\n');
      return shortHash(bytesAt(path)?.toString('latin1') ?? names(), 10);
    }, 5000),
    copyTo: (folder) =>
      forEach('Copying the tracked files', present, (path) => {
        const bytes = bytesAt(path);
        if (!bytes) return;
        const target = join(folder, CLIENT_SETTINGS.test(path) ? path + INERT : path);
        fs.mkdirSync(dirname(target), { recursive: true });
        fs.writeFileSync(target, maskedText(bytes), { mode: fs.statSync(join(root, path)).mode & 0o555 });
      }),
  };
}

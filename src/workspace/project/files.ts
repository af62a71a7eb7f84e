import { join, posix } from 'node:path';
import { memoizeLast } from '../../lib/base/memo.ts';
import { gitList } from '../git/runner.ts';
import { entriesIn } from '../system/disk.ts';
import { checkoutStampOf } from '../system/machine.ts';

function walk(root: string, folder: string): string[] {
  return entriesIn(join(root, folder)).flatMap((dirent) => {
    const path = posix.join(folder, dirent.name);
    if (!dirent.isDirectory()) return path;
    return dirent.name === '.git' || dirent.name === 'node_modules' ? [] : walk(root, path);
  });
}

/** Every file that git does not ignore, or outside git every file. */
export function projectFiles(root: string, folder = '.'): string[] {
  const flags = ['-z', '--cached', '--others', '--exclude-standard'];
  return gitList(root, ['--literal-pathspecs', 'ls-files', ...flags, '--', folder]) ?? walk(root, folder);
}

const filesAtStamp = memoizeLast((root: string, _stamp: string): readonly string[] => projectFiles(root));

/** The same list until the next commit, switch of branch or staged change. */
export const recentProjectFiles = (root: string): readonly string[] =>
  filesAtStamp(root, checkoutStampOf(root));

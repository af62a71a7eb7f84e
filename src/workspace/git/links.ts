// With `core.symlinks=false`, as on most Windows machines, git checks a link out as a file that holds its target.

import fs from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { Refusal } from '../../lib/base/errors.ts';
import type { Step } from '../../model/plan/plan.ts';
import { textOrNull, tryOr } from '../system/disk.ts';
import { git } from './runner.ts';

export const LINK_AS_TEXT =
  'is a link in git, but was checked out as a text that only names its target, so agents get no rules from it. Run `git config core.symlinks true` and check it out again, or replace it with a file that imports the target.';

const MAX_TARGET_BYTES = 260;

export function isLinkAsText(root: string, path: string): boolean {
  const stats = isAbsolute(path) ? null : tryOr(() => fs.lstatSync(join(root, path)), null);
  // Git is asked only about a file that could be one: one short line that ends in a file extension.
  const mayBeOne =
    stats?.isFile() &&
    stats.size <= MAX_TARGET_BYTES &&
    /^[^\n\r#]+\.\w+$/.test(textOrNull(join(root, path)) ?? '');
  return Boolean(
    mayBeOne && git(root, ['ls-files', '--stage', '--', `:(literal)${path}`])?.startsWith('120000'),
  );
}

/** Text added to such a file would become part of the link's target in the next commit. */
export function assertNoLinkAsText(root: string, steps: readonly Step[]): void {
  const link = steps.find(({ kind, path }) => kind === 'records' && isLinkAsText(root, path));
  if (link) throw new Refusal(`${link.path} ${LINK_AS_TEXT}`);
}

import { posix } from 'node:path';
import { groupsOf } from '../../lib/base/groups.ts';
import { isWithin } from '../../lib/base/paths.ts';
import { count, joinParts, plural } from '../../lib/text/words.ts';
import { AGENTS_FOLDER } from '../../model/paths.ts';
import type { DecisionTotals } from '../../rules/details/outcome.ts';

const FIRST = ['kept', 'approved', 'promoted', 'rejected', 'merged'];

/** Empty if nothing was decided. */
export function describeSessionTotals({ counts, tokensSaved }: DecisionTotals): string {
  const words = [...new Set([...FIRST, ...counts.keys()])].filter((word) => (counts.get(word) ?? 0) > 0);
  const decided = words
    .map(
      (word) =>
        `${word === 'moved' ? plural(counts.get(word) ?? 0, 'rule') : count(counts.get(word) ?? 0)} ${word}`,
    )
    .join(', ');
  return joinParts([decided, tokensSaved > 0 && `about ${plural(tokensSaved, 'token')} of text removed`]);
}

/** Lists paths. Several in one top folder are named by the folder that holds them all, so that none is left out. */
export function describeFiles(paths: readonly string[]): string {
  const groups = [...groupsOf(paths, (path) => path.split('/', 1)[0]).values()];
  const nameOf = ([first = '', ...others]: string[]) => {
    if (others.length === 0 && !first.startsWith(`${AGENTS_FOLDER}/`)) return first;
    let folder = first.startsWith(`${AGENTS_FOLDER}/`) ? AGENTS_FOLDER : posix.dirname(first);
    while (!others.every((path) => isWithin(folder, path))) folder = posix.dirname(folder);
    return `${folder}/ (${plural(others.length + 1, 'file')})`;
  };
  const isFolder = (name: string) => Number(name.endsWith(')'));
  return groups
    .map(nameOf)
    .sort((a, b) => isFolder(a) - isFolder(b))
    .join(', ');
}

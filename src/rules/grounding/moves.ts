// Git calls any two files that look alike a move. This decides which of those are sure.

import { posix } from 'node:path';
import { groupsOf } from '../../lib/base/groups.ts';
import { memoize, memoizeRecent } from '../../lib/base/memo.ts';
import { changesAt, type GitHistory, type PathEvent } from '../../model/grounding/git-history.ts';

const NEARLY_ALL = 90;

const changesIn = memoize((history: GitHistory) =>
  memoizeRecent((age: number) => {
    const changes = changesAt(history, age);
    const added = changes.filter(({ kind }) => kind === 'added').map(({ path }) => path);
    const ended = changes.filter(({ kind }) => kind === 'moved' || kind === 'removed');
    return {
      added: new Set(added),
      addedTypes: new Set(added.map((path) => posix.extname(path))),
      byFolder: groupsOf(ended, ({ path }) => posix.dirname(path)),
    };
  }),
);

/** Where a file went in the commit that ended it, and why that may be wrong. */
export function destinationOf(
  history: GitHistory,
  path: string,
  end: PathEvent,
): { to?: string; doubt?: string } {
  const { added, addedTypes, byFolder } = changesIn(history)(end.age);
  const { to, similarity = 100 } = end;
  const neighbours = (byFolder.get(posix.dirname(path)) ?? []).filter((other) => other.path !== path);
  const folders = neighbours.flatMap((other) =>
    other.to && posix.basename(other.to) === posix.basename(other.path) ? posix.dirname(other.to) : [],
  );
  // An empty file has no content to follow, but goes along with its folder.
  const along = folders.map((folder) => `${folder}/${posix.basename(path)}`).find((each) => added.has(each));
  if (!to) return { to: along };
  const isRenamed = posix.parse(to).name !== posix.parse(path).name;
  if (!isRenamed && folders.includes(posix.dirname(to)) && similarity >= NEARLY_ALL) return { to };
  const namesake = [...added].find((each) =>
    [path, to].some((one) => posix.basename(one) === posix.basename(each)),
  );
  if (namesake) return { to, doubt: `${namesake} was added with it, and may be the one that is meant` };
  if (similarity < NEARLY_ALL && addedTypes.has(posix.extname(path)))
    return {
      to,
      doubt: `only ${similarity}% of it is there, and the rest may be in the files added with it`,
    };
  if (similarity < NEARLY_ALL && isRenamed)
    return { to, doubt: `that has another name, and is only ${similarity}% alike` };
  const isLeftOver =
    !isRenamed && neighbours.length > 0 && neighbours.every((other) => !other.to) && added.size > 0;
  return {
    to,
    doubt: isLeftOver ? 'the rest of its folder was removed, so it may only look alike' : undefined,
  };
}

/** The usual names of places and copies that are kept, and not used. */
const SET_ASIDE =
  /(?<![a-z])(?:archived?|archives|attic|backups?|completed|deprecated|disabled|done|examples?|legacy|obsolete|old|retired|samples?|superseded|templates?|trash|unused)(?![a-z])/gi;

/** Why a file may have lost its role by moving, as `.env` does by becoming `.env.example`. */
export function whySetAside(path: string, to: string): string | undefined {
  const [was = [], is = []] = [path, to].map((each): string[] => each.match(SET_ASIDE) ?? []);
  const word = is.length > was.length && is.find((each) => !was.includes(each));
  if (word) return `"${word}" suggests that it is out of use there`;
  const [before = 0, after = 0] = [path, to].map((each) => posix.basename(each).split('.').length);
  return before > 1 && after > before
    ? 'its name has gained a suffix, which may give it another role'
    : undefined;
}

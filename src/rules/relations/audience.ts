// Whether one client gets two texts in one conversation.

import { isWithin } from '../../lib/base/paths.ts';
import { isUnscored, type Loading } from '../../model/lessons/lesson.ts';
import type { Knowledge } from '../../snapshot/snapshot.ts';

const loadingOf = (item: Knowledge) => (item.kind === 'lesson' ? item.loading : undefined);

/** A tool that is known only from its manual counts for its own files. Some read every other tool's too. */
const toolsOf = ({ readers, documented, meantFor }: Loading): readonly string[] =>
  readers.filter((tool) => !documented.includes(tool) || meantFor.includes(tool));

const covers = (outer: string, inner: string) => outer === '' || isWithin(outer, inner);

/** Whether one client gets both. True unless both are rules or skills of different files. */
export function areLoadedTogether(a: Knowledge, b: Knowledge): boolean {
  const [ours, theirs] = [loadingOf(a), loadingOf(b)];
  if (!ours || !theirs || a.path === b.path || !isUnscored(a) || !isUnscored(b)) return true;
  const shareFolder = covers(ours.folder, theirs.folder) || covers(theirs.folder, ours.folder);
  return shareFolder && toolsOf(ours).some((tool) => toolsOf(theirs).includes(tool));
}

/** The members of a group of copies that some client gets twice. The others are mirrors, which are all needed. */
export const withoutMirrors = (members: readonly Knowledge[]): Knowledge[] =>
  members.filter((item) => members.some((other) => other !== item && areLoadedTogether(item, other)));

/** Warns where keeping one rule leaves another client with neither. */
export const unreachedWarnings = (kept: Knowledge, rejected: readonly Knowledge[]): string[] =>
  [...new Set(rejected.filter((item) => !areLoadedTogether(item, kept)).map(({ path }) => path))].map(
    (path) =>
      `An agent that reads ${path} does not get ${kept.path}, and now has no rule on this. Add the kept one there.`,
  );

// Whether one client gets two texts in one conversation.

import { isWithin } from '../../lib/base/paths.ts';
import { andList } from '../../lib/text/words.ts';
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

/** How the rejected text reached agents where the kept one does not, as a clause. */
function lossOf(kept: Knowledge, rejected: Knowledge): string | undefined {
  const [ours, theirs] = [loadingOf(kept), loadingOf(rejected)];
  if (!ours || !theirs || kept.path === rejected.path || !isUnscored(kept) || !isUnscored(rejected))
    return undefined;
  const unreached = theirs.meantFor.filter(
    (tool) => theirs.readers.includes(tool) && !ours.readers.includes(tool),
  );
  if (unreached.length > 0)
    return `${andList(unreached)} would have no rule on this: ${kept.path} does not reach ${unreached.length > 1 ? 'them' : 'it'}`;
  if (ours.isOnDemand && !theirs.isOnDemand) return `agents would get this only by opening ${kept.path}`;
  const isNarrower = ours.globs ? ours.globs !== theirs.globs : !covers(ours.folder, theirs.folder);
  return isNarrower ? `agents would get this only for ${ours.globs || `${ours.folder}/`}` : undefined;
}

/** Says where keeping one rule leaves a client, or some kind of work, with neither. */
export const lossesOfReach = (kept: Knowledge, rejected: readonly Knowledge[]): string[] => [
  ...new Set(
    rejected.flatMap((item) => {
      const loss = lossOf(kept, item);
      return loss ? `Without the rule in ${item.path}, ${loss}.` : [];
    }),
  ),
];

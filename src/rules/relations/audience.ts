// Whether one client gets two texts in one conversation.

import { isWithin } from '../../lib/base/paths.ts';
import { andList } from '../../lib/text/words.ts';
import { isRule, isUnscored, type Lesson, type Loading } from '../../model/lessons/lesson.ts';
import type { Knowledge } from '../../snapshot/snapshot.ts';
import { profileOf } from './profile.ts';
import { coversGlobs } from './scopes.ts';

const loadingOf = (item: Knowledge) => (item.kind === 'lesson' ? item.loading : undefined);

/** A tool that is known only from its manual counts for its own files. Some read every other tool's too. */
export const toolsOf = ({ readers, documented, meantFor }: Loading): readonly string[] =>
  readers.filter((tool) => !documented.includes(tool) || meantFor.includes(tool));

const covers = (outer: string, inner: string) => outer === '' || isWithin(outer, inner);

/** Whether one client gets both. True unless both are rules or skills of different files. */
export function areLoadedTogether(a: Knowledge, b: Knowledge): boolean {
  const [ours, theirs] = [loadingOf(a), loadingOf(b)];
  if (!ours || !theirs || a.path === b.path || !isUnscored(a) || !isUnscored(b)) return true;
  // A pointer is followed for its own subject, whatever else the agent has read.
  if (ours.isBehindPointer || theirs.isBehindPointer) return false;
  const shareFolder = covers(ours.folder, theirs.folder) || covers(theirs.folder, ours.folder);
  return shareFolder && toolsOf(ours).some((tool) => toolsOf(theirs).includes(tool));
}

/** Whether an agent that follows the pointer to one of them has the other already. */
export function meetBehindPointer(a: Lesson, b: Lesson): boolean {
  const [behind, atStart] = a.loading?.isBehindPointer ? [a.loading, b.loading] : [b.loading, a.loading];
  if (!behind?.isBehindPointer || !atStart || atStart.isBehindPointer || atStart.isOnDemand) return false;
  return toolsOf(atStart).some((tool) => behind.meantFor.includes(tool));
}

/** The members of a group of copies that some client gets twice. The others are mirrors, which are all needed. */
export const withoutMirrors = (members: readonly Knowledge[]): Knowledge[] =>
  members.filter((item) => members.some((other) => other !== item && areLoadedTogether(item, other)));

/** How the rejected text reached agents where the kept one does not, as a clause. */
function lossOf(kept: Knowledge, rejected: Knowledge): string | undefined {
  const [ours, theirs] = [loadingOf(kept), loadingOf(rejected)];
  if (!ours || !theirs || kept.path === rejected.path || !isUnscored(kept) || !isUnscored(rejected))
    return undefined;
  const reaches = ({ isBehindPointer, meantFor, readers }: Loading, tool: string) =>
    (isBehindPointer ? meantFor : readers).includes(tool);
  const unreached = theirs.meantFor.filter((tool) => reaches(theirs, tool) && !reaches(ours, tool));
  if (unreached.length > 0)
    return `${andList(unreached)} would have no rule on this: ${kept.path} does not reach ${unreached.length > 1 ? 'them' : 'it'}`;
  if (ours.isBehindPointer || (ours.isOnDemand && !theirs.isOnDemand))
    return `agents would get this only by opening ${kept.path}`;
  const isNarrower = ours.globs
    ? !coversGlobs(ours.globs, theirs.globs)
    : !covers(ours.folder, theirs.folder);
  return isNarrower ? `agents would get this only for ${ours.globs || `${ours.folder}/`}` : undefined;
}

/** Says where keeping one rule leaves a client, or some kind of work, with neither. Its words may stand in other files too. */
export function lossesOfReach(
  lessons: readonly Lesson[],
  kept: Knowledge,
  rejected: readonly Knowledge[],
): string[] {
  const twins = lessons.filter(
    (each) => isRule(each) && !rejected.includes(each) && profileOf(each).copyKey === profileOf(kept).copyKey,
  );
  const losses = rejected.flatMap((item) => {
    const loss = twins.every((twin) => lossOf(twin, item)) && lossOf(kept, item);
    return loss ? `Without the rule in ${item.path}, ${loss}.` : [];
  });
  return [...new Set(losses)];
}

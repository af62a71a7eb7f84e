import { visibleLine } from '../../lib/text/safe-text.ts';
import { firstFew, indented, plural } from '../../lib/text/words.ts';
import { resolveId } from '../../model/lessons/ids.ts';
import { parseReason } from '../../model/lessons/reason.ts';
import { settleConflicts } from '../../operations/relations/conflicts.ts';
import { keepOneCopy, rejectAllCopies } from '../../operations/relations/groups.ts';
import { withoutMirrors } from '../../rules/relations/audience.ts';
import type { Knowledge } from '../../snapshot/snapshot.ts';
import { commitAndReport } from '../shared/changes.ts';
import type { Invocation } from '../shared/invocation.ts';
import { itemJson, listReport } from '../shared/listing.ts';
import type { Report } from '../shared/output.ts';

const MAX_MEMBERS = 5;

const lineOf = ({ status, id, title }: Knowledge) => visibleLine(`${status.padEnd(8)}${id}  ${title}`);

export async function listGroups(invocation: Invocation): Promise<Report> {
  const groups = (await invocation.analyze()).groups
    .map(({ kind, members }) => ({ kind, members: withoutMirrors(members) }))
    .filter(({ members }) => members.length > 1);
  const lines = groups.flatMap(({ kind, members }) => [
    `${plural(members.length, 'item')}, ${kind}, the best first:`,
    ...indented(firstFew(members, MAX_MEMBERS, lineOf)),
  ]);
  const json = groups.map(({ kind, members }) => ({
    ids: members.map(({ id }) => id),
    kind,
    best: members[0]?.id,
    title: members[0]?.title,
  }));
  return listReport(invocation, { groups: json }, lines, 'No copies in the pool or the Library.');
}

export async function listConflicts(invocation: Invocation): Promise<Report> {
  const analysis = await invocation.analyze();
  const context = invocation.reviewContext(analysis);
  const pairs = analysis.conflicts.map(({ sides, reason }) => ({
    ids: sides.map(({ id }) => id),
    reason,
    items: sides.map((item) => itemJson(item, context)),
  }));
  const lines = analysis.conflicts.flatMap(({ sides, reason }) => [
    visibleLine(reason),
    ...indented(sides.map(lineOf)),
  ]);
  return listReport(invocation, { pairs }, lines, 'No conflicts in the pool or the Library.');
}

function find({ workspace: { snapshot } }: Invocation, name: string, command: string): Knowledge {
  const current = [...snapshot.entries.filter(({ status }) => status !== 'rejected'), ...snapshot.lessons];
  return resolveId(current, name, `\`assay ${command}\` shows the ids.`);
}

export async function keepOfGroup(
  invocation: Invocation,
  name: string,
  { best = false }: { best?: boolean },
): Promise<Report> {
  const analysis = await invocation.analyze();
  const item = find(invocation, name, 'duplicates');
  return commitAndReport(invocation, keepOneCopy(invocation, analysis, item, best));
}

export async function rejectGroup(
  invocation: Invocation,
  name: string,
  { reason }: { reason: string },
): Promise<Report> {
  const analysis = await invocation.analyze();
  const item = find(invocation, name, 'duplicates');
  return commitAndReport(invocation, rejectAllCopies(invocation, analysis, item, parseReason(reason)));
}

export const resolveConflicts =
  (how: 'keep' | 'allow') =>
  async (invocation: Invocation, name: string, otherName: string | undefined): Promise<Report> => {
    const analysis = await invocation.analyze();
    const item = find(invocation, name, 'conflicts');
    const other = otherName === undefined ? null : find(invocation, otherName, 'conflicts');
    const conflicts = (analysis.conflictsOf.get(item.id) ?? []).filter(
      (conflict) => !other || analysis.conflictsOf.get(other.id)?.includes(conflict),
    );
    return commitAndReport(invocation, settleConflicts(invocation, analysis, how, item, conflicts));
  };

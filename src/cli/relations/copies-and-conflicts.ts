import { Refusal } from '../../lib/base/errors.ts';
import { visibleLine } from '../../lib/text/safe-text.ts';
import { firstFew, indented, plural } from '../../lib/text/words.ts';
import { resolveId } from '../../model/lessons/ids.ts';
import { parseReason } from '../../model/lessons/reason.ts';
import type { Analysis } from '../../rules/relations/analysis.ts';
import { planDecision } from '../../rules/review/decision.ts';
import {
  planBothStand,
  planKeepingSide,
  planSuperseding,
  sideOf,
  sidesFrom,
  together,
} from '../../rules/review/supersession.ts';
import type { Knowledge } from '../../snapshot/snapshot.ts';
import { carryOut, type Invocation, loadAnalysis, surroundingsOf } from '../shared/invocation.ts';
import { itemJson, plainListing } from '../shared/listing.ts';
import type { Report } from '../shared/output.ts';

const MOST_MEMBERS = 5;

const lineOf = ({ status, id, title }: Knowledge) => visibleLine(`${status.padEnd(8)}${id}  ${title}`);

export async function listGroups(invocation: Invocation): Promise<Report> {
  const { groups } = await loadAnalysis(invocation);
  const lines = groups.flatMap(({ kind, members }) => [
    `${plural(members.length, 'item')}, ${kind}, the best first:`,
    ...indented(firstFew(members, MOST_MEMBERS, lineOf)),
  ]);
  const json = groups.map(({ kind, members }) => ({
    ids: members.map(({ id }) => id),
    kind,
    best: members[0]?.id,
    title: members[0]?.title,
  }));
  return plainListing(invocation, { groups: json }, lines, 'No copies in the pool or the Library.');
}

export async function listConflicts(invocation: Invocation): Promise<Report> {
  const analysis = await loadAnalysis(invocation);
  const surroundings = surroundingsOf(invocation, analysis);
  const pairs = analysis.conflicts.map(({ sides, reason }) => ({
    ids: sides.map(({ id }) => id),
    reason,
    items: sides.map((item) => itemJson(item, surroundings)),
  }));
  return plainListing(
    invocation,
    { pairs },
    analysis.conflicts.flatMap(({ sides, reason }) => [visibleLine(reason), ...indented(sides.map(lineOf))]),
    'No conflicts in the pool or the Library.',
  );
}

function find({ workspace: { snapshot } }: Invocation, name: string, command: string): Knowledge {
  const current = [...snapshot.entries.filter(({ status }) => status !== 'rejected'), ...snapshot.lessons];
  return resolveId(current, name, `\`assay ${command}\` shows the ids.`);
}

function membersWith(analysis: Analysis, item: Knowledge): Knowledge[] {
  const members = sideOf(analysis, item);
  if (members.length < 2)
    throw new Refusal(`${item.id} has no copies. \`assay duplicates\` lists those that do.`);
  return members;
}

export async function keepOfGroup(
  invocation: Invocation,
  name: string,
  { best }: { best?: boolean },
): Promise<Report> {
  const analysis = await loadAnalysis(invocation);
  const named = find(invocation, name, 'duplicates');
  const members = membersWith(analysis, named);
  const kept = best ? (members[0] ?? named) : named;
  return carryOut(
    invocation,
    planSuperseding(
      invocation.workspace.snapshot,
      kept,
      members.filter((item) => item !== kept),
      invocation.actor,
    ),
  );
}

export async function rejectGroup(
  invocation: Invocation,
  name: string,
  { reason }: { reason: string },
): Promise<Report> {
  const analysis = await loadAnalysis(invocation);
  const members = membersWith(analysis, find(invocation, name, 'duplicates'));
  return carryOut(
    invocation,
    planDecision(
      invocation.workspace.snapshot,
      { verb: 'reject', reason: parseReason(reason) },
      members,
      invocation.actor,
    ),
  );
}

export const resolveConflicts =
  (how: 'keep' | 'allow') =>
  async (invocation: Invocation, name: string, otherName: string | undefined): Promise<Report> => {
    const { workspace, actor } = invocation;
    const analysis = await loadAnalysis(invocation);
    const item = find(invocation, name, 'conflicts');
    const other = otherName === undefined ? null : find(invocation, otherName, 'conflicts');
    const conflicts = (analysis.conflictsOf.get(item.id) ?? []).filter(
      (conflict) => !other || analysis.conflictsOf.get(other.id)?.includes(conflict),
    );
    const [first, ...more] = conflicts.map((conflict) =>
      how === 'allow'
        ? planBothStand(workspace.snapshot, conflict, actor)
        : planKeepingSide(
            workspace.snapshot,
            item,
            sideOf(analysis, sidesFrom(analysis, conflict, item)[1]),
            actor,
          ),
    );
    if (!first) throw new Refusal(`${item.id} has no such conflict. \`assay conflicts\` lists them.`);
    return carryOut(
      invocation,
      together(
        first,
        more,
        more.length > 0 ? `Resolved ${plural(conflicts.length, 'conflict')} of ${item.id}` : first.summary,
      ),
    );
  };

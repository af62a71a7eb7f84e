import { visibleLine } from '../../lib/text/safe-text.ts';
import { indented, percent } from '../../lib/text/words.ts';
import type { Change } from '../../operations/change.ts';
import { editInEditor } from '../../operations/editable.ts';
import { allowAll, editableMerge, findOverlapGroups, merge } from '../../operations/relations/overlaps.ts';
import { findItems } from '../../operations/review/item-lookup.ts';
import type { Knowledge } from '../../snapshot/snapshot.ts';
import { readInput } from '../../workspace/system/input.ts';
import { commitAndReport } from '../shared/changes.ts';
import { withProgress } from '../shared/interaction.ts';
import type { Invocation } from '../shared/invocation.ts';
import { listReport } from '../shared/listing.ts';
import type { Report } from '../shared/output.ts';

export async function listOverlaps(invocation: Invocation, { limit }: { limit?: number }): Promise<Report> {
  const groups = (await withProgress((options) => findOverlapGroups(invocation, options))).slice(0, limit);
  const listed = (items: readonly Knowledge[]) => ({
    ids: items.map(({ id }) => id),
    titles: items.map(({ title }) => title),
  });
  const pairs = groups
    .flatMap(({ overlaps }) => overlaps)
    .slice(0, limit)
    .map(({ sides, similarity, hint }) => ({
      ...listed(sides),
      similarity: Math.round(similarity * 100) / 100,
      hint,
    }));
  const lines = groups.flatMap(({ items, overlaps: [{ similarity, hint }] }) => [
    items.length > 2
      ? `${items.length} on one subject, for one \`assay merge\``
      : `${percent(similarity)} ${hint}`,
    ...indented(items.map(({ id, title }) => visibleLine(`${id}  ${title}`))),
  ]);
  return listReport(
    invocation,
    { pairs, groups: groups.map(({ items }) => listed(items)) },
    lines,
    'No two texts are worded alike. `assay ask --about overlaps` looks for those in other words.',
  );
}

async function find(invocation: Invocation, names: readonly string[]): Promise<Knowledge[]> {
  await invocation.read('pool', 'library', 'citations', 'constraints');
  return (await findItems(invocation, 'library', names)) as Knowledge[];
}

export async function allowPair(invocation: Invocation, one: string, other: string): Promise<Report> {
  const [a, b = a] = (await find(invocation, [one, other])) as [Knowledge, Knowledge?];
  return commitAndReport(invocation, allowAll(invocation, [a, b]));
}

export async function mergeItems(
  invocation: Invocation,
  names: string[],
  { file }: { file?: string },
): Promise<Report> {
  const items = await find(invocation, names);
  const commit = (change: Change) => commitAndReport(invocation, change);
  if (file !== undefined) return commit(merge(invocation, items, await readInput(file)));
  if (invocation.isInteractive)
    return editInEditor(invocation, editableMerge(invocation, items), (run) => run(), commit);
  return commit(merge(invocation, items));
}

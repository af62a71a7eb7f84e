import { visibleLine } from '../../lib/text/safe-text.ts';
import { indented, percent } from '../../lib/text/words.ts';
import type { Change } from '../../operations/change.ts';
import { editInEditor } from '../../operations/editable.ts';
import { allowBoth, editableMerge, findOverlaps, merge } from '../../operations/relations/overlaps.ts';
import { findItems } from '../../operations/review/item-lookup.ts';
import type { Knowledge } from '../../snapshot/snapshot.ts';
import { readInput } from '../../workspace/system/input.ts';
import { commitAndReport } from '../shared/changes.ts';
import { withProgress } from '../shared/interaction.ts';
import type { Invocation } from '../shared/invocation.ts';
import { listReport } from '../shared/listing.ts';
import type { Report } from '../shared/output.ts';

export async function listOverlaps(invocation: Invocation, { limit }: { limit?: number }): Promise<Report> {
  const overlaps = (await withProgress((options) => findOverlaps(invocation, options))).slice(0, limit);
  const pairs = overlaps.map(({ sides, similarity, hint }) => ({
    ids: sides.map(({ id }) => id),
    titles: sides.map(({ title }) => title),
    similarity: Math.round(similarity * 100) / 100,
    hint,
  }));
  const lines = overlaps.flatMap(({ sides, similarity, hint }) => [
    `${percent(similarity)} ${hint}`,
    ...indented(sides.map(({ id, title }) => visibleLine(`${id}  ${title}`))),
  ]);
  return listReport(invocation, { pairs }, lines, 'No two lessons are on one subject.');
}

async function find(invocation: Invocation, names: readonly string[]): Promise<Knowledge[]> {
  await invocation.read('pool', 'library', 'citations', 'constraints');
  return (await findItems(invocation, 'library', names)) as Knowledge[];
}

export async function allowPair(invocation: Invocation, one: string, other: string): Promise<Report> {
  const [a, b = a] = (await find(invocation, [one, other])) as [Knowledge, Knowledge?];
  return commitAndReport(invocation, allowBoth(invocation, [a, b]));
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

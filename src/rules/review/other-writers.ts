// Says when a plan writes where another tool will write again.

import { withUnixLines } from '../../lib/formats/line-endings.ts';
import { foreignBlocksIn, generatedNoticeIn } from '../../lib/markdown/foreign-blocks.ts';
import { orList, quote } from '../../lib/text/words.ts';
import type { Plan, RecordsStep } from '../../model/plan/plan.ts';
import { formatOf } from '../../snapshot/record-formats.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import { sourceFilesOf } from './sections.ts';

const withoutManualBlocks = (source: string): string =>
  foreignBlocksIn(source)
    .reduce((rest, { text, isManual }) => (isManual ? rest.replace(text, '') : rest), withUnixLines(source))
    .replace(/\s+/g, ' ');

function noticesFor(snapshot: Snapshot, step: RecordsStep, before: string): string[] {
  const { path, changes } = step;
  const sources = sourceFilesOf(snapshot, path);
  const generator = snapshot.layout.discovery.files.get(sources[0] ?? '')?.format.generator;
  if (generator)
    return [
      `${path} is generated, and the next \`${generator}\` will undo this change. It belongs in ${orList(sources.slice(0, 3))}.`,
    ];
  const [notice, blocks] = [generatedNoticeIn(before), foreignBlocksIn(before)];
  if (!notice && blocks.length === 0) return [];
  const written = formatOf(step).write(before, changes) ?? '';
  if (notice && withoutManualBlocks(before) !== withoutManualBlocks(written))
    return [`${path} says ${quote(notice)}, so its tool may write it again and undo this change.`];
  const after = foreignBlocksIn(written);
  return blocks
    .filter(({ text, isManual }) => !isManual && !after.some((block) => block.text === text))
    .map(
      ({ name }) =>
        `In ${path}, another tool manages the block ${quote(name)}. It will write that again, and undo this change.`,
    );
}

/** Taking a decision back needs no notice: it only returns to what that tool wrote. */
export function overwriteNotices(
  snapshot: Snapshot,
  plan: Plan,
  textAt: (path: string) => string | null,
): string[] {
  if (plan.role !== 'decision' || plan.action === 'restore' || plan.action === 'uninstall') return [];
  const notices = plan.steps.flatMap((step) =>
    step.kind === 'records' && formatOf(step).markdown
      ? noticesFor(snapshot, step, textAt(step.path) ?? '')
      : [],
  );
  return [...new Set(notices)];
}

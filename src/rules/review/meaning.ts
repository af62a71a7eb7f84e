// Refuses a write to a Markdown file after which any of its rules would be read otherwise than the plan means.

import { Refusal } from '../../lib/base/errors.ts';
import { definitionsNeeded, labelsInDispute } from '../../lib/markdown/definitions.ts';
import { describeDifference, firstDifference } from '../../lib/markdown/meaning.ts';
import { pairsOf, tagIn } from '../../lib/markdown/tags.ts';
import { MANAGED, parseTree, type TreeNode } from '../../lib/markdown/tree.ts';
import { quote } from '../../lib/text/words.ts';
import type { Plan, RecordsStep } from '../../model/plan/plan.ts';
import { formatOf } from '../../snapshot/record-formats.ts';

const refusal = (path: string, cause: string) =>
  new Refusal(`Nothing was changed, as in ${path} ${cause}. Change the text, or open the file itself.`);

/** A block that assay manages is rewritten whole, and is no rule. */
const withoutManaged = (nodes: readonly TreeNode[]) =>
  nodes.filter(({ kind, text }) => kind !== 'aside' || !MANAGED.test(text));

function assertReadAsMeant(path: string, meant: readonly TreeNode[], actual: readonly TreeNode[]): void {
  const difference = firstDifference(withoutManaged(meant), withoutManaged(actual));
  if (difference) throw refusal(path, describeDifference(difference));
}

function assertLinksKept(path: string, before: string, after: string): void {
  const [definition] = definitionsNeeded(before, () => after);
  if (definition) throw refusal(path, `a link would lose its definition, ${quote(definition)}`);
  const label = labelsInDispute(after).find((each) => !labelsInDispute(before).includes(each));
  if (label)
    throw refusal(path, `the link [${label}] would have two targets, of which only the first counts`);
}

function unpairedTagsIn(nodes: readonly TreeNode[]): string[] {
  const asides = nodes.filter(({ kind }) => kind === 'aside');
  const tags = asides.map(({ text }) => tagIn(text));
  const paired = new Set([...pairsOf(tags)].flat());
  return asides.flatMap(({ text }, at) => (tags[at] && !paired.has(at) ? text : []));
}

/** A tag that is left open takes in all the rules after it. */
function assertTagsKept(path: string, before: readonly TreeNode[], after: readonly TreeNode[]): void {
  const [former, present] = [unpairedTagsIn(before), unpairedTagsIn(after)];
  const tag = present.length > former.length && present.find((text) => !former.includes(text));
  if (tag) throw refusal(path, `the tag ${quote(tag)} would be without its other half`);
}

/** `textBefore` reads the file that a step changes, as it is on disk. */
export function assertMeaningKept({ steps, meant }: Plan, textBefore: (step: RecordsStep) => string): void {
  const texts = new Map<string, string>();
  for (const step of steps) {
    const { path } = step;
    const whole = meant?.get(path);
    if (step.kind === 'file' && whole)
      assertReadAsMeant(path, whole, parseTree(step.after?.text ?? '').nodes);
    if (step.kind !== 'records') continue;
    const { markdown, write } = formatOf(step);
    if (!markdown) continue;
    const before = texts.get(path) ?? textBefore(step);
    const after = write(before, step.changes) ?? '';
    texts.set(path, after);
    assertReadAsMeant(path, markdown.meant(before, step.changes), markdown.parse(after).nodes);
    assertLinksKept(path, before, after);
    assertTagsKept(path, markdown.parse(before).nodes, markdown.parse(after).nodes);
  }
}

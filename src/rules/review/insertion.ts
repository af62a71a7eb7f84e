// Where new text goes in an instruction file.

import { Refusal } from '../../lib/base/errors.ts';
import { shallowestFirst } from '../../lib/base/order.ts';
import { utf8 } from '../../lib/formats/encoding.ts';
import { endsForeignBlock } from '../../lib/markdown/foreign-blocks.ts';
import { type Heading, headingNamed, headingsOf } from '../../lib/markdown/headings.ts';
import { assertNothingOpen, LIST_MARKER } from '../../lib/markdown/parse.ts';
import { introducesList, isForbidding } from '../../lib/markdown/rules.ts';
import { headingText } from '../../lib/markdown/sections.ts';
import {
  isIntroduction,
  isListed,
  isTitle,
  lastWithin,
  parseTree,
  shapeOf,
  type Tree,
  type TreeNode,
} from '../../lib/markdown/tree.ts';
import { orList, quote } from '../../lib/text/words.ts';
import { placeKeyOf, RULES_STORE } from '../../model/lessons/lesson.ts';
import { AGENT_FILES } from '../../model/paths.ts';
import type { Actor } from '../../model/plan/plan.ts';
import { placeFor } from '../../snapshot/layout.ts';
import { markSteps, signatureOf } from '../../snapshot/marks.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import { asListItem, wordsHashOf } from '../../stores/markdown/parts.ts';
import type { Addition } from '../../stores/markdown/splicer.ts';
import { escapeProse } from '../../stores/project/escaping.ts';
import { rulesShape } from '../../stores/project/formats.ts';
import { containerAt, containerTextAt } from '../../stores/store.ts';
import { fileNamed, sourceFilesOf } from './sections.ts';

/** The default heading for a new rule. The file's last section could be "Never do". */
const DEFAULT_HEADING = 'Lessons';

/** The files that a rule can go into. If none exists, the usual ones, which are created when needed. */
export function instructionFilesIn({ containers }: Snapshot): string[] {
  const paths = containers.filter(({ store }) => store === RULES_STORE).map(({ path }) => path);
  return paths.length > 0 ? paths.sort(shallowestFirst) : [...AGENT_FILES];
}

/** The real path of an instruction file that people write, which need not exist yet. */
export function instructionFileNamed(snapshot: Snapshot, name: string): string {
  const path = fileNamed(snapshot, name);
  const place = placeFor(snapshot, path);
  const [fault] = snapshot.faults.get(path) ?? [];
  if (fault) throw new Refusal(`${path} ${fault}`);
  if (place?.store?.name !== RULES_STORE || sourceFilesOf(snapshot, path).length > 0)
    throw new Refusal(
      `${path} is ${place ? 'not written by hand' : 'no instruction file'}. Give one such as ${orList(instructionFilesIn(snapshot).slice(0, 3))}.`,
    );
  return path;
}

export const headingsIn = (snapshot: Snapshot, path: string): Heading[] =>
  headingsOf(parseTree(containerTextAt(snapshot, path)));

/** The index after the last of these that says something, or ends another tool's block. */
const endOf = (nodes: readonly TreeNode[]): number =>
  nodes.findLastIndex((node) => node.kind !== 'aside' || endsForeignBlock(node)) + 1;

/** The end of a section's own rules: before its subsections, and before any lead-in, whose list is no place for others. */
export function endOfOwnRules({ children }: TreeNode): number {
  // Any paragraph right above a list may introduce it, whatever its words and language.
  const leadsIn = (node: TreeNode, next = node) =>
    isIntroduction(node) ||
    (node.kind === 'text' &&
      node.children.length === 0 &&
      (isListed(next) || introducesList(node.text.trim())));
  const limit = children.findIndex((node, at) => node.kind === 'heading' || leadsIn(node, children[at + 1]));
  return endOf(limit < 0 ? children : children.slice(0, limit));
}

/** Where a new section goes: after all the others, and at their level, so that it stands under none of them. */
export function endOfSections({ root, markdown }: Tree): { parent: TreeNode; at: number; level: number } {
  const title = root.children.find(isTitle);
  const parent = title?.lines && !isForbidding([headingText(markdown, title.lines)]) ? title : root;
  const level = parent.children.findLast(({ kind }) => kind === 'heading')?.level ?? 2;
  return { parent, at: parent.children.length, level };
}

export function headingLine(level: number, name: string): string {
  if (/ [>›] /.test(name))
    throw new Refusal(
      `There is no section ${quote(name)}. Name one that is there, or give a new heading by itself.`,
    );
  return `${'#'.repeat(level)} ${escapeProse(name.replace(/^#+/, '').replace(/\s+/g, ' ').trim())}`;
}

/** The key of the marks of a rule that is yet to be written. `words` is their hash. */
export const ruleKeyIn = (snapshot: Snapshot, path: string, words: string): string =>
  placeKeyOf({ id: `${path}#`, path, scope: placeFor(snapshot, path)?.scope ?? 'team', words });

/** The steps that add a rule, and its final text. A missing heading is added. A person's rule counts as kept. */
export function ruleAddition(snapshot: Snapshot, path: string, picked: string, words: string, actor: Actor) {
  const container = containerAt(snapshot, path);
  const tree = parseTree(container?.file.text ?? '');
  const wanted = picked || (headingsOf(tree).length > 0 ? DEFAULT_HEADING : '');
  const heading = headingNamed(tree, path, wanted);
  const section = wanted ? heading?.node : tree.root;
  const { parent, at, level } = section
    ? { parent: section, at: endOfOwnRules(section), level: 0 }
    : endOfSections(tree);
  const above = at > 0 ? lastWithin(parent.children[at - 1] as TreeNode) : parent;
  assertNothingOpen(path, tree.markdown.lines.slice(0, above.lines?.end).join('\n'));

  // It joins a list of bullets, but is no further step of a procedure.
  const sibling = section && parent.children[at - 1]?.kind === 'item' ? parent.children[at - 1] : undefined;
  const rule = asListItem(words, LIST_MARKER.exec(sibling?.text ?? '')?.[0].replace(/\S$/, '$& ') ?? '- ');
  const eol = tree.endings[0] ?? '\n';
  const additions: Addition[] = [
    ...(section ? [] : [{ text: headingLine(level, wanted), kind: 'heading' as const, level }]),
    {
      text: rule,
      kind: 'item',
      level: 0,
      ...(sibling && { gaps: [eol, eol + eol], beside: [shapeOf(above), '?'] }),
    },
  ];
  const splicer = rulesShape.splicerOf(container ?? { store: RULES_STORE, path, file: utf8('') });
  const write = splicer.insert(parent, at, additions, { isNewFile: !container });
  const hash = wordsHashOf(rule, [heading?.name ?? wanted]);
  const key = ruleKeyIn(snapshot, path, hash);
  const keep = { verdict: 'kept', text_hash: hash, ...signatureOf(actor) };
  return { rule, write, marks: actor.isAgent ? [] : markSteps(snapshot, 'reviews', key, keep) };
}

// Each instruction file as a tree of sections, with what they cost.

import { memoize, memoizeWithArgs } from '../../lib/base/memo.ts';
import { shallowestFirst } from '../../lib/base/order.ts';
import { type Heading, headingNamed, headingsOf } from '../../lib/markdown/headings.ts';
import { framesOf, isTitle, parseTree } from '../../lib/markdown/tree.ts';
import { estimateTokens } from '../../lib/text/tokens.ts';
import { type Lesson, RULES_STORE } from '../../model/lessons/lesson.ts';
import { byLine } from '../../model/lessons/reading-order.ts';
import { lessonsAt } from '../../snapshot/indexes.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import { type ContainerFile, containerAt, containerTextAt } from '../../stores/store.ts';
import { fileNamed } from '../review/sections.ts';

/** A heading with all that is under it, or a whole file. */
export interface OutlineSection {
  /** `FILE#Heading`, or `FILE`. */
  id: string;
  path: string;
  /** Null for a whole file. */
  heading: Heading | null;
  lines: readonly [number, number];
  text: string;
  tokens: number;
  rules: Lesson[];
  children: OutlineSection[];
}

export const titleOf = ({ heading, path }: OutlineSection): string => heading?.name ?? path;

const outlineOf = memoizeWithArgs(
  ({ path, file }: ContainerFile, lessons: readonly Lesson[]): OutlineSection => {
    const tree = parseTree(file.text);
    const inOrder = lessons.toSorted(byLine);
    function sectionOf(heading: Heading | null, lines: readonly [number, number]): OutlineSection {
      const text = tree.markdown.lines.slice(lines[0] - 1, lines[1]).join('\n');
      const rules = inOrder.filter(({ lines: [line = 0] = [] }) => line >= lines[0] && line <= lines[1]);
      const id = heading ? `${path}#${heading.address}` : path;
      return { id, path, heading, lines, text, tokens: estimateTokens(text), rules, children: [] };
    }
    const whole = sectionOf(null, [1, tree.nodes.at(-1)?.lines?.end ?? 1]);
    const sections = new Map(
      headingsOf(tree).map((heading) => [heading.node, sectionOf(heading, heading.lines)]),
    );
    for (const [node, section] of sections)
      (sections.get(framesOf(node).at(-1) ?? node.parent ?? node) ?? whole).children.push(section);
    return whole;
  },
);

export function fileOutline(snapshot: Snapshot, path: string): OutlineSection | undefined {
  const container = containerAt(snapshot, path);
  return container?.store === RULES_STORE ? outlineOf(container, lessonsAt(snapshot, path)) : undefined;
}

/** Every instruction file, those at the top of the project first. */
export const fileOutlines = memoize((snapshot: Snapshot): OutlineSection[] =>
  snapshot.containers
    .flatMap(({ path }) => fileOutline(snapshot, path) ?? [])
    .sort((a, b) => shallowestFirst(a.path, b.path)),
);

/** The sections right under a file or section. A file's title is the file itself, and is passed over. */
export const partsOf = ({ children }: OutlineSection): OutlineSection[] =>
  children.flatMap((child) => (child.heading && isTitle(child.heading.node) ? child.children : child));

export const mostCostlyFirst = (a: OutlineSection, b: OutlineSection): number => b.tokens - a.tokens;

/** A section and all below it, each with its depth. */
export function flattened(
  section: OutlineSection,
  below: (section: OutlineSection) => OutlineSection[],
  depth = 0,
): { section: OutlineSection; depth: number }[] {
  return [{ section, depth }, ...below(section).flatMap((child) => flattened(child, below, depth + 1))];
}

export function sectionWithId(snapshot: Snapshot, path: string, id: string): OutlineSection | undefined {
  const whole = fileOutline(snapshot, path);
  return (
    whole && flattened(whole, ({ children }) => children).find(({ section }) => section.id === id)?.section
  );
}

/** The section that `FILE#Heading` names, or the file that `FILE` does. */
export function sectionNamed(snapshot: Snapshot, name: string): OutlineSection | undefined {
  const [file = '', ...rest] = name.split('#');
  const whole = fileOutline(snapshot, fileNamed(snapshot, file));
  if (!whole || rest.length === 0) return whole;
  const tree = parseTree(containerTextAt(snapshot, whole.path));
  const line = headingNamed(tree, whole.path, rest.join('#'))?.lines[0];
  return flattened(whole, ({ children }) => children).find(
    ({ section }) => section.heading && section.lines[0] === line,
  )?.section;
}

// Tells a rule that has moved from one that was removed, by finding its words in another file.

import { byGlobs } from '../../hosts/triggers.ts';
import { countsOf } from '../../lib/base/groups.ts';
import { memoize } from '../../lib/base/memo.ts';
import { frontMatterFields } from '../../lib/markdown/front-matter.ts';
import { withLinkTargets } from '../../lib/markdown/links.ts';
import { textIn } from '../../lib/markdown/parse.ts';
import { pointedPathsIn } from '../../lib/markdown/pointers.ts';
import { splitRules } from '../../lib/markdown/rules.ts';
import { parseTree } from '../../lib/markdown/tree.ts';
import { isRule, type Lesson } from '../../model/lessons/lesson.ts';
import { wordsHashOf } from '../../stores/markdown/parts.ts';
import { ANY_IMPORT } from '../../stores/project/imports.ts';
import type { ContainerFile } from '../../stores/store.ts';

/** The two texts of each Markdown file that has changed. A missing file's is empty. */
export type ChangedTexts = ReadonlyMap<string, { before: string; after: string }>;

/** A file's globs, from its front matter. `loading.globs` describes the working tree, even in an older snapshot. */
export const globsIn = memoize(({ file }: ContainerFile): string => {
  const { paths, globs, applyto } = frontMatterFields(file.text);
  return byGlobs(paths ?? globs ?? applyto)?.globs ?? '';
});

/** A move rewrites links and imports, so their targets do not count. */
const movedKeyOf = (text: string, headings?: readonly string[]): string =>
  wordsHashOf(withLinkTargets(text, () => '').replace(ANY_IMPORT, '@'), headings);

function keysIn(text: string): string[] {
  const { markdown } = parseTree(text);
  return splitRules(markdown).map((rule) => movedKeyOf(textIn(markdown, rule), rule.headings));
}

/** Finds the file that each of these rules has gone to. `isArrival` tells whether an item is nothing but moved rules. */
export function findMoves(removed: readonly Lesson[], texts: ChangedTexts) {
  const gained = [...(removed.some(isRule) ? texts : [])].map(([path, { before, after }]) => {
    const counts = countsOf(keysIn(after), String);
    for (const key of keysIn(before)) counts.set(key, (counts.get(key) ?? 0) - 1);
    return { path, counts };
  });
  const destinations = new Map<Lesson, string>();
  for (const rule of removed.filter(isRule)) {
    const key = movedKeyOf(rule.file.text, rule.headings);
    const candidates = gained.filter(({ path, counts }) => path !== rule.path && (counts.get(key) ?? 0) > 0);
    // Where two files had the rule, each copy went where its own file now points.
    const to =
      candidates.find(({ path }) => pointedPathsIn(texts.get(rule.path)?.after ?? '').includes(path)) ??
      candidates[0];
    if (!to) continue;
    if (candidates.length > 1) to.counts.set(key, (to.counts.get(key) ?? 0) - 1);
    destinations.set(rule, to.path);
  }
  // A lead-in or a repeated line can go along and stay too, so all that the former file had counts.
  const routes = new Map([...destinations].map(([{ path }, to]) => [`${path} ${to}`, { path, to }]));
  const arrived = new Set(
    [...routes.values()].flatMap(({ path, to }) =>
      keysIn(texts.get(path)?.before ?? '').map((key) => `${to} ${key}`),
    ),
  );
  function isArrival(item: Lesson): boolean {
    if (arrived.size === 0) return false;
    const keys = isRule(item) ? [movedKeyOf(item.file.text, item.headings)] : keysIn(item.file.text);
    return keys.length > 0 && keys.every((key) => arrived.has(`${item.path} ${key}`));
  }
  return { destinations, isArrival };
}

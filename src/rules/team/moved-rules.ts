// Tells a rule that has moved from one that was removed, by finding its words in another file.

import { countsOf } from '../../lib/base/groups.ts';
import { withLinkTargets } from '../../lib/markdown/links.ts';
import { textIn } from '../../lib/markdown/parse.ts';
import { pointedPathsIn } from '../../lib/markdown/pointers.ts';
import { splitRules } from '../../lib/markdown/rules.ts';
import { parseTree } from '../../lib/markdown/tree.ts';
import { isRule, type Lesson } from '../../model/lessons/lesson.ts';
import { wordsHashOf } from '../../stores/markdown/parts.ts';
import { ANY_IMPORT } from '../../stores/project/imports.ts';
import { SAME_RULE, similarity, type TermSet, termSetOf } from '../search/similarity.ts';

/** The two texts of each Markdown file that has changed. A missing file's is empty. */
export type ChangedTexts = ReadonlyMap<string, { before: string; after: string }>;

/** A move rewrites links and imports, so their targets do not count. */
const movedKeyOf = (text: string, headings?: readonly string[]): string =>
  wordsHashOf(withLinkTargets(text, () => '').replace(ANY_IMPORT, '@'), headings);

function rulesIn(source: string): { key: string; text: string }[] {
  const { markdown } = parseTree(source);
  return splitRules(markdown).map((rule) => {
    const text = textIn(markdown, rule);
    return { key: movedKeyOf(text, rule.headings), text };
  });
}

const keysIn = (source: string): string[] => rulesIn(source).map(({ key }) => key);

/** Takes out the candidate that is most like a text, if it is like enough to be the same rule. */
export function takeMostAlike<T>(
  candidates: T[],
  terms: TermSet,
  termsOf: (each: T) => TermSet,
): T | undefined {
  const likeness = candidates.map((each) => similarity(termsOf(each), terms));
  const best = Math.max(SAME_RULE, ...likeness);
  return likeness.includes(best) ? candidates.splice(likeness.indexOf(best), 1)[0] : undefined;
}

/** Finds the file that each of these rules has gone to, and in `edits` its text there if that has changed. `isArrival` tells whether an item is nothing but moved rules. */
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
  const pointedTo = [...new Set(removed.filter(isRule).map(({ path }) => path))].flatMap((path) =>
    pointedPathsIn(texts.get(path)?.after ?? '').flatMap((to) =>
      to !== path && texts.has(to) ? { path, to } : [],
    ),
  );
  const taken = [...destinations].map(([{ path }, to]) => ({ path, to }));
  const routes = new Map([...taken, ...pointedTo].map((route) => [`${route.path} ${route.to}`, route]));
  // A lead-in or a repeated line can go along and stay too, so all that the former file had counts.
  const arrived = new Set(
    [...routes.values()].flatMap(({ path, to }) =>
      keysIn(texts.get(path)?.before ?? '').map((key) => `${to} ${key}`),
    ),
  );
  const edits = new Map<Lesson, string>();
  for (const { path, to } of routes.values()) {
    const { before = '', after = '' } = texts.get(to) ?? {};
    const known = new Set(keysIn(before));
    const fresh = rulesIn(after)
      .filter(({ key }) => !known.has(key) && !arrived.has(`${to} ${key}`))
      .map((rule) => ({ ...rule, terms: termSetOf(rule.text) }));
    for (const rule of removed.filter(
      (each) => isRule(each) && each.path === path && !destinations.has(each),
    )) {
      const successor = takeMostAlike(fresh, termSetOf(rule.file.text), ({ terms }) => terms);
      if (!successor) continue;
      destinations.set(rule, to);
      edits.set(rule, successor.text);
      arrived.add(`${to} ${successor.key}`);
    }
  }
  function isArrival(item: Lesson): boolean {
    if (arrived.size === 0) return false;
    const keys = isRule(item) ? [movedKeyOf(item.file.text, item.headings)] : keysIn(item.file.text);
    return keys.length > 0 && keys.every((key) => arrived.has(`${item.path} ${key}`));
  }
  return { destinations, edits, isArrival };
}

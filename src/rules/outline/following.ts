// What follows a moved rule: its links and those to it, its keep, its origin and its constraints.

import { posix } from 'node:path';
import { relativeLink, withLinksMoved, withLinkTargets } from '../../lib/markdown/links.ts';
import { codeRangesIn, mapRanges } from '../../lib/markdown/ranges.ts';
import { type Lesson, placeKeyOf } from '../../model/lessons/lesson.ts';
import { PERSONAL_KEY } from '../../model/paths.ts';
import type { Step } from '../../model/plan/plan.ts';
import { markSteps, originMarkOf } from '../../snapshot/marks.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import { ANY_IMPORT, importedFileOf } from '../../stores/project/imports.ts';
import { namesInConstraints } from '../constraints/sources.ts';
import { allowanceKeyOf } from '../grounding/items.ts';

/** The file that each moved heading goes to, by `FILE#anchor`. */
export type MovedAnchors = ReadonlyMap<string, string>;

/** Rewrites the links to headings in a text of the file `from`, which will stand in `to`. */
export function withAnchorsFollowed(text: string, from: string, to: string, anchors: MovedAnchors): string {
  return withLinkTargets(text, (target) => {
    const [, file, anchor] = /^([^:#]*)#(.+)$/.exec(target) ?? [];
    if (file === undefined) return target;
    const former = file === '' ? from : posix.join(posix.dirname(from), file);
    const path = anchors.get(`${former}#${anchor}`) ?? former;
    if (path === former && (file !== '' || from === to)) return target;
    // The next step reads every link from the folder of `from`.
    return `${path === to ? '' : relativeLink(from, path)}#${anchor}`;
  });
}

/** An import is read from the folder of its file. */
function withImportsMoved(text: string, from: string, to: string, exists: (path: string) => boolean): string {
  const moved = (whole: string, name: string) => {
    const file = importedFileOf(name);
    const path = posix.join(posix.dirname(from), file.replaceAll('\\ ', ' '));
    return file && exists(path) && posix.dirname(from) !== posix.dirname(to)
      ? `@${posix.relative(posix.dirname(to), path).replaceAll(' ', '\\ ')}${name.slice(file.length)}`
      : whole;
  };
  return text.includes('@')
    ? mapRanges(text, codeRangesIn(text), { outside: (prose) => prose.replace(ANY_IMPORT, moved) })
    : text;
}

/** A text of the file `from` as it must read in `to`. */
export const asMoved = (
  text: string,
  from: string,
  to: string,
  anchors: MovedAnchors,
  exists: (path: string) => boolean,
): string =>
  withImportsMoved(
    withLinksMoved(withAnchorsFollowed(text, from, to, anchors), from, to, exists),
    from,
    to,
    exists,
  );

/** Records under `key` who wrote these rules and by which names their constraints know them. */
export function originSteps(snapshot: Snapshot, rules: readonly Lesson[], key: string): Step[] {
  const names = rules.flatMap((rule) => namesInConstraints(snapshot, rule));
  const commit = rules.length === 1 ? (rules[0]?.origin?.hash ?? '') : '';
  const all = [...new Set([...originMarkOf(snapshot, key).names, ...names])];
  return commit || names.length > 0 ? markSteps(snapshot, 'origins', key, { commit, names: all }) : [];
}

/** Gives a rule's review, and the references that were waved through, to the rule under `key` in the file `path`. */
export function reviewSteps(snapshot: Snapshot, rule: Lesson, key: string, path: string): Step[] {
  const { reviews, references } = snapshot.marks;
  const review = reviews[placeKeyOf(rule)];
  const prefix = allowanceKeyOf(rule, { text: '' });
  const allowed = Object.keys(references).filter(
    (each) => each.startsWith(prefix) && rule.file.text.includes(each.slice(prefix.length)),
  );
  const scope = key.startsWith(PERSONAL_KEY) ? PERSONAL_KEY : '';
  return [
    ...(review && key !== placeKeyOf(rule) ? markSteps(snapshot, 'reviews', key, review) : []),
    ...allowed.flatMap((each) =>
      path === rule.path
        ? []
        : markSteps(snapshot, 'references', `${scope}${path} ${each.slice(prefix.length)}`, references[each]),
    ),
  ];
}

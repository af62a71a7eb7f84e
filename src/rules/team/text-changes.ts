// Finds the rules, lessons and documents that have changed between two snapshots.

import { posix } from 'node:path';
import { groupsOf } from '../../lib/base/groups.ts';
import { memoize, memoizeWithArgs } from '../../lib/base/memo.ts';
import { withUnixLines } from '../../lib/formats/line-endings.ts';
import { frontMatterSource } from '../../lib/markdown/front-matter.ts';
import { LIST_MARKER } from '../../lib/markdown/parse.ts';
import { isForbidding } from '../../lib/markdown/rules.ts';
import { REDACTED } from '../../lib/text/secrets.ts';
import { excerpt } from '../../lib/text/words.ts';
import type { Document } from '../../model/lessons/document.ts';
import { detailsOf, rejectionReasonOf } from '../../model/lessons/entry-details.ts';
import { isRule, isUnscored, type Lesson, placeKeyOf, wholeTextOf } from '../../model/lessons/lesson.ts';
import { signatureIn } from '../../model/lessons/mark.ts';
import { describeReason } from '../../model/lessons/reason.ts';
import { lessonsAt } from '../../snapshot/indexes.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import { containerAt } from '../../stores/store.ts';
import { formerKeyOf, rejectorOf } from '../alerts/kinds/disputed.ts';
import { conditionsOf } from '../relations/scopes.ts';
import { introducedBy } from '../review/lead-ins.ts';
import { termSetOf } from '../search/similarity.ts';
import type { ChangeName, DiffItem } from './diff-item.ts';
import { type ChangedTexts, findMoves, takeMostAlike } from './moved-rules.ts';

type LiveText = Lesson | Document;

const keyOf = (item: LiveText) => (item.kind === 'lesson' ? placeKeyOf(item) : item.id);
/** A journal's entry is taken as it is written, since its title may only repeat its first words. */
function textOf(item: LiveText): string {
  if (item.kind !== 'lesson') return item.body;
  return item.words && !isRule(item) ? withUnixLines(item.file.text) : wholeTextOf(item);
}

const textsIn = ({ lessons, documents }: Snapshot): LiveText[] =>
  [
    ...lessons,
    // A drafted constraint's finding would only repeat the constraint.
    ...documents.filter((document) => document.class !== 'next-work' && !document.fields.source_lesson),
  ].filter(({ scope }) => scope === 'team');

function diffItem(item: LiveText, change: ChangeName, more: Partial<DiffItem> = {}): DiffItem {
  const { id, title, path } = item;
  const ban = item.kind === 'lesson' && isForbidding(item.headings) ? item.headings?.at(-1) : undefined;
  return {
    id,
    title,
    ban,
    condition: item.kind === 'lesson' ? conditionsOf(item).at(-1) : undefined,
    kind: isRule(item) ? 'rule' : item.kind,
    change,
    path,
    by: '',
    reason: '',
    ...more,
  };
}

const keeperOf = (item: LiveText) =>
  item.kind === 'lesson' && item.review === 'kept' ? (item.mark?.reviewer ?? '') : '';

function reviewChanges(before: Snapshot, after: Snapshot, old: LiveText, item: LiveText): DiffItem[] {
  if (item.kind !== 'lesson' || old.kind !== 'lesson') return [];
  const [was, is] = [before, after].map(({ marks }) => marks.pins[keyOf(item)]);
  return [
    item.review === 'kept' &&
      old.review !== 'kept' &&
      diffItem(item, 'kept', { by: keeperOf(item), reason: item.mark?.note ?? '' }),
    !was !== !is && diffItem(item, is ? 'pinned' : 'unpinned', { by: signatureIn(is).reviewer }),
  ].filter((each) => each !== false);
}

/** The rules of one snapshot whose lead-in is a rule that the other snapshot lacks. */
const underOwnLeadIns = memoizeWithArgs((snapshot: Snapshot, other: Snapshot) => {
  const shared = new Set(other.lessons.map(placeKeyOf));
  return new Set(
    introducedBy(
      snapshot,
      snapshot.lessons.filter((lesson) => !shared.has(placeKeyOf(lesson))),
    ),
  );
});

/** A rule that stands under other headings than before. */
function moveWithinFile(snapshots: readonly [Snapshot, Snapshot], old: LiveText, item: LiveText): DiffItem[] {
  if (item.kind !== 'lesson' || old.kind !== 'lesson' || !isRule(item)) return [];
  const [before, after] = snapshots;
  // A reworded lead-in is listed by itself, and its list has not moved.
  const hasSameLeadIn =
    old.context?.leadIn === item.context?.leadIn ||
    (underOwnLeadIns(before, after).has(old) && underOwnLeadIns(after, before).has(item));
  const hasSameFrames = hasSameLeadIn && old.context?.headings === item.context?.headings;
  const placeOf = ({ headings = [] }: Lesson) => headings.join(' › ');
  return hasSameFrames
    ? []
    : [diffItem(item, 'moved', { from: old.path, before: placeOf(old), after: placeOf(item) })];
}

/** The rule files and skills whose front matter has changed, which decides when they load. */
export function frontMatterChanges(before: Snapshot, after: Snapshot): DiffItem[] {
  const paths = new Set(
    textsIn(after)
      .filter((item) => item.kind === 'lesson' && isUnscored(item))
      .map(({ path }) => path),
  );
  return [...paths].flatMap((path): DiffItem | [] => {
    const [was, is] = [before, after].map((snapshot) => {
      const file = (containerAt(snapshot, path) ?? lessonsAt(snapshot, path)[0])?.file;
      return file && withUnixLines(frontMatterSource(file.text)).trim();
    });
    return was === undefined || was === is
      ? []
      : {
          id: path,
          title: 'Front matter',
          kind: 'rule',
          change: 'edited',
          path,
          by: '',
          reason: '',
          before: was,
          after: is,
        };
  });
}

/** A short rule such as "Tools (src/tools/)" shares few words with its edit, but keeps its section and the label that opens it. */
function haveSameLabel(a: LiveText, b: LiveText): boolean {
  if (a.kind !== 'lesson' || b.kind !== 'lesson' || !isRule(a) || !isRule(b)) return false;
  const [ours, theirs] = [a, b].map(({ body }) => /^[^:(|`\n]{3,40}(?=[:(|])/.exec(body)?.[0]);
  return ours !== undefined && ours === theirs && a.context?.headings === b.context?.headings;
}

export function textChanges(before: Snapshot, after: Snapshot, texts: ChangedTexts): DiffItem[] {
  const [former, present] = [before, after].map(
    (each) => new Map(textsIn(each).map((item) => [keyOf(item), item])),
  ) as [Map<string, LiveText>, Map<string, LiveText>];
  const rejections = new Map(
    after.entries.filter(({ original }) => original).map((entry) => [formerKeyOf(entry), entry]),
  );
  // A rule that was moved and then rejected has the same words, in another file that has changed.
  const wordsIn = (key: string) => key.slice(key.lastIndexOf('#') + 1);
  const afterMoves = new Map(
    [...rejections].flatMap(([key, entry]) =>
      !former.has(key) && texts.has(entry.original?.path ?? '') ? [[wordsIn(key), entry] as const] : [],
    ),
  );
  const rejectionOf = (item: LiveText) =>
    rejections.get(keyOf(item)) ?? (isRule(item) ? afterMoves.get(wordsIn(keyOf(item))) : undefined);
  const removed = textsIn(before).filter((item) => !present.has(keyOf(item)));
  const gone = removed.filter((item) => !rejectionOf(item));
  const { destinations, edits, isArrival } = findMoves(
    gone.filter((item) => item.kind === 'lesson'),
    texts,
  );
  const unexplained = groupsOf(
    gone.filter((item) => item.kind !== 'lesson' || !destinations.has(item)),
    ({ path }) => path,
  );
  const termsOf = memoize((item: LiveText) => termSetOf(textOf(item)));
  function takePredecessor(item: LiveText): LiveText | undefined {
    const candidates = unexplained.get(item.path) ?? [];
    const alike = takeMostAlike(candidates, termsOf(item), termsOf);
    const at = alike ? -1 : candidates.findIndex((old) => haveSameLabel(old, item));
    return at < 0 ? alike : candidates.splice(at, 1)[0];
  }
  const changed = [...present].flatMap(([key, item]) => {
    if (!former.has(key) && item.kind === 'lesson' && isArrival(item)) return [];
    const old = former.get(key) ?? takePredecessor(item);
    if (!old) return diffItem(item, 'added', { by: isRule(item) ? '' : keeperOf(item), after: textOf(item) });
    if (textOf(old) === textOf(item))
      return [...moveWithinFile([before, after], old, item), ...reviewChanges(before, after, old, item)];
    const isNewAct = after.marks.acts[key] !== before.marks.acts[key];
    return diffItem(item, 'edited', {
      by: isNewAct ? signatureIn(after.marks.acts[key]).reviewer : '',
      before: textOf(old),
      after: textOf(item),
    });
  });
  const rejected = removed.flatMap((item) => {
    const entry = rejectionOf(item);
    if (!entry) return [];
    const details = detailsOf(entry);
    if (entry.scope === 'team')
      return diffItem(item, 'rejected', { by: rejectorOf(entry), reason: rejectionReasonOf(details) });
    // The text is in git's history, but a pull request need not repeat it.
    const path = item.kind === 'lesson' && item.part ? item.path : posix.dirname(item.path);
    const reason = describeReason({ code: details.rejection?.reason ?? '', detail: '' });
    return diffItem(item, 'rejected', { id: '', title: REDACTED, path, by: rejectorOf(entry), reason });
  });
  return [
    ...changed,
    ...[...destinations].map(([rule, path]) => diffItem(rule, 'moved', { from: rule.path, path })),
    ...[...edits].map(([rule, text]) =>
      diffItem(rule, 'edited', {
        title: excerpt(text.replace(LIST_MARKER, ''), 120),
        path: destinations.get(rule),
        before: rule.file.text,
        after: text,
      }),
    ),
    ...rejected,
    ...[...unexplained.values()].flat().map((item) => diffItem(item, 'removed')),
  ];
}

/** Rules with the same words in one file share a key, so only their number shows that one has come or gone. */
export function copyChanges(before: Snapshot, after: Snapshot): DiffItem[] {
  const present = groupsOf(textsIn(after), keyOf);
  return [...groupsOf(textsIn(before), keyOf)].flatMap(([key, was]) => {
    const is = present.get(key) ?? was;
    const reason = 'the file says it elsewhere';
    return [
      ...was.slice(is.length).map((item) => diffItem(item, 'removed', { reason })),
      ...is.slice(was.length).map((item) => diffItem(item, 'added', { after: textOf(item) })),
    ];
  });
}

// Finds the changes in what agents are told, between two snapshots.

import { posix } from 'node:path';
import { groupsOf } from '../../lib/base/groups.ts';
import { escapeRegex } from '../../lib/base/literal.ts';
import { memoize, memoizeWithArgs } from '../../lib/base/memo.ts';
import { byId } from '../../lib/base/order.ts';
import { isForbidding } from '../../lib/markdown/rules.ts';
import { isDistinctive } from '../../lib/secrets/value-shapes.ts';
import { MASK, REDACTED, secretsIn } from '../../lib/text/secrets.ts';
import type { Constraint } from '../../model/constraints/constraint.ts';
import type { Document } from '../../model/lessons/document.ts';
import { detailsOf, rejectionReasonOf } from '../../model/lessons/entry-details.ts';
import { isRule, isSkill, type Lesson, placeKeyOf, wholeTextOf } from '../../model/lessons/lesson.ts';
import { signatureIn } from '../../model/lessons/mark.ts';
import { describeReason } from '../../model/lessons/reason.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import { type ContainerFile, containerAt } from '../../stores/store.ts';
import { disputeKeyOf, formerKeyOf, rejectorOf } from '../alerts/kinds/disputed.ts';
import { reviewKeyOf } from '../constraints/lifecycle.ts';
import { sourceLessonOf } from '../constraints/sources.ts';
import { tokensOfLessons } from '../details/facts.ts';
import { describeDetector, describeScope } from '../detectors/detector.ts';
import { scopeTest, type Targets } from '../detectors/enforcement.ts';
import { mayHaveWaiver, newWaivers } from '../detectors/exemptions.ts';
import { introducedBy } from '../review/lead-ins.ts';
import { similarity, termSetOf } from '../search/similarity.ts';
import { type ChangedTexts, findMoves, globsIn } from './moved-rules.ts';

type ChangeName =
  | 'added'
  | 'edited'
  | 'moved'
  | 'rejected'
  | 'removed'
  | 'kept'
  | 'pinned'
  | 'unpinned'
  | 'drafted'
  | 'activated'
  | 'retired'
  | 'waived';

export interface DiffItem {
  id: string;
  title: string;
  kind: 'lesson' | 'rule' | 'document' | 'constraint';
  change: ChangeName;
  path: string;
  /** Only for a move: the file that it was in. Within one file, `before` and `after` are its headings and globs. */
  from?: string;
  /** The heading that turns a rule round, as "Never" does. */
  ban?: string;
  /** Only for a waiver. */
  line?: number;
  /** Empty where the repository's own records do not say. */
  by: string;
  reason: string;
  before?: string;
  after?: string;
}

type LiveText = Lesson | Document;

/** From this similarity on, a new rule counts as an edit of one that was removed from the same file. */
const SAME_RULE = 0.5;

const keyOf = (item: LiveText) => (item.kind === 'lesson' ? placeKeyOf(item) : item.id);
const textOf = (item: LiveText) => (item.kind === 'lesson' ? wholeTextOf(item) : item.body);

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

/** A rule that stands under other headings than before, or is loaded for other files. */
function moveWithinFile(snapshots: readonly [Snapshot, Snapshot], old: LiveText, item: LiveText): DiffItem[] {
  if (item.kind !== 'lesson' || old.kind !== 'lesson' || !isRule(item)) return [];
  const [was, is] = snapshots.map((snapshot) => globsIn(containerAt(snapshot, item.path) as ContainerFile));
  const [before, after] = snapshots;
  // A reworded lead-in is listed by itself, and its list has not moved.
  const hasSameLeadIn =
    old.context?.leadIn === item.context?.leadIn ||
    (underOwnLeadIns(before, after).has(old) && underOwnLeadIns(after, before).has(item));
  const hasSameFrames = hasSameLeadIn && old.context?.headings === item.context?.headings;
  const placeOf = ({ headings = [] }: Lesson, globs?: string) =>
    [headings.join(' › '), globs && `for ${globs}`].filter(Boolean).join(', ');
  return hasSameFrames && was === is
    ? []
    : [diffItem(item, 'moved', { from: old.path, before: placeOf(old, was), after: placeOf(item, is) })];
}

function textChanges(before: Snapshot, after: Snapshot, texts: ChangedTexts): DiffItem[] {
  const [former, present] = [before, after].map(
    (each) => new Map(textsIn(each).map((item) => [keyOf(item), item])),
  ) as [Map<string, LiveText>, Map<string, LiveText>];
  const rejections = new Map(
    after.entries.filter(({ original }) => original).map((entry) => [formerKeyOf(entry), entry]),
  );
  const removed = [...former.values()].filter((item) => !present.has(keyOf(item)));
  const gone = removed.filter((item) => !rejections.has(keyOf(item)));
  const { destinations, isArrival } = findMoves(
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
    const likeness = candidates.map((old) => similarity(termsOf(old), termsOf(item)));
    const best = Math.max(SAME_RULE, ...likeness);
    return likeness.includes(best) ? candidates.splice(likeness.indexOf(best), 1)[0] : undefined;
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
    const entry = rejections.get(keyOf(item));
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
    ...rejected,
    ...[...unexplained.values()].flat().map((item) => diffItem(item, 'removed')),
  ];
}

/** Rules with the same words in one file share a key, so only their number shows that one has come or gone. */
function copyChanges(before: Snapshot, after: Snapshot): DiffItem[] {
  const [former, present] = [before, after].map((each) => groupsOf(textsIn(each), keyOf));
  return [...(former ?? [])].flatMap(([key, was]) => {
    const is = present?.get(key) ?? was;
    const reason = 'the file says it elsewhere';
    return [
      ...was.slice(is.length).map((item) => diffItem(item, 'removed', { reason })),
      ...is.slice(was.length).map((item) => diffItem(item, 'added', { after: textOf(item) })),
    ];
  });
}

const STATUS_CHANGES = { draft: 'drafted', active: 'activated', retired: 'retired' } as const;

function constraintChanges(before: Snapshot, after: Snapshot): DiffItem[] {
  const checkOf = (each: Constraint) => `${describeDetector(each.detector)} ${describeScope(each)}`;
  const change = (constraint: Constraint, name: ChangeName, more: Partial<DiffItem> = {}): DiffItem => {
    const { id, title, path } = constraint;
    const check = checkOf(constraint);
    return { id, title, path, kind: 'constraint', change: name, by: '', reason: '', after: check, ...more };
  };
  const isWithheld = (constraint: Constraint) => {
    const source = sourceLessonOf(before, constraint);
    const key = source && disputeKeyOf(source);
    return after.entries.some((entry) => entry.scope === 'personal' && formerKeyOf(entry) === key);
  };
  const named = ({ constraints }: Snapshot, { id }: Constraint) => constraints.find((each) => each.id === id);
  return [
    ...after.constraints.flatMap((constraint) => {
      const old = named(before, constraint);
      const act = signatureIn(after.marks.acts[reviewKeyOf(constraint)]);
      if (old?.status !== constraint.status)
        return change(constraint, STATUS_CHANGES[constraint.status], {
          by: act.verdict === constraint.status ? act.reviewer : '',
        });
      return checkOf(old) === checkOf(constraint)
        ? []
        : change(constraint, 'edited', { before: checkOf(old) });
    }),
    ...before.constraints
      .filter((old) => !named(after, old))
      .map((old) => change(old, 'removed', isWithheld(old) ? { id: '', title: REDACTED, after: '' } : {})),
  ];
}

/** The waivers of active constraints that were added in the changed files. */
export function waiversIn({ constraints }: Snapshot, listChanged: () => Targets): DiffItem[] {
  const active = constraints.filter(({ status }) => status === 'active');
  if (active.length === 0) return [];
  const changed = listChanged();
  const isChecked = active.map(scopeTest);
  const waivers: DiffItem[] = [];
  for (const file of changed.read(changed.paths.filter((path) => isChecked.some((test) => test(path))))) {
    if (!('text' in file) || !mayHaveWaiver(file.text)) continue;
    const { path } = file;
    const before = changed.before(path);
    for (const { id, title } of active.filter((_, at) => isChecked[at]?.(path)))
      for (const { line, text = '' } of newWaivers(id, file.text, before)) {
        const after = text.trim();
        waivers.push({
          id,
          title,
          kind: 'constraint',
          change: 'waived',
          path,
          line,
          by: '',
          reason: '',
          after,
        });
      }
  }
  return waivers;
}

/** Token totals of the rules, which hosts load by themselves, and the lessons, which assay chooses from. */
function tokensIn({ lessons }: Snapshot) {
  const shared = lessons.filter(({ scope }) => scope === 'team');
  return {
    rules: tokensOfLessons(shared.filter(isRule)),
    lessons: tokensOfLessons(shared.filter((lesson) => !isRule(lesson) && !isSkill(lesson))),
  };
}

/** Masks each detected secret in all the changes, as it may appear undetected in another text or a file name. */
export function withoutKnownSecrets(changes: DiffItem[]): DiffItem[] {
  const secrets = changes
    .flatMap(({ before = '', after = '' }) => secretsIn(`${before}\n\n${after}`))
    .filter(isDistinctive);
  if (secrets.length === 0) return changes;
  const longestFirst = [...new Set(secrets)].sort((a, b) => b.length - a.length);
  const pattern = new RegExp(longestFirst.map(escapeRegex).join('|'), 'gi');
  const masked = (text: string) => text.replace(pattern, MASK);
  return changes.map(({ id, title, path, reason, from, ban, before, after, ...rest }) => ({
    id: masked(id),
    title: masked(title),
    path: masked(path),
    ...rest,
    reason: masked(reason),
    from: from && masked(from),
    ban: ban && masked(ban),
    before: before && masked(before),
    after: after && masked(after),
  }));
}

export const differenceBetween = (before: Snapshot, after: Snapshot, texts: ChangedTexts) => ({
  changes: [
    ...textChanges(before, after, texts),
    ...copyChanges(before, after),
    ...constraintChanges(before, after),
  ].sort((a, b) => byId({ id: a.path }, { id: b.path })),
  tokens: { before: tokensIn(before), after: tokensIn(after) },
});

export type Difference = ReturnType<typeof differenceBetween> & {
  /** The clients that this branch connects to assay. */
  connected: string[];
  /** What each client starts with, of the team's files. */
  tokens: { start: { host: string; label: string; before: number; after: number }[] };
};

import { isAbsolute } from 'node:path';
import { Refusal } from '../../lib/base/errors.ts';
import { shortHash } from '../../lib/base/hash.ts';
import { memoize } from '../../lib/base/memo.ts';
import { utf8 } from '../../lib/formats/encoding.ts';
import type { Document } from '../../model/lessons/document.ts';
import type { Entry, Original } from '../../model/lessons/entry.ts';
import { detailsOf } from '../../model/lessons/entry-details.ts';
import {
  type Lesson,
  type LessonMark,
  placeKeyOf,
  textHashOf,
  wholeTextOf,
} from '../../model/lessons/lesson.ts';
import { hashOfMark } from '../../model/lessons/mark.ts';
import { describeReason, type Reason } from '../../model/lessons/reason.ts';
import { entryPath, slug, stemOf, withinAgentsFolder } from '../../model/paths.ts';
import { type Actor, fileStep, type Step } from '../../model/plan/plan.ts';
import { entryNamed, lessonsAt } from '../../snapshot/indexes.ts';
import { parseFile, placeFor } from '../../snapshot/layout.ts';
import { markSteps, signatureOf } from '../../snapshot/marks.ts';
import type { Item, Snapshot } from '../../snapshot/snapshot.ts';
import { chainStep, createEntry, replaceEntry } from '../../stores/agents/entry-files.ts';
import { parseLesson } from '../../stores/agents/lesson-files.ts';
import { isCurated, storeOf } from '../../stores/lookup.ts';
import { wordsHashOf } from '../../stores/markdown/parts.ts';
import { whyPathIsTaken } from '../../stores/shapes/whole-files.ts';
import { containerAt, type Store } from '../../stores/store.ts';
import { rejectionsOf } from '../alerts/kinds/disputed.ts';
import { retireDependants } from '../constraints/lifecycle.ts';
import { namesInConstraints } from '../constraints/sources.ts';
import { rescoredLesson } from '../scoring/scores.ts';
import { SWEEP_CODES, sparedCodesOf } from '../usage/sweep-causes.ts';
import { useOf } from '../usage/use.ts';
import { asRejected } from './pool.ts';

export const isTaken = (snapshot: Snapshot, path: string): boolean =>
  lessonsAt(snapshot, path).length > 0 || snapshot.faults.has(path);

export function markLesson(
  snapshot: Snapshot,
  lesson: Lesson,
  actor: Actor,
  verdict: LessonMark['verdict'],
  note?: string,
): Step[] {
  const commit = snapshot.codebase?.history.commits[0]?.hash;
  const mark = {
    verdict,
    text_hash: textHashOf(lesson),
    ...(lesson.skill?.filesHash && { files_hash: lesson.skill.filesHash }),
    ...signatureOf(actor),
    overrules: rejectionsOf(lesson, snapshot).map(({ id }) => id),
    ...(note && { note }),
    ...(commit && { commit }),
    ...(lesson.dead && { dead: [...new Set(lesson.dead.map(({ text }) => text))] }),
  };
  return markSteps(snapshot, 'reviews', placeKeyOf(lesson), mark);
}

/** Records that the sweep must not reject an item for these causes. */
export const spareSteps = (snapshot: Snapshot, key: string, codes: readonly string[], actor: Actor): Step[] =>
  markSteps(snapshot, 'spared', key, {
    causes: [...new Set([...sparedCodesOf(snapshot, key), ...codes])],
    ...signatureOf(actor),
  });

/** Keeps the sweep from rejecting a restored item again for the same cause. */
export function spareOnRestore(snapshot: Snapshot, entry: Entry, actor: Actor): Step[] {
  const code = SWEEP_CODES.find((each) => each === detailsOf(entry).rejection?.reason);
  const key = entry.original ? withinAgentsFolder(entry.original.path) : entry.id;
  // No mark is needed for a low score, which never rejects a restored entry, or for a copy that no sweep superseded.
  if (!code || entry.original?.id) return [];
  const restored = entry.original ? parseLesson(entry.original.path, entry.original) : entry;
  const applies =
    code !== 'low_score' &&
    (code !== 'superseded' || useOf(restored, snapshot, actor.now).supersededBy !== '');
  return applies ? spareSteps(snapshot, key, [code], actor) : [];
}

export const rejectedIdPrefix = (path: string): string => `lib-${slug(stemOf(path)).slice(0, 80)}`;

function rejectedIdOf(snapshot: Snapshot, lesson: Lesson): string {
  const name = rejectedIdPrefix(lesson.part ? `${slug(lesson.id).slice(-80)}.md` : lesson.path);
  let id = `${name}-${shortHash(lesson.path + lesson.file.text, 8)}`;
  while (entryNamed(snapshot, id)) id = `${name}-${shortHash(id, 8)}`;
  return id;
}

export const rejectLesson = (
  snapshot: Snapshot,
  lesson: Lesson,
  actor: Actor,
  reason: Reason,
  along?: readonly Item[],
): Step[] => [
  ...withdrawLesson(snapshot, lesson, actor, reason, along),
  ...(lesson.scope === 'personal' ? [] : retireDependants(snapshot, lesson)),
];

/** Moves a lesson from its store to the rejected entries. */
export function withdrawLesson(
  snapshot: Snapshot,
  lesson: Lesson,
  actor: Actor,
  reason: Reason,
  along?: readonly Item[],
): Step[] {
  const { steps, part } = storeOf(lesson).withdraw(lesson, snapshot, along);
  const original: Original = {
    path: lesson.path,
    ...lesson.file,
    id: isCurated(lesson) ? undefined : lesson.id,
    share: part,
  };
  const key = placeKeyOf(lesson);
  const mark = snapshot.marks.reviews[key];
  const entry = createEntry(
    {
      id: rejectedIdOf(snapshot, lesson),
      type: lesson.type,
      content: wholeTextOf(lesson),
      source: {
        path: lesson.path,
        position: 0,
        session: lesson.fields.source_session,
        time: lesson.date ?? actor.now,
      },
      metadata: { assay: { original, taken_from: { key, mark: mark ? hashOfMark(mark) : '' } } },
    },
    actor.now,
  );
  const rejected = asRejected(entry, actor, reason, lesson);
  const { personalFolder } = snapshot.layout;
  if (lesson.scope === 'personal')
    return [fileStep(entryPath('rejected', entry.id, personalFolder), null, rejected.file), ...steps];
  const move = {
    from_status: 'live',
    to_status: 'rejected',
    reason: describeReason(reason),
    artifact_path: lesson.path,
  };
  return [...replaceEntry(null, rejected), ...steps, chainStep(actor, 'reject', entry.id, move)];
}

/** A command behind a link may be any Markdown file, so its place is that of the link. */
const placeOfOriginal = (snapshot: Snapshot, { type }: Entry, { path, share }: Original) =>
  placeFor(snapshot, path) ??
  (['command', 'subagent'].includes(type) && share && /^[^/].*\.md$/.test(path)
    ? placeFor(snapshot, share.selector)
    : undefined);

export function whyNotRestoreLesson(snapshot: Snapshot, entry: Entry, original: Original): string | null {
  const { path } = original;
  const place = placeOfOriginal(snapshot, entry, original);
  if (!place && entry.scope === 'personal')
    return `belongs at ${path}, which is in none of this repository's memory stores. Run assay with the settings that it had then.`;
  // An entry that came with the repository must not write to a personal place.
  if (!place?.store || (place.scope === 'personal' && entry.scope === 'team'))
    return `names ${path} as its place, which is not in ${isAbsolute(path) ? 'this repository' : 'the Library'}. Correct the path in its metadata.`;
  if (!place.isShared && !containerAt(snapshot, path)) {
    const [fault] = parseFile(snapshot.layout, path, original, place).faults ?? [];
    if (fault) return `holds a copy of ${path} that ${fault}`;
    if (snapshot.faults.has(path)) return whyPathIsTaken(path);
  }
  return place.store.whyNotRestore(original, lessonsAt(snapshot, path), snapshot);
}

export function restoreLesson(snapshot: Snapshot, entry: Entry, original: Original, actor: Actor): Step[] {
  const { path } = original;
  const store = placeOfOriginal(snapshot, entry, original)?.store as Store;
  const steps = [
    ...store.restore(original, lessonsAt(snapshot, path), snapshot),
    ...replaceEntry(entry, null),
  ];
  const move = { from_status: 'rejected', to_status: 'live', artifact_path: path };
  return entry.scope === 'personal' ? steps : [...steps, chainStep(actor, 'restore', entry.id, move)];
}

/** A rule is known by its words, so new words would part it from its constraints. */
function keepConstraints(snapshot: Snapshot, rule: Lesson, text: string): Step[] {
  const names = rule.words ? namesInConstraints(snapshot, rule) : [];
  if (names.length === 0) return [];
  const key = placeKeyOf({ ...rule, words: wordsHashOf(text, rule.headings) });
  return key === placeKeyOf(rule) ? [] : markSteps(snapshot, 'origins', key, { commit: '', names });
}

export function editLesson(snapshot: Snapshot, lesson: Lesson, text: string, now: number): Step[] {
  const [fault] = (!lesson.part && parseFile(snapshot.layout, lesson.path, utf8(text)).faults) || [];
  if (fault) throw new Refusal(`The new text ${fault}`);
  const scored = isCurated(lesson) ? rescoredLesson(lesson, text, snapshot.config) : text;
  return [...storeOf(lesson).edit(lesson, scored, snapshot, now), ...keepConstraints(snapshot, lesson, text)];
}

/** A Markdown or text document as a lesson, so that it can be rejected and edited like a Library file. */
export const asLesson = memoize((document: Document): Lesson | null =>
  /\.(?:md|markdown|txt)$/i.test(document.path)
    ? { ...parseLesson(document.path, document.file), id: document.id, scope: document.scope }
    : null,
);

import { shortHash } from '../../lib/base/hash.ts';
import { memoize } from '../../lib/base/memo.ts';
import { sameContent, utf8 } from '../../lib/formats/encoding.ts';
import { parseJsonLines } from '../../lib/formats/json-lines.ts';
import { classOfPath, type Document } from '../../model/lessons/document.ts';
import type { Entry, Original } from '../../model/lessons/entry.ts';
import { detailsOf } from '../../model/lessons/entry-details.ts';
import {
  type Lesson,
  type LessonMark,
  parseLesson,
  placeKeyOf,
  textHashOf,
  wholeTextOf,
} from '../../model/lessons/lesson.ts';
import { describeReason, type Reason } from '../../model/lessons/reason.ts';
import { isLessonPath, isPersonalPath, slug, stemOf, withinStore } from '../../model/paths.ts';
import { type Actor, fileStep, type Step } from '../../model/plan/plan.ts';
import { markStep, signatureOf } from '../../snapshot/marks-step.ts';
import { interpret } from '../../snapshot/reading.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import { entriesById } from '../../snapshot/snapshot.ts';
import { lessonsAt } from '../../snapshot/update.ts';
import { chainStep, createEntry, replaceEntry } from '../../stores/agents/entry-files.ts';
import { storeAt, storeOf } from '../../stores/all.ts';
import { retireDependants } from '../constraints/lifecycle.ts';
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
  const mark = { verdict, text_hash: textHashOf(lesson), ...signatureOf(actor), ...(note && { note }) };
  return [markStep(snapshot, 'reviews', placeKeyOf(lesson), mark)];
}

/** Remembers that these rules are not to reject an item. */
export const spareStep = (snapshot: Snapshot, key: string, codes: readonly string[], actor: Actor): Step =>
  markStep(snapshot, 'spared', key, {
    causes: [...new Set([...sparedCodesOf(snapshot, key), ...codes])],
    ...signatureOf(actor),
  });

/** What a person restores is not swept out again for the same cause. */
export function spareOnRestore(snapshot: Snapshot, entry: Entry, actor: Actor): Step[] {
  const code = SWEEP_CODES.find((each) => each === detailsOf(entry).rejection?.reason);
  const key = entry.original ? withinStore(entry.original.path) : entry.id;
  // A low score never sweeps out a restored entry, and a copy was not superseded by rule.
  if (!code || entry.original?.id) return [];
  const restored = entry.original ? parseLesson(entry.original.path, entry.original) : entry;
  const applies =
    code !== 'low_score' &&
    (code !== 'superseded' || useOf(restored, snapshot, actor.now).supersededBy !== '');
  return applies ? [spareStep(snapshot, key, [code], actor)] : [];
}

export const rejectedIdStart = (path: string): string => `lib-${slug(stemOf(path)).slice(0, 80)}`;

function rejectedIdOf(snapshot: Snapshot, lesson: Lesson): string {
  const name = rejectedIdStart(lesson.share ? `${slug(lesson.id)}.md` : lesson.path);
  let id = `${name}-${shortHash(lesson.path + lesson.file.text, 8)}`;
  while (entriesById(snapshot.entries).has(id)) id = `${name}-${shortHash(id, 8)}`;
  return id;
}

export function rejectLesson(snapshot: Snapshot, lesson: Lesson, actor: Actor, reason: Reason): Step[] {
  const { steps = [fileStep(lesson.path, lesson.file, null)], share } =
    storeOf(lesson)?.withdraw(lesson, snapshot) ?? {};
  const original: Original = { path: lesson.path, ...lesson.file, ...(share && { id: lesson.id, share }) };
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
      metadata: { assay: { original } },
    },
    actor.now,
  );
  const rejected = asRejected(entry, actor, reason);
  if (isPersonalPath(lesson.path))
    return [fileStep(`${snapshot.personalFolder}/rejected/${entry.id}.json`, null, rejected.file), ...steps];
  const move = {
    from_status: 'live',
    to_status: 'rejected',
    reason: describeReason(reason),
    artifact_path: lesson.path,
  };
  return [
    ...replaceEntry(null, rejected),
    ...steps,
    ...retireDependants(snapshot, lesson),
    chainStep(actor, 'reject', entry.id, move),
  ];
}

const isBackAlready = (snapshot: Snapshot, original: Original): boolean =>
  sameContent(lessonsAt(snapshot, original.path)[0]?.file ?? null, original);

function whyNotRestoreToStore(snapshot: Snapshot, entry: Entry, { path, share }: Original): string | null {
  // Only the user's own state may name a place outside the repository.
  if (isPersonalPath(path) !== isPersonalPath(entry.path))
    return `names ${path} as its place, which is not in this repository. Correct the path in its metadata.`;
  if (
    !share ||
    share.records.some(({ text }) => !path.endsWith('.md') && parseJsonLines(text).records.length !== 1)
  )
    return 'has lost the record that it was. Mend its metadata, or restore the file from git.';
  const rival = lessonsAt(snapshot, path).find(
    (lesson) => !lesson.share || lesson.share.selector === share.selector,
  );
  return rival ? `belongs where ${rival.id} now stands. Reject that one first.` : null;
}

export function whyNotRestoreLesson(snapshot: Snapshot, entry: Entry, original: Original): string | null {
  if (storeAt(original.path)) return whyNotRestoreToStore(snapshot, entry, original);
  if (
    !isLessonPath(original.path) &&
    (!classOfPath(original.path) || /(?:^|[/\\])\.\./.test(original.path))
  ) {
    return `names ${original.path} as its place, which is not in the Library. Correct the path in its metadata.`;
  }
  const [fault] = interpret(original.path, original).faults ?? [];
  if (fault) return `holds a copy of ${original.path} that ${fault}`;
  if (isTaken(snapshot, original.path) && !isBackAlready(snapshot, original)) {
    return `belongs at ${original.path}, where another file now stands. Reject or move that one first.`;
  }
  return null;
}

export function restoreLesson(snapshot: Snapshot, entry: Entry, original: Original, actor: Actor): Step[] {
  const { path, text, encoding } = original;
  const back =
    storeAt(path)?.restore(original, snapshot) ??
    (isBackAlready(snapshot, original) ? [] : [fileStep(path, null, { text, encoding })]);
  const steps = [...back, ...replaceEntry(entry, null)];
  return isPersonalPath(path)
    ? steps
    : [
        ...steps,
        chainStep(actor, 'restore', entry.id, {
          from_status: 'rejected',
          to_status: 'live',
          artifact_path: path,
        }),
      ];
}

export const editLesson = (lesson: Lesson, text: string): Step[] => [
  fileStep(lesson.path, lesson.file, utf8(text)),
];

/** Other knowledge that is one Markdown file can be rejected and edited just as a Library file is. */
export const asLesson = memoize((document: Document): Lesson | null =>
  /\.(?:md|markdown|txt)$/i.test(document.path) ? parseLesson(document.path, document.file) : null,
);

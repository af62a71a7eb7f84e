import { retireDependants } from '../constraints/lifecycle.ts';
import { SWEEP_CODES, sparedCodesOf } from '../curation/forgetting.ts';
import { useOf } from '../curation/use.ts';
import { sameContent, utf8 } from '../model/content.ts';
import { classOfPath, type Document } from '../model/document.ts';
import type { Entry, Original } from '../model/entry.ts';
import { detailsOf } from '../model/entry-details.ts';
import { shortHash } from '../model/hash.ts';
import { type Lesson, type LessonMark, parseLesson, textHashOf } from '../model/lesson.ts';
import { memoize } from '../model/memo.ts';
import { isLessonPath, slug, stemOf, withinStore } from '../model/paths.ts';
import { type Actor, fileStep, type Step } from '../model/plan.ts';
import { interpret } from '../model/reading.ts';
import { describeReason, type Reason } from '../model/reason.ts';
import { markKeyOf, type Snapshot } from '../model/snapshot.ts';
import { leadingHeading } from '../model/title.ts';
import { chainStep, createEntry, replaceEntry } from './entry-writing.ts';
import { markStep, signatureOf } from './marking.ts';
import { asRejected } from './pool.ts';

const byPath = memoize(
  (lessons: readonly Lesson[]) => new Map(lessons.map((lesson) => [lesson.path, lesson])),
);
const idsOf = memoize((entries: readonly Entry[]) => new Set(entries.map(({ id }) => id)));

export const isTaken = (snapshot: Snapshot, path: string): boolean =>
  byPath(snapshot.lessons).has(path) || snapshot.faults.has(path);

export function markLesson(
  snapshot: Snapshot,
  lesson: Lesson,
  actor: Actor,
  verdict: LessonMark['verdict'],
  note?: string,
): Step[] {
  const mark = { verdict, text_hash: textHashOf(lesson), ...signatureOf(actor), ...(note && { note }) };
  return [markStep(snapshot, 'reviews', markKeyOf(lesson), mark)];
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
  const restored = entry.original ? parseLesson(entry.original.path, entry.original) : entry;
  const applies =
    code &&
    code !== 'low_score' &&
    (code !== 'superseded' || useOf(restored, snapshot, actor.now).supersededBy !== '');
  return applies ? [spareStep(snapshot, key, [code], actor)] : [];
}

export const rejectedIdStart = (path: string): string => `lib-${slug(stemOf(path)).slice(0, 80)}`;

function rejectedIdOf(snapshot: Snapshot, lesson: Lesson): string {
  const name = rejectedIdStart(lesson.path);
  let id = `${name}-${shortHash(lesson.path + lesson.file.text, 8)}`;
  while (idsOf(snapshot.entries).has(id)) id = `${name}-${shortHash(id, 8)}`;
  return id;
}

export function rejectLesson(snapshot: Snapshot, lesson: Lesson, actor: Actor, reason: Reason): Step[] {
  const original: Original = { path: lesson.path, ...lesson.file };
  const heading = leadingHeading(lesson.body) === lesson.title ? '' : `# ${lesson.title}`;
  const entry = createEntry(
    {
      id: rejectedIdOf(snapshot, lesson),
      type: lesson.type,
      content: [heading, lesson.description, lesson.body].filter(Boolean).join('\n\n'),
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
  const move = {
    from_status: 'live',
    to_status: 'rejected',
    reason: describeReason(reason),
    artifact_path: lesson.path,
  };
  return [
    ...replaceEntry(null, asRejected(entry, actor, reason)),
    fileStep(lesson.path, lesson.file, null),
    ...retireDependants(snapshot, lesson),
    chainStep(actor, 'reject', entry.id, move),
  ];
}

const isBackAlready = (snapshot: Snapshot, original: Original): boolean =>
  sameContent(byPath(snapshot.lessons).get(original.path)?.file ?? null, original);

export function whyNotRestoreLesson(snapshot: Snapshot, original: Original): string | null {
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
  const { path, ...file } = original;
  return [
    ...(isBackAlready(snapshot, original) ? [] : [fileStep(path, null, file)]),
    ...replaceEntry(entry, null),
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

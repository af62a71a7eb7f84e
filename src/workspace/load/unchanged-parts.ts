// A decision on one rule makes its whole file be read again. The other rules keep what was worked out from their text.

import { isDeepStrictEqual } from 'node:util';
import { MemoryMemos } from '../../lib/base/memo.ts';
import type { Lesson } from '../../model/lessons/lesson.ts';

const isUnchanged = (a: Lesson, b: Lesson): boolean =>
  a.file.text === b.file.text &&
  isDeepStrictEqual([a.headings, a.context, a.loading], [b.headings, b.context, b.loading]);

/** Gives the parts that were just read, and that the index does not hold, the caches of their former selves. */
export function carryOverCaches(fresh: readonly Lesson[], former: readonly Lesson[]): void {
  const byId = new Map(former.map((lesson) => [lesson.id, lesson]));
  for (const lesson of fresh) {
    if (!lesson.words || lesson.memos) continue;
    const earlier = byId.get(lesson.id);
    const isSame = earlier && isUnchanged(earlier, lesson);
    lesson.memos = (isSame && earlier.memos) || new MemoryMemos();
    // The checks against the code are cached by this object.
    if (isSame) lesson.file = earlier.file;
  }
}

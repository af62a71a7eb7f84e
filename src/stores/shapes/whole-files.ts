// For stores in which each lesson is a file.

import { Unreadable } from '../../lib/base/errors.ts';
import { sameContent, withText } from '../../lib/formats/encoding.ts';
import { parseMarkdownFile } from '../../lib/markdown/front-matter.ts';
import { lessonOf } from '../../model/lessons/lesson.ts';
import { fileStep } from '../../model/plan/plan.ts';
import type { Store, StoreMoves, StoreShape } from '../store.ts';

export const whyPathIsTaken = (path: string): string =>
  `belongs at ${path}, where another file now stands. Reject or move that one first.`;

export const fileMoves: StoreMoves & Pick<Store, 'edit'> = {
  withdraw: ({ path, file }) => ({ steps: [fileStep(path, file, null)] }),
  whyNotRestore: (original, [existing]) =>
    existing && !sameContent(existing.file, original) ? whyPathIsTaken(original.path) : null,
  // An existing file is the same one, which git or an agent has brought back.
  restore: ({ path, text, encoding, bytes }, [existing]) =>
    existing ? [] : [fileStep(path, null, { text, encoding, bytes })],
  edit: ({ path, file }, text) => [fileStep(path, file, withText(file, text))],
};

export function assertText(text: string): void {
  if (text.includes('\0\0')) throw new Unreadable('is binary, not text. Restore it from git, or delete it.');
}

export const wholeFiles: StoreShape = {
  read(source, name) {
    const { text } = source.file;
    assertText(text);
    // Tools leave empty files to be filled later.
    return { lessons: text.trim() === '' ? [] : [lessonOf(source, parseMarkdownFile(text), { id: name })] };
  },
  ...fileMoves,
};

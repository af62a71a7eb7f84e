// The Library of AgentOps `ao`: one file for each lesson, under `.agents/`.

import { keepingInvalidBytes, utf8 } from '../../lib/formats/encoding.ts';
import { fileStep } from '../../model/plan/plan.ts';
import { fileMoves } from '../shapes/whole-files.ts';
import type { Store } from '../store.ts';
import { AGENTS_STORE, LESSON_FILE, LIBRARY_FOLDERS, parseLesson, withFields } from './lesson-files.ts';

export const agentsStore: Store = {
  name: AGENTS_STORE,
  isCurated: true,
  placesOn: () =>
    LIBRARY_FOLDERS.map((folder) => ({ scope: 'team', folder, files: LESSON_FILE, isTree: true })),
  read: ({ path, file }) => ({ lessons: [parseLesson(path, file)] }),
  ...fileMoves,
  // `ao` reads only UTF-8 without a byte order mark.
  edit: ({ path, file }, text) => [fileStep(path, file, keepingInvalidBytes(file, utf8(text)))],
  recordUse: (lesson, fields) => [fileStep(lesson.path, lesson.file, utf8(withFields(lesson, fields)))],
};

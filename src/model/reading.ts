import { type Config, parseConfig } from './config.ts';
import { type Constraint, type Finding, parseConstraintIndex, parseFinding } from './constraint.ts';
import type { Content } from './content.ts';
import { classOfPath, type Document, parseDocuments } from './document.ts';
import { type Entry, parseEntry } from './entry.ts';
import { Unreadable } from './errors.ts';
import { type Lesson, parseLesson } from './lesson.ts';
import { parseMarks } from './marks.ts';
import { CONFIG, CONSTRAINT_INDEX, isFindingPath, isLessonPath, parseEntryPath, REVIEWS } from './paths.ts';

/** What one file contributes to a snapshot. A file that is gone contributes nothing. */
export interface Reading {
  entry?: Entry;
  lesson?: Lesson;
  finding?: Finding;
  documents?: Document[];
  constraints?: Constraint[];
  reviews?: Record<string, unknown>;
  config?: Config;
  faults?: string[];
}

type Reader = (path: string, file: Content) => Reading;

function readerFor(path: string): Reader | null {
  if (parseEntryPath(path)) return (_, file) => ({ entry: parseEntry(path, file) });
  if (isLessonPath(path)) return (_, file) => ({ lesson: parseLesson(path, file) });
  if (isFindingPath(path))
    return (_, file) => ({ finding: parseFinding(path, file), ...parseDocuments(path, file) });
  if (path === CONSTRAINT_INDEX) return (_, file) => parseConstraintIndex(file.text);
  if (path === REVIEWS) return (_, file) => ({ reviews: parseMarks(file.text).marks });
  if (path === CONFIG) return (_, file) => ({ config: parseConfig(file.text) });
  return classOfPath(path) ? parseDocuments : null;
}

export const isSnapshotPath = (path: string): boolean => readerFor(path) !== null;

export function interpret(path: string, file: Content | null): Reading {
  try {
    return (file && readerFor(path)?.(path, file)) ?? {};
  } catch (error) {
    if (error instanceof Unreadable) return { faults: [error.message] };
    throw error;
  }
}

import { Unreadable } from '../lib/base/errors.ts';
import type { Content } from '../lib/formats/encoding.ts';
import { describeBadLines } from '../lib/formats/json-lines.ts';
import { type Config, parseConfig } from '../model/config.ts';
import { type Constraint, parseConstraintIndex } from '../model/constraints/constraint.ts';
import type { Finding, Output, RegistryRow } from '../model/constraints/finding.ts';
import { parseFinding, parseRegistry } from '../model/constraints/finding.ts';
import type { Bead } from '../model/flywheel/beads.ts';
import { parseBeads } from '../model/flywheel/beads.ts';
import type { Cycle } from '../model/flywheel/cycles.ts';
import { parseCycles, parseLoopState } from '../model/flywheel/cycles.ts';
import type { WorkItem } from '../model/flywheel/work-queue.ts';
import { parseWorkQueue } from '../model/flywheel/work-queue.ts';
import { type Citations, parseCitations } from '../model/lessons/citations.ts';
import { classOfPath, type Document, parseDocuments, workDocument } from '../model/lessons/document.ts';
import { type Entry, parseEntry } from '../model/lessons/entry.ts';
import { type Lesson, parseLesson } from '../model/lessons/lesson.ts';
import { parseMarks } from '../model/lessons/marks.ts';
import {
  BEADS,
  CITATIONS,
  CONFIG,
  CONSTRAINT_INDEX,
  CYCLE_HISTORY,
  isEntryPath,
  isFindingPath,
  isLessonPath,
  isMarksPath,
  isOutboxPath,
  isOutputPath,
  LOOP_STATE,
  REGISTRY,
  WORK_QUEUE,
} from '../model/paths.ts';
import { storeAt } from '../stores/all.ts';
import type { Unsent } from '../stores/learn/outbox.ts';
import { parseOutbox } from '../stores/learn/outbox.ts';

/** What one file contributes to a snapshot. A file that is gone contributes nothing. */
export interface Reading {
  entry?: Entry;
  lesson?: Lesson;
  /** From another memory store, where a file can hold many. */
  lessons?: Lesson[];
  index?: Output;
  outbox?: Unsent[];
  queue?: WorkItem[];
  beads?: Bead[];
  cycles?: Cycle[];
  loopState?: Content;
  finding?: Finding;
  registry?: RegistryRow[];
  output?: Output;
  documents?: Document[];
  constraints?: Constraint[];
  marks?: Record<string, unknown>;
  citations?: Citations;
  config?: Config;
  faults?: string[];
}

type Reader = (path: string, file: Content) => Reading;

const readEntry: Reader = (path, file) => ({ entry: parseEntry(path, file) });
const readLesson: Reader = (path, file) => ({ lesson: parseLesson(path, file) });

function readerFor(path: string): Reader | null {
  if (isEntryPath(path)) return readEntry;
  if (isLessonPath(path)) return readLesson;
  if (isOutboxPath(path)) return (_, file) => parseOutbox(file.text);
  if (isFindingPath(path))
    return (_, file) => ({ finding: parseFinding(path, file), ...parseDocuments(path, file) });
  if (isOutputPath(path)) return (_, file) => ({ output: { path, file }, ...parseDocuments(path, file) });
  if (path === REGISTRY) return (_, file) => parseRegistry(file.text);
  if (path === CONSTRAINT_INDEX) return (_, file) => parseConstraintIndex(file.text);
  if (isMarksPath(path)) return (_, file) => ({ marks: parseMarks(file.text).marks });
  if (path === CITATIONS) {
    return (_, file) => {
      const { citations, badLines } = parseCitations(file.text);
      return { citations, faults: describeBadLines(badLines) };
    };
  }
  if (path === WORK_QUEUE) {
    return (_, file) => {
      const { items, faults } = parseWorkQueue(file.text);
      return {
        queue: items,
        documents: items.filter(({ assay_step }) => !assay_step).map((item) => workDocument(item, file)),
        faults,
      };
    };
  }
  if (path === BEADS) return (_, file) => parseBeads(file.text);
  if (path === CYCLE_HISTORY) return (_, file) => parseCycles(file.text);
  if (path === LOOP_STATE) return (_, file) => ({ loopState: parseLoopState(file) });
  if (path === CONFIG) return (_, file) => ({ config: parseConfig(file.text) });
  return storeAt(path)?.read ?? (classOfPath(path) ? parseDocuments : null);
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

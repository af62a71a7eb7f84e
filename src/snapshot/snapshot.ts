import type { Content } from '../lib/formats/encoding.ts';
import { type Config, DEFAULT_CONFIG } from '../model/config.ts';
import type { Constraint } from '../model/constraints/constraint.ts';
import type { Finding, FindingOutput, RegistryRow } from '../model/constraints/finding.ts';
import type { Stop } from '../model/constraints/stops.ts';
import type { Conversations } from '../model/conversations/digest.ts';
import type { Bead } from '../model/flywheel/beads.ts';
import type { Cycle } from '../model/flywheel/cycles.ts';
import type { WorkItem } from '../model/flywheel/work-queue.ts';
import type { Codebase } from '../model/grounding/codebase.ts';
import type { Batch } from '../model/lessons/batch.ts';
import { type Citations, NO_CITATIONS } from '../model/lessons/citations.ts';
import type { Document } from '../model/lessons/document.ts';
import type { Entry } from '../model/lessons/entry.ts';
import type { Lesson } from '../model/lessons/lesson.ts';
import type { Mark } from '../model/lessons/mark.ts';
import type { Proposal } from '../model/lessons/proposal.ts';
import { MARK_KINDS, type MarkKind } from '../model/paths.ts';
import type { Unsent } from '../stores/learn/outbox.ts';
import type { ContainerFile } from '../stores/store.ts';
import type { Layout } from './layout.ts';

export type Knowledge = Entry | Lesson;
export type Item = Knowledge | Constraint;

export const isKnowledge = (thing: { kind: string } | undefined): thing is Knowledge =>
  thing?.kind === 'entry' || thing?.kind === 'lesson';

export type Marks = Readonly<Record<string, unknown>>;

export const perMarkKind = <T>(of: (kind: MarkKind) => T) =>
  Object.fromEntries(MARK_KINDS.map((kind) => [kind, of(kind)])) as Record<MarkKind, T>;

/** Everything read from a repository at one moment. What did not change keeps its identity and its order. */
export interface Snapshot {
  /** One for each id. */
  entries: readonly Entry[];
  /** The losing copies of entries whose id is in more than one folder. */
  shadowed: readonly Entry[];
  /** The files that hold several rejected rules. Their entries are among `entries`, unless taken out again. */
  batches: readonly Batch[];
  lessons: readonly Lesson[];
  proposals: readonly Proposal[];
  constraints: readonly Constraint[];
  stops: readonly Stop[];
  findings: readonly Finding[];
  registry: readonly RegistryRow[];
  outputs: readonly FindingOutput[];
  containers: readonly ContainerFile[];
  outbox: readonly Unsent[];
  queue: readonly WorkItem[];
  beads: readonly Bead[];
  cycles: readonly Cycle[];
  loopState: Content | null;
  layout: Layout;
  /** The code and its history, once they have been read. */
  codebase: Codebase | null;
  /** The user's own, once they have been read. Nothing that serves an agent reads them. */
  conversations: Conversations | null;
  /** All other knowledge, which is searched and served but not decided on. */
  documents: readonly Document[];
  /** `markFiles` has every mark that was read, and `marks` those in effect, by key. */
  markFiles: Record<MarkKind, readonly Mark[]>;
  marks: Record<MarkKind, Marks>;
  /** By the path of each log, and all together. */
  citationLogs: Readonly<Record<string, Citations>>;
  citations: Citations;
  config: Config;
  /** Why files could not be read, by path. */
  faults: ReadonlyMap<string, readonly string[]>;
  /** Problems of files that could still be read, by path. */
  warnings: ReadonlyMap<string, readonly string[]>;
}

export const itemsOf = (snapshot: Snapshot): Item[] => [
  ...snapshot.entries,
  ...snapshot.lessons,
  ...snapshot.constraints,
];

/** Anything that can be served to an agent. */
export type Source = Knowledge | Document;

export const sourcesOf = ({ entries, lessons, documents }: Snapshot): Source[] => [
  ...lessons,
  ...documents,
  ...entries,
];

export const emptySnapshot = (layout: Layout): Snapshot => ({
  entries: [],
  shadowed: [],
  batches: [],
  lessons: [],
  proposals: [],
  constraints: [],
  stops: [],
  findings: [],
  registry: [],
  outputs: [],
  containers: [],
  outbox: [],
  queue: [],
  beads: [],
  cycles: [],
  loopState: null,
  layout,
  codebase: null,
  conversations: null,
  documents: [],
  markFiles: perMarkKind(() => []),
  marks: perMarkKind(() => ({})),
  citationLogs: {},
  citations: NO_CITATIONS,
  config: DEFAULT_CONFIG,
  faults: new Map(),
  warnings: new Map(),
});

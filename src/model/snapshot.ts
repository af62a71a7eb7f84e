import type { Bead } from './beads.ts';
import { type Citations, NO_CITATIONS } from './citations.ts';
import { type Config, DEFAULT_CONFIG } from './config.ts';
import type { Constraint } from './constraint.ts';
import type { Content } from './content.ts';
import type { Cycle } from './cycles.ts';
import type { Document } from './document.ts';
import type { Entry } from './entry.ts';
import type { Finding, Output, RegistryRow } from './finding.ts';
import { type Lesson, OWN_STORE } from './lesson.ts';
import { listIndex } from './list-view.ts';
import { memoize } from './memo.ts';
import type { Unsent } from './outbox.ts';
import { isPersonalPath, MARK_FILES, type MarkFile } from './paths.ts';
import type { WorkItem } from './work-queue.ts';

/** What is judged by its text. */
export type Knowledge = Entry | Lesson;
export type Item = Knowledge | Constraint;

export const isKnowledge = (thing: { kind: string } | undefined): thing is Knowledge =>
  thing?.kind === 'entry' || thing?.kind === 'lesson';

export type Marks = Readonly<Record<string, unknown>>;

export const perMarkFile = (marksIn: (file: MarkFile, path: string) => Marks) =>
  Object.fromEntries(
    Object.entries(MARK_FILES).map(([file, path]) => [file, marksIn(file as MarkFile, path)]),
  ) as Snapshot['marks'];

/** Everything read from a repository at one moment. What did not change keeps its identity and its order. */
export interface Snapshot {
  /** One for each id. */
  entries: readonly Entry[];
  /** The other copies of ids that stand in more than one folder. */
  shadowed: readonly Entry[];
  lessons: readonly Lesson[];
  constraints: readonly Constraint[];
  findings: readonly Finding[];
  registry: readonly RegistryRow[];
  outputs: readonly Output[];
  /** The files in which memory stores list their lessons. */
  indexes: readonly Output[];
  outbox: readonly Unsent[];
  queue: readonly WorkItem[];
  beads: readonly Bead[];
  cycles: readonly Cycle[];
  loopState: Content | null;
  stateFolder: string;
  /** Where what concerns personal items is kept. Worktrees share it, as they share those items. */
  personalFolder: string;
  /** All other knowledge, which is searched and served but not decided on. */
  documents: readonly Document[];
  marks: Record<MarkFile, Marks>;
  citations: Citations;
  config: Config;
  /** Why files could not be read, by path. */
  faults: ReadonlyMap<string, readonly string[]>;
}

export const EMPTY_SNAPSHOT: Snapshot = {
  entries: [],
  shadowed: [],
  lessons: [],
  constraints: [],
  findings: [],
  registry: [],
  outputs: [],
  indexes: [],
  outbox: [],
  queue: [],
  beads: [],
  cycles: [],
  loopState: null,
  stateFolder: '',
  personalFolder: '',
  documents: [],
  marks: perMarkFile(() => ({})),
  citations: NO_CITATIONS,
  config: DEFAULT_CONFIG,
  faults: new Map(),
};

export const entriesById = listIndex<Entry>(({ id }) => id);
export const lessonsById = listIndex<Lesson>(({ id }) => id);

export const itemsOf = (snapshot: Snapshot): Item[] => [
  ...snapshot.entries,
  ...snapshot.lessons,
  ...snapshot.constraints,
];

/** Without the other stores, and what was rejected from personal ones: curation writes into the repository. */
export const ownPartOf = memoize(
  (snapshot: Snapshot): Snapshot => ({
    ...snapshot,
    lessons: snapshot.lessons.filter(({ store }) => store === OWN_STORE),
    entries: snapshot.entries.filter(({ path }) => !isPersonalPath(path)),
  }),
);

export const knowledgeNamed = ({ entries, lessons }: Snapshot, id: string): Knowledge | undefined =>
  entriesById(entries).get(id) ?? lessonsById(lessons).get(id);

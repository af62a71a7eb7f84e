// The files that assay reads besides the stores' lessons.

import { posix } from 'node:path';
import { LIMITS } from '../lib/base/limits.ts';
import { escapeRegex } from '../lib/base/literal.ts';
import type { Content } from '../lib/formats/encoding.ts';
import { describeBadLines } from '../lib/formats/json-lines.ts';
import { conflictSides, UNFINISHED_MERGE } from '../lib/merge/conflict-markers.ts';
import { parseConfig } from '../model/config-file.ts';
import { parseConstraintIndex } from '../model/constraints/constraint.ts';
import { parseFinding, parseRegistry } from '../model/constraints/finding.ts';
import { parseStops } from '../model/constraints/stops.ts';
import { parseBeads } from '../model/flywheel/beads.ts';
import { parseCycles, parseLoopState } from '../model/flywheel/cycles.ts';
import { parseWorkQueue } from '../model/flywheel/work-queue.ts';
import { parseBatch } from '../model/lessons/batch.ts';
import { parseCitations } from '../model/lessons/citations.ts';
import { DOCUMENT_FILE, DOCUMENT_FOLDERS, parseDocuments, workDocument } from '../model/lessons/document.ts';
import { parseEntry } from '../model/lessons/entry.ts';
import { hashOfMark, type Mark, parseMarksFile } from '../model/lessons/mark.ts';
import { parseMarks } from '../model/lessons/mark-lists.ts';
import { parseProposal } from '../model/lessons/proposal.ts';
import {
  ADVICE_FOLDERS,
  BEADS,
  BELIEF_BOOK,
  CITATIONS,
  CONFIG,
  CONSTRAINT_INDEX,
  CONSTRAINTS,
  CYCLE_HISTORY,
  FINDINGS,
  LOOP_STATE,
  MARK_KINDS,
  MARKS,
  type MarkKind,
  outboxPath,
  ownCitationsPath,
  PERSONAL_KEY,
  POOL,
  POOL_FOLDERS,
  type PoolFolder,
  PROPOSALS,
  personalMarksPath,
  personalProposalsPath,
  REGISTRY,
  stopsPath,
  v1MarksPath,
  WORK_QUEUE,
} from '../model/paths.ts';
import type { Scope } from '../model/vocabulary.ts';
import { agentsStore } from '../stores/agents/store.ts';
import { parseOutbox } from '../stores/learn/outbox.ts';
import type { Place, Store } from '../stores/store.ts';
import type { ParsedFile } from './parsed-file.ts';

/** The parts of a snapshot that load separately. `rejected` is the part of the pool that affects serving. */
export const ALL_AREAS = [
  'pool',
  'rejected',
  'library',
  'constraints',
  'knowledge',
  'work',
  'citations',
  'settings',
] as const;
export type Area = (typeof ALL_AREAS)[number];

export const TEXT_AREAS = ALL_AREAS.filter((area) => area !== 'citations' && area !== 'work');

export interface KnownPlace extends Place {
  areas: readonly Area[];
  /** The store that rejects, restores and edits its files, if they can be. */
  store?: Store;
  /** Overrides the size limit, in bytes. */
  limit?: number;
  /** Its files are parsed even if they contain conflict markers. */
  readsPastMarkers?: boolean;
  read(path: string, file: Content): ParsedFile;
}

export const limitOf = (place: KnownPlace | undefined): number =>
  place?.limit ?? (place?.isShared ? LIMITS.sharedFileBytes : LIMITS.fileBytes);

type Reader = KnownPlace['read'];

function inFolder(areas: Area[], folder: string, files: RegExp, read: Reader): KnownPlace {
  return { scope: 'team', areas, folder, files, read };
}

const oneFile = (areas: Area[], path: string, read: (file: Content) => ParsedFile): KnownPlace =>
  inFolder(areas, posix.dirname(path), new RegExp(`^${escapeRegex(posix.basename(path))}$`), (_, file) =>
    read(file),
  );

const personal = (place: KnownPlace): KnownPlace => ({ ...place, scope: 'personal' });
const shared = (place: KnownPlace): KnownPlace => ({ ...place, isShared: true });
const withRejectedLimit = (place: KnownPlace): KnownPlace =>
  place.areas.includes('rejected') ? { ...place, limit: LIMITS.rejectedBytes } : place;
/** Lets a place's Markdown documents be reviewed like Library files. */
const reviewed = (place: KnownPlace): KnownPlace => ({ ...place, store: agentsStore });

const [JSON_FILE, MARKDOWN_FILE] = [/^[^.].*\.json$/, /^[^.].*\.md$/];

/** Keeps the marks of this scope: the repository's files must not mark a personal item. */
const marksInScope = (scope: Scope, marks: Mark[]): ParsedFile => ({
  marks: marks.filter(({ key }) => key.startsWith(PERSONAL_KEY) === (scope === 'personal')),
});

function markList(kind: MarkKind, path: string, scope: Scope): KnownPlace {
  const marksIn = (text: string) =>
    Object.entries(parseMarks(text).marks).map(([key, value]) => ({
      path,
      kind,
      key,
      value,
      id: hashOfMark(value),
    }));
  return shared(oneFile(['settings'], path, ({ text }) => marksInScope(scope, marksIn(text))));
}

const readOutput: Reader = (path, file) => ({ output: { path, file }, ...parseDocuments(path, file) });

const readFinding: Reader = (path, file) => ({
  finding: parseFinding(path, file),
  ...parseDocuments(path, file),
});

const entriesIn = (pool: string, name: PoolFolder, scope: Scope) =>
  inFolder(name === 'rejected' ? ['pool', name] : ['pool'], `${pool}/${name}`, JSON_FILE, (path, file) => ({
    entry: parseEntry(path, file, scope),
  }));

const proposalsIn = (folder: string, scope: Scope) =>
  inFolder(['pool'], folder, JSON_FILE, (path, file) => ({ proposal: parseProposal(path, file, scope) }));

function readConfig({ text }: Content): ParsedFile {
  const parsed = parseConfig(text);
  return conflictSides(text) ? { ...parsed, faults: [UNFINISHED_MERGE] } : parsed;
}

function readCitations({ text }: Content): ParsedFile {
  const { citations, badLines } = parseCitations(text);
  return { citations, faults: describeBadLines(badLines) };
}

function readQueue(file: Content): ParsedFile {
  const { items, faults } = parseWorkQueue(file.text);
  const documents = items.filter(({ assay_step }) => !assay_step).map((item) => workDocument(item, file));
  return { queue: items, documents, faults };
}

function teamPlaces(): KnownPlace[] {
  const adviceFolders = Object.values(ADVICE_FOLDERS);
  return [
    ...POOL_FOLDERS.map((name) => entriesIn(POOL, name, 'team')),
    proposalsIn(PROPOSALS, 'team'),
    inFolder(['pool', 'rejected'], `${POOL}/rejected`, /^[^.].*\.jsonl$/, (path, file) => ({
      batch: parseBatch(path, file),
    })),
    { ...oneFile(['settings'], CONFIG, readConfig), readsPastMarkers: true },
    inFolder(['settings'], MARKS, JSON_FILE, (path, file) =>
      marksInScope('team', parseMarksFile(path, file)),
    ),
    ...MARK_KINDS.map((kind) => markList(kind, v1MarksPath(kind), 'team')),
    oneFile(['constraints'], CONSTRAINT_INDEX, ({ text }) => parseConstraintIndex(text)),
    oneFile(['constraints'], REGISTRY, ({ text }) => parseRegistry(text)),
    inFolder(['constraints'], CONSTRAINTS, /^[^.].*\.sh$/, readOutput),
    reviewed(inFolder(['constraints'], FINDINGS, MARKDOWN_FILE, readFinding)),
    ...adviceFolders.map((folder) => reviewed(inFolder(['constraints'], folder, MARKDOWN_FILE, readOutput))),
    ...DOCUMENT_FOLDERS.map((folder) => {
      const area = adviceFolders.includes(folder) ? 'constraints' : 'knowledge';
      return reviewed({ ...inFolder([area], folder, DOCUMENT_FILE, parseDocuments), isTree: true });
    }),
    reviewed(oneFile(['knowledge'], BELIEF_BOOK, (file) => parseDocuments(BELIEF_BOOK, file))),
    shared(oneFile(['knowledge', 'work'], WORK_QUEUE, readQueue)),
    shared(oneFile(['work'], BEADS, ({ text }) => parseBeads(text))),
    shared(oneFile(['work'], CYCLE_HISTORY, ({ text }) => parseCycles(text))),
    oneFile(['work'], LOOP_STATE, (file) => ({ loopState: parseLoopState(file) })),
    shared(oneFile(['citations'], CITATIONS, readCitations)),
  ];
}

/** If two places match a file, the first wins. */
export function ownPlaces(stateFolder: string, personalFolder: string): KnownPlace[] {
  const personalPlaces = [
    entriesIn(personalFolder, 'pending', 'personal'),
    entriesIn(personalFolder, 'rejected', 'personal'),
    proposalsIn(personalProposalsPath(personalFolder), 'personal'),
    ...MARK_KINDS.map((kind) => markList(kind, personalMarksPath(personalFolder, kind), 'personal')),
    shared(oneFile(['citations'], ownCitationsPath(stateFolder), readCitations)),
    shared(oneFile(['constraints'], stopsPath(stateFolder), ({ text }) => ({ stops: parseStops(text) }))),
    shared(oneFile(['library'], outboxPath(stateFolder), ({ text }) => parseOutbox(text))),
  ];
  return [...teamPlaces(), ...personalPlaces.map(personal)].map(withRejectedLimit);
}

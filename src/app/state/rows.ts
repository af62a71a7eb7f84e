import type { Host } from '../../hosts/host.ts';
import type { Problem } from '../../lib/base/errors.ts';
import type { Proof } from '../../model/grounding/codebase.ts';
import type { Document } from '../../model/lessons/document.ts';
import type { Lesson } from '../../model/lessons/lesson.ts';
import type { Proposal } from '../../model/lessons/proposal.ts';
import type { FormerRule } from '../../operations/grounding/former-rules.ts';
import type { Slimming } from '../../operations/outline/slimming.ts';
import type { SuggestedDraft } from '../../rules/constraints/suggested-drafts.ts';
import type { Suggestion } from '../../rules/conversations/suggestions.ts';
import type { Fact } from '../../rules/details/fact.ts';
import type { Figure } from '../../rules/flywheel/figures.ts';
import type { OutlineSection } from '../../rules/outline/sections.ts';
import type { Conflict } from '../../rules/relations/analysis.ts';
import type { OverlapGroup } from '../../rules/relations/overlap-groups.ts';
import type { RepeatedFile } from '../../rules/review/repeated-files.ts';
import type { Decision } from '../../rules/upkeep/undo.ts';
import type { Item, Knowledge } from '../../snapshot/snapshot.ts';

/** A row that shows a text and is not a stored item. */
interface TextRow {
  id: string;
  title: string;
  /** At the row's right edge. */
  aside: string;
  body: string;
  facts?: Fact[];
  /** The items that it represents, listed under its body. */
  items?: readonly Item[];
  /** The title of its detail pane, where that differs from its own. */
  heading?: string;
  /** Preserve the body's whitespace. */
  isExact?: boolean;
}

export interface InfoRow extends TextRow {
  kind: 'remark';
}

/** A file or a heading of the Library, folded into one row. */
export interface FoldedSection extends TextRow {
  kind: 'section';
  file: string;
  /** Null for the whole file. */
  section: string | null;
  items: Lesson[];
}

/** An instruction file, or one of its sections. */
export interface OutlineRow extends TextRow {
  kind: 'outline';
  section: OutlineSection;
  depth: number;
}

/** Texts that contradict each other or share a subject, to be read side by side. */
export interface Comparison {
  kind: 'comparison';
  id: string;
  /** Why they are shown together. */
  title: string;
  items: [Knowledge, Knowledge, ...Knowledge[]];
  /** One of the two is set. */
  conflict?: Conflict;
  group?: OverlapGroup;
}

/** A section that could load later. */
export interface SuggestedMove {
  kind: 'move';
  id: string;
  title: string;
  host: Host;
  move: Slimming['moves'][number];
  destination: string;
}

/** A client in use that gets none of the rules. */
export interface UnreachedHost {
  kind: 'reach';
  id: string;
  title: string;
  host: string;
  body: string;
}

/** Where the editor opens. */
interface Place {
  path: string;
  line: number;
}

/** A fault of an instruction file as a whole. */
export interface FileFault {
  kind: 'fault';
  id: string;
  title: string;
  body: string;
  /** The rule that carries the alert. */
  rule: Lesson;
  proof: Proof;
  place: Place;
  /** The client that cuts the file off, if that is the fault. */
  host?: Host;
}

/** An instruction file that repeats much of another. */
export interface FileOfRepeats {
  kind: 'repeats';
  id: string;
  title: string;
  body: string;
  repeated: RepeatedFile;
}

/** A commit that got past an active check. */
export interface BrokenCheck {
  kind: 'breach';
  id: string;
  title: string;
  body: string;
  place: Place;
}

/** The rules that have gone from one file since the last visit. */
export interface LostRules {
  kind: 'lost';
  id: string;
  title: string;
  removals: readonly FormerRule[];
  place: Place;
}

/** Agents' raw notes that hold new lessons. */
interface RawNotes {
  kind: 'notes';
  id: string;
  title: string;
  body: string;
}

/** One thing to decide, with evidence and a key that settles it. */
export interface Todo {
  kind: 'todo';
  /** Stays the same from one visit to the next. */
  id: string;
  title: string;
  subject: Subject;
  /** The waiting copies of an entry, which a decision on it settles too. */
  copies?: readonly Knowledge[];
  advice?: string;
}

/** A row of the Overview: the todos of one kind. Those that are new since the last visit have rows of their own. */
export interface Need {
  kind: 'need';
  id: string;
  /** The text after the count. */
  title: string;
  aside: string;
  /** Its title is a sentence without a count. */
  isUncounted?: boolean;
  isNew: boolean;
  todos: [Todo, ...Todo[]];
}

/** A file that a host loads or fails to load. */
export interface LoadedRow extends TextRow {
  kind: 'loaded';
  /** Null if it is not loaded. */
  tokens: number | null;
  items: readonly Lesson[];
  /** Meant for another tool or folder, so it is fine that the host does not load it. */
  isForeign?: boolean;
  /** It is meant to load later, so that is no warning either. */
  isDeferred?: boolean;
  /** The names of the hosts that get none of these rules. */
  unreached?: readonly string[];
}

export interface FigureRow extends TextRow {
  kind: 'figure';
  figure: Figure;
}

export type AnyTextRow = InfoRow | FoldedSection | OutlineRow | LoadedRow | FigureRow;

/** What the keys for a row act on. */
export type Subject =
  | Item
  | Document
  | Proposal
  | Suggestion
  | SuggestedDraft
  | Decision
  | Problem
  | AnyTextRow
  | Comparison
  | SuggestedMove
  | UnreachedHost
  | FileFault
  | FileOfRepeats
  | LostRules
  | BrokenCheck
  | RawNotes;

export type Row = Subject | Need | Todo;

export const isItem = (row: Row): row is Item =>
  row.kind === 'entry' || row.kind === 'lesson' || row.kind === 'constraint';

export const isTextRow = (row: Row): row is AnyTextRow => row.kind !== 'need' && 'aside' in row;

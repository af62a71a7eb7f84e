import type { Problem } from '../../lib/base/errors.ts';
import type { Document } from '../../model/lessons/document.ts';
import type { Lesson } from '../../model/lessons/lesson.ts';
import type { Proposal } from '../../model/lessons/proposal.ts';
import type { SuggestedDraft } from '../../rules/constraints/suggested-drafts.ts';
import type { Suggestion } from '../../rules/conversations/suggestions.ts';
import type { Fact } from '../../rules/details/fact.ts';
import type { Figure } from '../../rules/flywheel/figures.ts';
import type { OutlineSection } from '../../rules/outline/sections.ts';
import type { Decision } from '../../rules/upkeep/undo.ts';
import type { Item } from '../../snapshot/snapshot.ts';
import type { FilterId, TabId } from './ids.ts';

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
  /** A note for each of the first items. */
  notes?: readonly string[];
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

/** A row of the Overview: something that waits for a person. */
export interface Need extends TextRow {
  kind: 'need';
  /** Null for a row that counts nothing. */
  count: number | null;
  /** Where Enter leads. */
  target:
    | { tab: TabId; filter?: readonly FilterId[] }
    | 'overlaps'
    | 'curate'
    | 'slim'
    | { hosts: readonly string[] };
}

/** A file that a host loads or fails to load. */
export interface LoadedRow extends TextRow {
  kind: 'loaded';
  /** Null if it is not loaded. */
  tokens: number | null;
  items: readonly Lesson[];
  /** Meant for another tool or folder, so it is fine that the host does not load it. */
  isForeign?: boolean;
  /** The names of the hosts that get none of these rules. */
  unreached?: readonly string[];
}

export interface FigureRow extends TextRow {
  kind: 'figure';
  figure: Figure;
}

export type AnyTextRow = InfoRow | FoldedSection | OutlineRow | Need | LoadedRow | FigureRow;

export type Row = Item | Document | Proposal | Suggestion | SuggestedDraft | Decision | Problem | AnyTextRow;

export const isItem = (row: Row): row is Item =>
  row.kind === 'entry' || row.kind === 'lesson' || row.kind === 'constraint';

export const isTextRow = (row: Row): row is AnyTextRow => 'aside' in row;

// Commands and the screen call an alert a "flag".

import type { Occurrence } from '../../model/grounding/codebase.ts';
import type { Item, Knowledge, Snapshot } from '../../snapshot/snapshot.ts';
import type { Analysis } from '../relations/analysis.ts';

/** Without an analysis, alerts that compare items are skipped. */
export interface ReviewContext {
  snapshot: Snapshot;
  analysis: Analysis | null;
  now: number;
}

type Evidence = string | null | undefined;

/** Each detector of a kind returns the evidence as text, or nothing if the item is fine. */
export interface AlertKind {
  /** The name in `--flag` and JSON. */
  name: string;
  /** Excludes the item from bulk approval and automatic promotion. */
  holds?: boolean;
  /** Hides the item from agents until a person keeps it. Requires `inText`. */
  withholds?: boolean;

  /** Checks all of the item's text that an agent could get. The result is cached in the index. */
  inText?(text: string, headings?: readonly string[]): Evidence;
  /** Checks the item's own fields. */
  inItem?(item: Knowledge): Evidence;
  /** Checks the decisions on the item. */
  inStore?(item: Item, snapshot: Snapshot): Evidence;
  /** Compares the item with the others. */
  amongOthers?(item: Knowledge, analysis: Analysis, snapshot: Snapshot, now: number): Evidence;
  /** Locates text that the repository proves wrong. `audit` reports, fixes and waives it, and such items sort first. */
  occurrencesIn?(item: Knowledge, snapshot: Snapshot): readonly Occurrence[];

  /** Whether a person has dismissed this alert, which removes it. */
  isWaived?(item: Knowledge, snapshot: Snapshot): boolean;
  /** Whether the screen hides the alert because it needs no action. */
  isHarmless?(item: Knowledge, context: ReviewContext): boolean;

  /** The kind's row on the Overview, if it has one. Kinds that share this object share the row. */
  overview?: AlertRow;
}

export interface AlertRow {
  /** The text after the count. */
  words: readonly [one: string, many: string];
  /** What a person needs to know besides the evidence and the keys. */
  advice?: string;
  /** The row leaves out items that a person has reviewed. */
  onlyUnreviewed?: boolean;
  /** Whether the evidence is strong enough for the row. Otherwise the alert shows only in the item's list. */
  lists?(item: Knowledge): boolean;
  /** The row counts rejected entries and draft constraints too. */
  coversAllLists?: boolean;
  /** The row comes after the urgent ones. */
  isRoutine?: boolean;
}

// A batch of the index: what was read from some files, in one file that never changes. Beside it, each kind of memo has a file that grows.

import type { Memoized, Memos } from '../../lib/base/memo.ts';
import { copyOf } from '../../lib/base/memo.ts';
import { type Column, fromColumn, toColumn } from '../../lib/formats/columns.ts';
import type { Reading } from '../../snapshot/reading.ts';
import { readIndexFile, writeIndexFile } from './index-files.ts';

/** What was read from one file. */
export interface Indexed {
  key: string;
  stamp: number;
  reading: Reading;
}

interface Stored {
  keys: string[];
  stamps: number[];
  readings: Column;
}

/** For new results in fewer of its rows, writing a memo's file would take longer than working them out again. */
const FEWEST_NEW_RESULTS = 0.01;

function itemsIn({ entry, lessons, documents }: Reading): readonly Memoized[] {
  return entry ? [entry] : (lessons ?? documents ?? []);
}

/** A copy in which each item has the place for its memos, still empty. */
function withoutMemos(reading: Reading): Reading {
  const { entry, lessons, documents } = reading;
  const bare = <T extends Memoized>(item: T): T => copyOf<Memoized>(item, { memos: undefined }) as T;
  if (entry) return { ...reading, entry: bare(entry) };
  if (lessons) return { ...reading, lessons: lessons.map(bare) };
  return documents ? { ...reading, documents: documents.map(bare) } : reading;
}

class Row implements Memos {
  // Private, so that two items compare as equal wherever their memos are kept.
  readonly #segment: Segment;
  readonly #at: number;

  constructor(segment: Segment, at: number) {
    this.#segment = segment;
    this.#at = at;
  }

  get(name: string): unknown {
    return this.#segment.resultsOf(name)[this.#at];
  }

  set(name: string, value: unknown): void {
    this.#segment.resultsOf(name)[this.#at] = value;
    this.#segment.gains.set(name, (this.#segment.gains.get(name) ?? 0) + 1);
  }
}

export class Segment {
  readonly records: Indexed[] = [];
  /** How many results each memo has that its file lacks. */
  readonly gains = new Map<string, number>();
  readonly path: string;
  isWritten = false;
  private rows = 0;
  private readonly results = new Map<string, unknown[]>();

  constructor(path: string) {
    this.path = path;
  }

  static read(path: string): Segment | null {
    const stored = readIndexFile<Stored>(path);
    if (!stored) return null;
    const segment = new Segment(path);
    const readings = fromColumn(stored.readings, stored.keys.length) as Reading[];
    readings.forEach((reading, at) => {
      segment.adopt({ key: stored.keys[at] as string, stamp: stored.stamps[at] as number, reading });
    });
    segment.isWritten = true;
    return segment;
  }

  /** Gives the record as it is kept here. Those of its memos that are named come along. */
  add(given: Indexed, memoNames: readonly string[] = []): Indexed {
    const record = this.adopt({ ...given, reading: withoutMemos(given.reading) });
    itemsIn(given.reading).forEach(({ memos }, at) => {
      for (const name of memoNames) {
        const result = memos?.get(name);
        if (result !== undefined) itemsIn(record.reading)[at]?.memos?.set(name, result);
      }
    });
    return record;
  }

  resultsOf(name: string): unknown[] {
    let results = this.results.get(name);
    if (!results) {
      const column = this.isWritten ? readIndexFile<Column>(`${this.path}.${name}`) : null;
      results = column ? fromColumn(column, this.rows) : [];
      this.results.set(name, results);
    }
    return results;
  }

  /** Writes what its files lack. */
  save(): void {
    if (this.records.length === 0) return;
    if (!this.isWritten)
      writeIndexFile(this.path, {
        keys: this.records.map(({ key }) => key),
        stamps: this.records.map(({ stamp }) => stamp),
        readings: toColumn(this.records.map(({ reading }) => withoutMemos(reading))),
      } satisfies Stored);
    this.isWritten = true;
    for (const [name, gained] of this.gains) {
      if (gained < FEWEST_NEW_RESULTS * this.rows) continue;
      const results = this.resultsOf(name);
      writeIndexFile(
        `${this.path}.${name}`,
        toColumn(Array.from({ length: this.rows }, (_, at) => results[at])),
      );
      this.gains.delete(name);
    }
  }

  private adopt(record: Indexed): Indexed {
    for (const item of itemsIn(record.reading)) item.memos = new Row(this, this.rows++);
    this.records.push(record);
    return record;
  }
}

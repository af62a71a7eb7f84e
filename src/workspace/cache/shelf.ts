// The index of one folder: its segments, and which of their records still stand.

import fs from 'node:fs';
import { basename, join } from 'node:path';
import { shortHash } from '../../lib/base/hash.ts';
import { entriesIn } from '../system/disk.ts';
import { removeIfIdle, removeQuietly } from './index-files.ts';
import { type Indexed, Segment } from './segment.ts';

/** A full segment is written at once, so that a run which is cut short has not read in vain. */
const FULL_SEGMENT = 2500;
const SMALL_SEGMENT = 250;
const MOST_SMALL_SEGMENTS = 6;
/** With a smaller share of standing records, a segment is written anew. */
const LEAST_STANDING = 2 / 3;

export class Shelf {
  private readonly prefix: string;
  private readonly folder: string;
  private segments: Segment[] = [];
  private readonly byKey = new Map<string, Indexed>();
  /** The records whose files were found unchanged. */
  private readonly standing = new Set<Indexed>();
  private open: Segment;

  /** `names` are the files in the index's folder. */
  constructor(folder: string, name: string, names: readonly string[]) {
    this.folder = folder;
    this.prefix = `${shortHash(name, 10)}-`;
    // Names sort by time, so a later record replaces an earlier one.
    for (const each of names.filter((file) => file.startsWith(this.prefix) && !file.includes('.')).sort()) {
      const segment = Segment.read(join(folder, each));
      if (!segment) removeQuietly(join(folder, each));
      else this.segments.push(segment);
      for (const record of segment?.records ?? []) this.byKey.set(record.key, record);
    }
    this.open = this.newSegment();
  }

  /** `stampOf` is asked only if there is a record. */
  find(key: string, stampOf: () => number | null): Indexed | undefined {
    const record = this.byKey.get(key);
    if (record && record.stamp === stampOf()) {
      this.standing.add(record);
      return record;
    }
    if (record) this.standing.delete(record);
    return undefined;
  }

  add(given: Indexed, memoNames?: readonly string[]): Indexed {
    if (this.open.records.length >= FULL_SEGMENT) this.open.save();
    if (this.open.isWritten) this.open = this.newSegment();
    const record = this.open.add(given, memoNames);
    this.standing.delete(given);
    this.byKey.set(record.key, record);
    this.standing.add(record);
    return record;
  }

  /** `mayTidy` says that every file of the folder has been asked for, so that the other records are known to be outdated. */
  save(mayTidy: boolean): void {
    // One that another process has removed stays gone, as it may have held a secret.
    this.segments = this.segments.filter(({ isWritten, path }) => !isWritten || fs.existsSync(path));
    for (const segment of this.segments) segment.save();
    if (mayTidy) this.tidy();
  }

  private tidy(): void {
    const standingIn = ({ records }: Segment) => records.filter((record) => this.standing.has(record));
    const written = this.segments.filter(({ isWritten }) => isWritten);
    const small = written.filter(({ records }) => records.length < SMALL_SEGMENT);
    const worn = written.filter(
      (each) =>
        standingIn(each).length < LEAST_STANDING * each.records.length ||
        (small.length > MOST_SMALL_SEGMENTS && small.includes(each)),
    );
    if (worn.length === 0) return;
    const names = entriesIn(this.folder)
      .map(({ name }) => name)
      .filter((name) => name.startsWith(this.prefix));
    const filesOf = ({ path }: Segment) => names.filter((name) => name.split('.')[0] === basename(path));
    for (const segment of worn) {
      const memoNames = filesOf(segment).flatMap((name) => /^[^.]+\.(\w+)$/.exec(name)?.[1] ?? []);
      for (const record of standingIn(segment)) this.add(record, memoNames);
    }
    this.open.save();
    this.segments = this.segments.filter((segment) => !worn.includes(segment));
    for (const name of worn.flatMap(filesOf)) removeQuietly(join(this.folder, name));
    // What a killed process has left, and memos whose segment another process has replaced.
    for (const name of names)
      if (name.endsWith('.tmp') || !names.includes(name.split('.')[0] ?? ''))
        removeIfIdle(join(this.folder, name));
  }

  private newSegment(): Segment {
    const segment = new Segment(
      join(
        this.folder,
        `${this.prefix}${Date.now().toString(36)}-${process.pid}-${Math.random().toString(36).slice(2, 8)}`,
      ),
    );
    this.segments.push(segment);
    return segment;
  }
}

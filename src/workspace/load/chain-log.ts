import { Unreadable } from '../../lib/base/errors.ts';
import { addTo } from '../../lib/base/groups.ts';
import { describeBadLines, parseJsonLines } from '../../lib/formats/json-lines.ts';
import { toText } from '../../lib/formats/lenient-fields.ts';
import { conflictSides, UNFINISHED_MERGE } from '../../lib/merge/conflict-markers.ts';
import { type ChainEvent, type Departures, parseChainEvent } from '../../model/lessons/chain.ts';
import { AGENTS_FOLDER, CHAIN, withinAgentsFolder } from '../../model/paths.ts';
import { currentStamp } from '../cache/stamps.ts';
import { readShared } from '../system/disk.ts';
import { linkFault } from './scan.ts';

/** The history of each entry, from `pool/chain.jsonl`. */
export class ChainLog {
  fault: string | null = null;
  private readonly root: string;
  private records: Record<string, unknown>[] = [];
  private positions = new Map<string, number[]>();
  private stamp: number | null = null;

  constructor(root: string) {
    this.root = root;
  }

  eventsFor(keys: readonly string[]): ChainEvent[] {
    const positions = new Set(keys.flatMap((key) => this.positions.get(key) ?? []));
    return [...positions].sort((a, b) => a - b).map((position) => parseChainEvent(this.records[position]));
  }

  events(): ChainEvent[] {
    return this.records.map((record) => parseChainEvent(record));
  }

  /** The entries last promoted, or last rejected as sensitive (only the rejecter has a copy of those). */
  departures(): Departures {
    const departed = new Map<string, { status: 'promoted' | 'rejected'; path: string }>();
    for (const { candidate_id, operation, reason, artifact_path: path } of this.records) {
      const id = toText(candidate_id);
      if (operation === 'promote')
        departed.set(id, {
          status: 'promoted',
          path: `${AGENTS_FOLDER}/${withinAgentsFolder(toText(path))}`,
        });
      else if (operation === 'reject' && reason === 'sensitive')
        departed.set(id, { status: 'rejected', path: CHAIN });
      else departed.delete(id);
    }
    return departed;
  }

  /** Rereads the log if it has changed, and returns whether it had. */
  refresh(): boolean {
    const stamp = currentStamp(this.root, CHAIN);
    if (stamp === this.stamp) return false;
    this.stamp = stamp;
    this.read();
    return true;
  }

  private read(): void {
    this.records = [];
    this.positions = new Map();
    this.fault = this.stamp === null ? null : linkFault(this.root, CHAIN);
    try {
      const file = this.fault ? null : readShared(this.root, CHAIN);
      if (!file) return;
      const { records, badLines } = parseJsonLines(file.text);
      this.records = records;
      for (const [position, record] of records.entries())
        for (const key of [toText(record.candidate_id), withinAgentsFolder(toText(record.artifact_path))])
          if (key) addTo(this.positions, key, position);
      this.fault = conflictSides(file.text) ? UNFINISHED_MERGE : (describeBadLines(badLines)[0] ?? null);
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      this.fault = error.message;
    }
  }
}

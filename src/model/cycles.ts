import * as z from 'zod';
import type { Content } from './content.ts';
import { parseJsonObject } from './json.ts';
import { describeBadLines, parseJsonLines } from './json-lines.ts';
import { block, number, text, time, word } from './lenient.ts';

const cycleSchema = z
  .object({
    cycle: number,
    target: text,
    goal_id: text,
    title: text,
    result: word,
    detail: text,
    sha: text,
    commit_sha: text,
    timestamp: time,
  })
  .transform(({ goal_id, commit_sha, ...cycle }) => ({
    ...cycle,
    target: cycle.target || goal_id,
    sha: cycle.sha || commit_sha,
  }));

/** One line of `evolve/cycle-history.jsonl`. */
export type Cycle = z.infer<typeof cycleSchema>;

export function parseCycles(source: string): { cycles: Cycle[]; faults: string[] } {
  const { records, badLines } = parseJsonLines(source);
  return { cycles: records.map((record) => cycleSchema.parse(record)), faults: describeBadLines(badLines) };
}

const stateSchema = z.object({ claimed_work: block({ ref: text, claimed_by: text }) });

/** `evolve/session-state.json`, which agents write too. */
export interface LoopState {
  file: Content;
  claim: { ref: string; claimed_by: string } | null;
}

export const parseLoopState = (file: Content): LoopState => ({
  file,
  claim: stateSchema.parse(parseJsonObject(file.text)).claimed_work ?? null,
});

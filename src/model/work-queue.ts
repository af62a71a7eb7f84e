import * as z from 'zod';
import { parseJsonLines } from './json-lines.ts';
import { boolean, text, time, word } from './lenient.ts';

const lifecycle = { consumed: boolean, claim_status: word };
const itemSchema = z.object({
  id: text,
  title: text,
  description: text,
  evidence: text,
  severity: word,
  target_repo: text,
  ...lifecycle,
});
const batchSchema = z.object({
  timestamp: time,
  created_at: time,
  items: z.array(itemSchema.nullable().catch(null)).optional().catch(undefined),
  ...lifecycle,
});

export interface WorkItem extends z.infer<typeof itemSchema> {
  /** Its record's place in the file and its own place in that, from 1. */
  position: string;
  isDone: boolean;
  date: number | null;
}

const isConsumed = ({ consumed, claim_status }: { consumed: boolean | null; claim_status: string }) =>
  consumed === true || claim_status === 'consumed';

/** Reads batches, and flat rows as batches of one. */
export function parseWorkQueue(source: string): { items: WorkItem[]; badLines: number[] } {
  const { records, badLines } = parseJsonLines(source);
  const items = records.flatMap((record, row) => {
    const batch = batchSchema.parse(record);
    const own = batch.items ?? [itemSchema.parse(record)];
    // As in `ao`: the batch decides for its items only while none has a state of its own.
    const haveState = own.some((item) => item && (item.consumed !== null || item.claim_status !== ''));
    return own.flatMap((item, index) =>
      item?.title
        ? {
            ...item,
            position: `${row + 1}.${index + 1}`,
            isDone: isConsumed(haveState ? item : batch),
            date: batch.timestamp ?? batch.created_at,
          }
        : [],
    );
  });
  return { items, badLines };
}

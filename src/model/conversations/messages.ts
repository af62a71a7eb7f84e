// The typed messages that go to a reader, and what it made of them.

import * as z from 'zod';
import { lazy } from '../../lib/base/memo.ts';

export const answeredSchema = lazy(() => ({
  /** The ids of the messages that a reader has seen. */
  asked: z.array(z.string()),
  lessons: z.array(
    z.object({
      /** From its words, so that a fork's copy is the same message. */
      id: z.string(),
      path: z.string(),
      line: z.number(),
      at: z.number(),
      /** The message and the end of the reply before it, both masked. */
      text: z.string(),
      reply: z.string(),
      rule: z.string(),
      by: z.string(),
      /** The id of the rule that says it already, by the reader's word. */
      repeats: z.string(),
    }),
  ),
}));

export type Answered = z.infer<z.ZodObject<ReturnType<typeof answeredSchema>>>;
export type FoundLesson = Answered['lessons'][number];
export type TypedMessage = Omit<FoundLesson, 'rule' | 'by' | 'repeats'>;

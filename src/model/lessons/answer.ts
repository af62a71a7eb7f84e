// What a reader prints. It is untrusted, like any stored text.

import * as z from 'zod';
import { isObject, list, number, parserOf, text, toText, word } from '../../lib/formats/lenient-fields.ts';

const parseAnswer = parserOf(() =>
  z.object({
    id: text,
    /** For a merge: the other texts. */
    with: list,
    change: word,
    text,
    why: text,
    /** For a message: the rule that says it already. */
    repeats: text,
    evidence: z.array(z.object({ path: text, line: number, quote: text, absent: text })).catch([]),
  }),
);

export type Answer = ReturnType<typeof parseAnswer>;
export type Claim = Answer['evidence'][number];

function listIn(source: string): unknown[] | null {
  try {
    const { answers } = JSON.parse(source);
    return Array.isArray(answers) ? answers : null;
  } catch {
    return null;
  }
}

/** Models put a fence or a sentence around their JSON. Only the last object counts. Null if that has no list of answers. */
export function parseAnswers(reply: string): Answer[] | null {
  const start = [...reply.matchAll(/\{\s*"answers"/g)].at(-1)?.index ?? 0;
  const source = reply.slice(start, reply.lastIndexOf('}') + 1);
  const answers = listIn(reply) ?? listIn(source) ?? listIn(source.split('\n```', 1)[0] ?? '');
  return (
    answers?.map((answer) => {
      const fields = isObject(answer) ? answer : {};
      const [id, ...others] = [fields.id].flat().map(toText);
      return parseAnswer({ with: others, ...fields, id });
    }) ?? null
  );
}

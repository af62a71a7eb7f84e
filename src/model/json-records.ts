import { isDeepStrictEqual } from 'node:util';
import type { Node } from 'jsonc-parser';
import * as z from 'zod';
import { lineEndingOf } from './content.ts';
import { Unreadable } from './errors.ts';
import { parseJson, parseJsonObject } from './json.ts';
import type { Span } from './json-lines.ts';
import { parseJsonLines } from './json-lines.ts';
import { insertElement, nodeAt, removeElement, sourceOf, splice, treeOf } from './json-patch.ts';
import { toText } from './lenient.ts';
import type { RecordChange, RecordFormat } from './plan.ts';

// Records in a file that others write too, as JSON Lines or as a JSON list. Each is changed as text, in its place.

export const storedSchema = z.object({ at: z.number(), text: z.string() });

/** A record's source. `at` is its place among the records, to which an undo returns it. */
export type Stored = z.infer<typeof storedSchema>;

/** The place of a record that goes after all the others. */
export const AT_END = Number.MAX_SAFE_INTEGER;

/** Names the records that have these values (`true` is any text), or the one at this place. */
export const selectorOf = (wanted: Record<string, string | true> | number): string => JSON.stringify(wanted);

export interface Located extends Stored {
  record: Record<string, unknown>;
}

interface Container {
  locate(text: string): Located[];
  replace(text: string, at: number, source: string): string;
  remove(text: string, at: number): string;
  insert(text: string, stored: Stored): string;
  empty: string;
}

const spanAt = (text: string, at: number) => parseJsonLines(text).spans[at];

export function locateLines(text: string): { located: Located[]; badLines: number[] } {
  const { records, spans, badLines } = parseJsonLines(text);
  return {
    located: records.map((record, at) => ({ at, record, text: text.slice(...(spans[at] as Span)) })),
    badLines,
  };
}

const lines: Container = {
  locate: (text) => locateLines(text).located,
  replace: (text, at, source) => splice(text, ...(spanAt(text, at) as Span), source),
  remove(text, at) {
    const [start, end] = spanAt(text, at) as Span;
    const startsLine = start === 0 || /[\r\n]/.test(text.charAt(start - 1));
    return text.slice(0, start) + text.slice(end).replace(startsLine ? /^[ \t]*(?:\r\n|\n|\r)/ : /^/, '');
  },
  insert(text, { at, text: source }) {
    const eol = lineEndingOf(text);
    const [start] = (at !== AT_END && spanAt(text, at)) || [text.length];
    const isFresh = start === 0 || /[\r\n]/.test(text.charAt(start - 1));
    return splice(text, start, start, `${isFresh ? '' : eol}${source}${eol}`);
  },
  empty: '',
};

/** The list that is the whole file, or that is its "learnings". */
function listIn(text: string): Node {
  const root = treeOf(text);
  return root.type === 'array' ? root : (nodeAt(root, ['learnings']) as Node);
}

const elementAt = (text: string, at: number) => listIn(text).children?.[at] as Node;

const list: Container = {
  locate: (text) =>
    (listIn(text).children ?? []).map((node, at) => {
      const source = sourceOf(text, node);
      return { at, text: source, record: node.type === 'object' ? JSON.parse(source) : {} };
    }),
  replace(text, at, source) {
    const { offset, length } = elementAt(text, at);
    return splice(text, offset, offset + length, source);
  },
  remove: (text, at) => removeElement(text, elementAt(text, at)),
  insert: (text, { at, text: source }) => insertElement(text, listIn(text), at, source),
  empty: '[]\n',
};

/** A damaged list is refused as a whole: reading it line by line would mistake parts of it for all of it. */
function containerOf(text: string): Container {
  if (/^\s*\[/.test(text)) parseJson(text);
  else if (!/^\s*\{[^{}]*"learnings"\s*:/.test(text) && !isWrapped(text)) return lines;
  else if (!Array.isArray(parseJsonObject(text).learnings))
    throw new Unreadable('has "learnings" that are not a list. Mend it.');
  return list;
}

function isWrapped(text: string): boolean {
  const { records } = parseJsonLines(text);
  return records.length === 1 && records[0]?.learnings !== undefined;
}

export function locateRecords(text: string): { located: Located[]; badLines: number[] } {
  return containerOf(text) === lines ? locateLines(text) : { located: list.locate(text), badLines: [] };
}

function select(located: readonly Located[], selector: string): Located[] {
  const wanted: Record<string, string | true> | number = JSON.parse(selector);
  if (typeof wanted === 'number') return located.slice(wanted, wanted + 1);
  return located.filter(({ record }) =>
    Object.entries(wanted).every(([key, value]) =>
      value === true ? toText(record[key]).trim() !== '' : toText(record[key]) === value,
    ),
  );
}

export const storedIn = (value: unknown): Stored[] => z.array(storedSchema).parse(value ?? []);

/** A change of all the records that a selector names. */
export const recordChange = (
  key: string,
  before: readonly Stored[],
  after: readonly Stored[],
): RecordChange => {
  const plain = (records: readonly Stored[]) => records.map(({ at, text }) => ({ at, text }));
  return { key, before: plain(before), after: plain(after) };
};

/** A sync fills this in after a decision, which is no reason to refuse its undo. */
export const withoutRemoteId = ({ paperclip_document_id: _, ...record }: Record<string, unknown>) => record;

function formatOf(whenNew: Container, containerFor: (text: string) => Container): RecordFormat {
  const opened = (text: string | null): [string, Container] =>
    text?.trim() ? [text, containerFor(text)] : [whenNew.empty, whenNew];
  return {
    read(given) {
      const [text, container] = opened(given);
      const located = container.locate(text);
      return (key, value) =>
        isDeepStrictEqual(
          select(located, key).map(({ record }) => withoutRemoteId(record)),
          storedIn(value).map((stored) => withoutRemoteId(JSON.parse(stored.text))),
        );
    },
    write(given, changes) {
      let [text, container] = opened(given);
      const located = container.locate(text);
      const [gone, added]: [number[], Stored[]] = [[], []];
      for (const { key, after } of changes) {
        const [present, wanted] = [select(located, key), storedIn(after)];
        for (const [index, { at, text: source }] of present.entries()) {
          const next = wanted[index]?.text;
          if (next === undefined) gone.push(at);
          else if (next !== source) text = container.replace(text, at, next);
        }
        added.push(...wanted.slice(present.length));
      }
      for (const at of gone.sort((a, b) => b - a)) text = container.remove(text, at);
      for (const stored of added.sort((a, b) => a.at - b.at)) text = container.insert(text, stored);
      return text === whenNew.empty || text.trim() === '' ? null : text;
    },
  };
}

export const jsonLinesFormat = formatOf(lines, () => lines);
export const jsonListFormat = formatOf(list, containerOf);

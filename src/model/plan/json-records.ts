// Edits the records of a shared JSON Lines file or JSON list, as text and in place.

import { isDeepStrictEqual } from 'node:util';
import type { Node } from 'jsonc-parser';
import * as z from 'zod';
import { Unreadable } from '../../lib/base/errors.ts';
import { addTo, groupsOf } from '../../lib/base/groups.ts';
import { memoizeRecent } from '../../lib/base/memo.ts';
import { parseJson, parseJsonObject } from '../../lib/formats/json.ts';
import { parseJsonLines, type RecordSpan } from '../../lib/formats/json-lines.ts';
import {
  insertElements,
  nodeAt,
  removeElement,
  sourceOf,
  splice,
  treeOf,
} from '../../lib/formats/json-patch.ts';
import { parserOf, toText } from '../../lib/formats/lenient-fields.ts';
import { lineEndingOf } from '../../lib/formats/line-endings.ts';
import type { RecordChange, RecordFormat } from './plan.ts';

export const storedSchema = z.object({ at: z.number(), text: z.string() });

/** A record's source and index. An undo puts it back at that index. */
export type Stored = z.infer<typeof storedSchema>;

/** The index that appends a record. */
export const AT_END = Number.MAX_SAFE_INTEGER;

/** Builds a selector for the records with these values (`true` is any text), or for the one at an index. */
export const selectorOf = (wanted: Record<string, string | true> | number): string => JSON.stringify(wanted);

export interface Located extends Stored {
  record: Record<string, unknown>;
  /** Its first and last line, from 1. */
  lines: [number, number];
}

/** Returns a function from a span to its first and last line. Call it with spans in text order. */
function lineCounter(text: string): (span: RecordSpan) => [number, number] {
  let [line, offset] = [1, 0];
  function lineAt(end: number): number {
    for (; offset < end; offset++)
      if (text[offset] === '\n' || (text[offset] === '\r' && text[offset + 1] !== '\n')) line++;
    return line;
  }
  return ([start, end]) => [lineAt(start), lineAt(end)];
}

/** A parsed file. Edits use the original record indexes, so make them from last to first. */
interface RecordEditor {
  located: Located[];
  replace(text: string, at: number, source: string): string;
  remove(text: string, at: number): string;
  insertBefore(text: string, at: number, sources: readonly string[]): string;
}

interface RecordSyntax {
  open(text: string): RecordEditor;
  empty: string;
}

export function locateLines(text: string): { located: Located[]; badLines: number[]; spans: RecordSpan[] } {
  const { records, spans, badLines } = parseJsonLines(text);
  const linesAt = lineCounter(text);
  const located = spans.map((span, at) => ({
    at,
    record: records[at] ?? {},
    text: text.slice(...span),
    lines: linesAt(span),
  }));
  return { located, badLines, spans };
}

const startsLine = (text: string, offset: number) => offset === 0 || /[\r\n]/.test(text.charAt(offset - 1));

const lines: RecordSyntax = {
  open(source) {
    const { located, spans } = locateLines(source);
    return {
      located,
      replace: (text, at, record) => splice(text, ...(spans[at] as RecordSpan), record),
      remove(text, at) {
        const [start, end] = spans[at] as RecordSpan;
        const lineBreak = startsLine(text, start) ? /^[ \t]*(?:\r\n|\n|\r)/ : '';
        return text.slice(0, start) + text.slice(end).replace(lineBreak, '');
      },
      insertBefore(text, at, records) {
        const eol = lineEndingOf(source);
        const [start] = spans[at] ?? [text.length];
        return splice(text, start, start, `${startsLine(text, start) ? '' : eol}${records.join(eol)}${eol}`);
      },
    };
  },
  empty: '',
};

/** Returns the root list, or the root's "learnings" list. */
function listIn(text: string): Node {
  const root = treeOf(text);
  return root.type === 'array' ? root : (nodeAt(root, ['learnings']) as Node);
}

const list: RecordSyntax = {
  open(source) {
    const whole = listIn(source);
    const elements = whole.children ?? [];
    const linesAt = lineCounter(source);
    return {
      located: elements.map((node, at) => {
        const text = sourceOf(source, node);
        const record = node.type === 'object' ? JSON.parse(text) : {};
        return { at, text, record, lines: linesAt([node.offset, node.offset + node.length]) };
      }),
      replace(text, at, record) {
        const { offset, length } = elements[at] as Node;
        return splice(text, offset, offset + length, record);
      },
      // Removing the first element removes the comma after it too, so parse the changed text again.
      remove: (text, at) => removeElement(text, (at > 0 ? elements[at] : listIn(text).children?.[0]) as Node),
      insertBefore: (text, at, records) => insertElements(text, whole, at, records),
    };
  },
  empty: '[]\n',
};

/** Detects a list or JSON Lines. A damaged list throws, since reading it by line would return only parts. */
function syntaxOf(text: string): RecordSyntax {
  if (/^\s*\[/.test(text)) parseJson(text);
  else if (!/^\s*\{[^{}]*"learnings"\s*:/.test(text) && !isWrapped(text)) return lines;
  else if (!Array.isArray(parseJsonObject(text).learnings))
    throw new Unreadable('has "learnings" that are not a list. Fix it.');
  return list;
}

function isWrapped(text: string): boolean {
  const { records } = parseJsonLines(text);
  return records.length === 1 && records[0]?.learnings !== undefined;
}

export function locateRecords(text: string): { located: Located[]; badLines: number[] } {
  return syntaxOf(text) === lines ? locateLines(text) : { located: list.open(text).located, badLines: [] };
}

/** Returns a function that finds the records matching a selector. */
function recordFinder(located: readonly Located[]): (selector: string) => Located[] {
  const byValueOf = memoizeRecent((key: string) => groupsOf(located, ({ record }) => toText(record[key])));
  return (selector) => {
    const wanted: Record<string, string | true> | number = JSON.parse(selector);
    if (typeof wanted === 'number') return located.slice(wanted, wanted + 1);
    const conditions = Object.entries(wanted);
    const [key, value] = conditions[0] ?? [];
    return (key && typeof value === 'string' ? (byValueOf(key).get(value) ?? []) : located).filter(
      ({ record }) =>
        conditions.every(([name, expected]) =>
          expected === true ? toText(record[name]).trim() !== '' : toText(record[name]) === expected,
        ),
    );
  };
}

export const parseStoredList = parserOf(() =>
  z
    .array(storedSchema)
    .nullish()
    .transform((records) => records ?? []),
);

/** A change to all the records that match the selector `key`. */
export function recordChange(key: string, before: readonly Stored[], after: readonly Stored[]): RecordChange {
  const plain = (records: readonly Stored[]) => records.map(({ at, text }) => ({ at, text }));
  return { key, before: plain(before), after: plain(after) };
}

function withInserted(
  text: string,
  { located, insertBefore }: RecordEditor,
  added: readonly Stored[],
): string {
  const sorted = added.toSorted((a, b) => a.at - b.at);
  const byIndex = new Map<number, string[]>();
  let index = 0;
  for (const [inserted, { at, text: source }] of sorted.entries()) {
    index = Math.max(index, Math.min(at - inserted, located.length));
    addTo(byIndex, index, source);
  }
  return [...byIndex].reduceRight((result, [at, sources]) => insertBefore(result, at, sources), text);
}

/** `compared` returns the part of a record that must match what a plan expects. */
function jsonFormatOf(
  whenNew: RecordSyntax,
  containerFor: (text: string) => RecordSyntax,
  compared = (record: Record<string, unknown>) => record,
): RecordFormat {
  const opened = (text: string | null): [string, RecordSyntax] =>
    text?.trim() ? [text, containerFor(text)] : [whenNew.empty, whenNew];
  return {
    holdsJson: true,
    read(given) {
      const [text, container] = opened(given);
      const select = recordFinder(container.open(text).located);
      return (key, value) =>
        isDeepStrictEqual(
          select(key).map(({ record }) => compared(record)),
          parseStoredList(value).map((stored) => compared(JSON.parse(stored.text))),
        );
    },
    write(given, changes) {
      let [text, container] = opened(given);
      const file = container.open(text);
      const select = recordFinder(file.located);
      const edits = new Map<number, string | undefined>();
      const added = changes.flatMap(({ key, after }) => {
        const [present, wanted] = [select(key), parseStoredList(after)];
        for (const [index, { at, text: source }] of present.entries())
          if (wanted[index]?.text !== source) edits.set(at, wanted[index]?.text);
        return wanted.slice(present.length);
      });
      for (const [at, source] of [...edits].sort(([a], [b]) => b - a))
        text = source === undefined ? file.remove(text, at) : file.replace(text, at, source);
      if (added.length > 0) text = withInserted(text, edits.size > 0 ? container.open(text) : file, added);
      return text === whenNew.empty || text.trim() === '' ? null : text;
    },
  };
}

export const jsonLinesFormat = jsonFormatOf(lines, () => lines);

export const jsonListFormat = (compared: Parameters<typeof jsonFormatOf>[2]): RecordFormat =>
  jsonFormatOf(list, syntaxOf, compared);

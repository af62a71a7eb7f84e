// A list of similar values, stored by field. What they all share is stored once, and a few long lists load much faster than many small objects.

import { copyOf } from '../base/memo.ts';

export type Column =
  | { same: unknown }
  | { values: unknown[] }
  | { lengths: number[]; elements: Column }
  /** The template has every key in its place, and the values that never differ. */
  | { template: Record<string, unknown>; fields: [key: string, column: Column][] }
  | { choices: number[]; variants: Column[] };

const isPlainObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && Object.getPrototypeOf(value) === Object.prototype;

/** Beyond this, the keys are more likely data than fields. */
const MOST_SHAPES = 50;

const shapeOf = (value: unknown): string =>
  Array.isArray(value)
    ? '['
    : isPlainObject(value) && !Object.hasOwn(value, '__proto__')
      ? JSON.stringify(Object.keys(value))
      : '';

function objectColumn(objects: readonly Record<string, unknown>[]): Column {
  const columns = Object.keys(objects[0] ?? {}).map((key): [string, Column] => [
    key,
    toColumn(objects.map((each) => each[key])),
  ]);
  return {
    template: Object.fromEntries(
      columns.map(([key, column]) => [key, 'same' in column ? column.same : null]),
    ),
    fields: columns.filter(([, column]) => !('same' in column)),
  };
}

export function toColumn(values: unknown[]): Column {
  const shapes = values.map(shapeOf);
  const distinct = [...new Set(shapes)];
  const [shape = ''] = distinct;
  if (distinct.length > MOST_SHAPES) return { values };
  if (distinct.length > 1)
    return {
      choices: shapes.map((each) => distinct.indexOf(each)),
      variants: distinct.map((wanted) => toColumn(values.filter((_, at) => shapes[at] === wanted))),
    };
  if (shape === '')
    return values.every((value) => Object.is(value, values[0])) ? { same: values[0] } : { values };
  if (shape !== '[') return objectColumn(values as Record<string, unknown>[]);
  const lengths = (values as unknown[][]).map(({ length }) => length);
  return lengths.some(Boolean) ? { lengths, elements: toColumn(values.flat()) } : { same: [] };
}

/** Gives a function that gives the next value at each call. */
function readerOf(column: Column): () => unknown {
  let at = 0;
  if ('same' in column) return () => column.same;
  if ('values' in column) return () => column.values[at++];
  if ('choices' in column) {
    const variants = column.variants.map(readerOf);
    return () => variants[column.choices[at++] as number]?.();
  }
  if ('lengths' in column) {
    const next = readerOf(column.elements);
    return () => taken(next, column.lengths[at++] as number);
  }
  const [keys, readers] = [
    column.fields.map(([key]) => key),
    column.fields.map(([, field]) => readerOf(field)),
  ];
  return () => {
    const object = copyOf(column.template);
    for (let field = 0; field < keys.length; field++) object[keys[field] as string] = readers[field]?.();
    return object;
  };
}

function taken(next: () => unknown, length: number): unknown[] {
  const values = new Array(length);
  for (let at = 0; at < length; at++) values[at] = next();
  return values;
}

export const fromColumn = (column: Column, length: number): unknown[] => taken(readerOf(column), length);

// Lenient schemas for hand-written fields. None throws: an invalid value reads as absent.
import * as z from 'zod';
import { parseTime } from '../base/time.ts';

const CONFIDENCE_WORDS = new Map([
  ['high', 0.9],
  ['medium', 0.7],
  ['low', 0.5],
]);

export function toNumber(value: unknown): number | null {
  if (typeof value === 'number') return Number.isFinite(value) ? value : null;
  if (typeof value !== 'string') return null;
  const text = value.trim().toLowerCase();
  const [, digits, percent] = /^([+-]?\d*[.,]?\d+)\s*(%)?$/.exec(text) ?? [];
  if (digits) return Number(digits.replace(',', '.')) / (percent ? 100 : 1);
  return CONFIDENCE_WORDS.get(text) ?? null;
}

export function toBoolean(value: unknown): boolean | null {
  if (typeof value === 'boolean') return value;
  const word = toText(value).trim().toLowerCase();
  if (word === 'true' || word === 'yes' || word === '1') return true;
  return word === 'false' || word === 'no' || word === '0' ? false : null;
}

export function toText(value: unknown): string {
  if (typeof value === 'string') return value;
  if (Array.isArray(value)) return value.map(toText).join('\n');
  return typeof value === 'number' || typeof value === 'boolean' ? String(value) : '';
}

export function toList(value: unknown): string[] {
  if (value == null) return [];
  const parts = Array.isArray(value) ? value.map(toText) : toText(value).split(',');
  return parts.map((part) => part.trim()).filter(Boolean);
}

export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export const text = z.transform(toText);
export const word = z.transform((value) => toText(value).trim().toLowerCase());
export const number = z.transform(toNumber);
export const boolean = z.transform(toBoolean);
export const list = z.transform(toList);
export const fields = z.transform((value) => (isObject(value) ? value : {}));
export const time = z.transform(parseTime);

/** An object that may be missing, null or of the wrong type. */
export const block = <Shape extends z.ZodRawShape>(shape: Shape) => z.object(shape).nullish().catch(null);

/** Compiling a schema costs about this many parses, and makes later ones several times faster. */
const COMPILE_AFTER = 150;

/** Returns a parser that builds its schema on first use, for a fast start, and compiles it if used often. */
export function parserOf<Schema extends z.ZodType>(
  build: () => Schema,
): (value: unknown) => z.output<Schema> {
  let schema: Schema | undefined;
  let uses = 0;
  return (value) => {
    schema ??= build();
    if (++uses === COMPILE_AFTER) schema = z.compile(schema);
    return uses < COMPILE_AFTER ? schema.parse(value, { jitless: true }) : schema.parse(value);
  };
}

import { DAY, HOUR } from '../base/time.ts';
import { maskSecrets } from './secrets.ts';

export const count = (number: number): string => String(number).replace(/\B(?=(\d{3})+$)/g, ',');

export const plural = (number: number, one: string, many = `${one}s`): string =>
  `${count(number)} ${number === 1 ? one : many}`;

export function excerpt(text: string, length: number): string {
  const masked = maskSecrets(text.slice(0, length * 4 + 400));
  const characters = [...masked.replace(/\s+/g, ' ').trim()];
  if (characters.length <= length) return characters.join('');
  const start = characters.slice(0, length - 1).join('');
  return `${start.trimEnd()}…`;
}

export const quote = (text: string): string => `"${excerpt(text, 60)}"`;

const listWith = (word: string, words: readonly string[]): string =>
  words.length < 2 ? words.join('') : `${words.slice(0, -1).join(', ')} ${word} ${words.at(-1)}`;

export const orList = (words: readonly string[]): string => listWith('or', words);
export const andList = (words: readonly string[]): string => listWith('and', words);

export const joinParts = (parts: readonly (string | number | false | null | undefined)[]): string =>
  parts.filter(Boolean).join(' · ');

/** Formats a score in three characters. Rounds down, so that .699 never shows as .70. */
export function score(value: number): string {
  const hundredths = Math.floor(value * 100 + 1e-6);
  return hundredths >= 0 && hundredths < 100 ? `.${String(hundredths).padStart(2, '0')}` : value.toFixed(1);
}

export const percent = (fraction: number): string => `${Math.round(100 * fraction)}%`;

export function formatDuration(milliseconds: number): string {
  if (milliseconds < HOUR) return `${Math.max(1, Math.floor(milliseconds / 60_000))} min`;
  if (milliseconds < 2 * DAY) return `${Math.floor(milliseconds / HOUR)} h`;
  const days = Math.floor(milliseconds / DAY);
  if (days < 90) return plural(days, 'day');
  return days < 730 ? plural(Math.floor(days / 30.4), 'month') : plural(Math.floor(days / 365), 'year');
}

export function ago(time: number, now: number): string {
  if (Math.abs(now - time) < 60_000) return 'just now';
  return time > now ? `in ${formatDuration(time - now + 59_999)}` : `${formatDuration(now - time)} ago`;
}

export const capitalize = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** Values from 0 to 1 as a row of bars. */
export const sparkline = (values: readonly number[]): string =>
  values.map((value) => '▁▂▃▄▅▆▇█'.charAt(Math.max(0, Math.min(7, Math.floor(value * 8))))).join('');

/** Formats the first `max` items, and adds an "and N more" line for the rest. */
export function firstFew<T>(
  items: readonly T[],
  max: number,
  lineOf: (item: T) => string,
  afterCount = '',
): string[] {
  const rest = items.length > max ? [`and ${count(items.length - max)} more${afterCount}`] : [];
  return [...items.slice(0, max).map(lineOf), ...rest];
}

export const indented = (lines: readonly string[]): string[] => lines.map((line) => `  ${line}`);

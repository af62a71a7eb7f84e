export const HOUR = 3_600_000;
export const DAY = 24 * HOUR;

const YEAR_10000 = Date.UTC(10_000, 0);

/** How `ao` writes "never". */
export const NEVER = '0001-01-01T00:00:00Z';

const RFC_3339 = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d+)?(?:Z|[+-]\d\d:\d\d)$/;
const ISO_DAY = /^\d{4}-\d\d-\d\d$/;
const YEAR_FIRST =
  /^(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?:[t ]\s*(\d\d?):(\d\d)(:\d\d(?:\.\d+)?)?\s*(z|utc|[+-]\d\d:?\d\d)?)?$/i;
const MONTH_NAME = /^(?:[a-z]{3,9}\.? \d\d?,?|\d\d?[ -][a-z]{3,9})[ -]\d{4}$/i;

/** Whether Go would parse the time. `Date.parse` also accepts 30 February and 24:00. */
export function isRfc3339(text: string): boolean {
  if (!RFC_3339.test(text) || Number.isNaN(Date.parse(text))) return false;
  return new Date(`${text.slice(0, 19)}Z`).toISOString().startsWith(text.slice(0, 19));
}

function parseTimeText(text: string): number {
  if (RFC_3339.test(text) || ISO_DAY.test(text)) return Date.parse(text);
  if (MONTH_NAME.test(text)) return Date.parse(`${text} UTC`);
  const match = YEAR_FIRST.exec(text);
  if (!match) return Number.NaN;
  const [, year, month, day, hour, minute, seconds = ':00', zone = 'Z'] = match;
  const two = (part = '0') => part.padStart(2, '0');
  const offset = /^[+-]/.test(zone) ? zone.replace(/:?(\d\d)$/, ':$1') : 'Z';
  return Date.parse(`${year}-${two(month)}-${two(day)}T${two(hour)}:${two(minute)}${seconds}${offset}`);
}

/**
 * Milliseconds since 1970, or null for "never" and for anything ambiguous (01/02/2026).
 * A time without a zone is UTC, so that every clone agrees.
 */
export function parseTime(value: unknown): number | null {
  let time = Number.NaN;
  if (value == null) return null;
  if (typeof value === 'string') time = parseTimeText(value.trim());
  if (typeof value === 'number' && value > 1e8) time = value < 1e11 ? value * 1000 : value;
  return time > 0 && time < YEAR_10000 ? time : null;
}

export const formatTime = (time: number): string => new Date(time).toISOString().replace('.000Z', 'Z');
/** `ao` writes whole seconds. */
export const formatSecond = (time: number): string => formatTime(time - (time % 1000));
/** For a screen: in the user's time zone. */
export const formatMinute = (time: number): string => new Date(time).toLocaleString('sv').slice(0, -3);
export const formatDay = (time: number): string => formatTime(time).slice(0, 10);

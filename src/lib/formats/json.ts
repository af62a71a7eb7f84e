import { type ParseError, parse as parseWithErrors, printParseErrorCode } from 'jsonc-parser';
import { Unreadable } from '../base/errors.ts';
import { LIMITS } from '../base/limits.ts';
import { isObject } from './lenient-fields.ts';

function isDeeperThan(value: unknown, levels: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  if (levels === 0) return true;
  for (const key in value) {
    if (isDeeperThan((value as Record<string, unknown>)[key], levels - 1)) return true;
  }
  return false;
}

/** A quick test before walking the value: few files have enough brackets to be too deep. */
function hasMoreBracketsThan(text: string, max: number): boolean {
  let count = 0;
  for (const bracket of ['{', '['])
    for (let at = text.indexOf(bracket); at >= 0 && count <= max; at = text.indexOf(bracket, at + 1)) count++;
  return count > max;
}

function describeSyntaxError(text: string): string {
  const errors: ParseError[] = [];
  try {
    parseWithErrors(text, errors, { disallowComments: true });
  } catch {
    // Stack overflow from deep nesting. The generic message below will do.
  }
  const [first] = errors;
  if (!first) return 'is not valid JSON';
  const code = printParseErrorCode(first.error);
  const isAtEnd = first.offset + first.length >= text.trimEnd().length;
  if (code !== 'InvalidCommentToken' && isAtEnd && !/[}\]]\s*$/.test(text))
    return 'is not valid JSON: it ends early, as if cut off';
  const cause = code.replace(/\B[A-Z]/g, ' $&').toLowerCase();
  return `is not valid JSON: ${cause} on line ${text.slice(0, first.offset).split('\n').length}`;
}

export function parseJson(text: string): unknown {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    if (text.trim() === '') throw new Unreadable('is empty. Restore it from git, or delete it.');
    throw new Unreadable(`${describeSyntaxError(text)}. Fix it, or restore it from git.`);
  }
  if (hasMoreBracketsThan(text, LIMITS.jsonDepth) && isDeeperThan(value, LIMITS.jsonDepth)) {
    throw new Unreadable(`is nested deeper than the limit of ${LIMITS.jsonDepth} levels. Flatten it.`);
  }
  return value;
}

export function parseJsonObject(text: string): Record<string, unknown> {
  const value = parseJson(text);
  if (!isObject(value)) throw new Unreadable('is JSON, but not one object. Make it a single {…}.');
  return value;
}

/** Every string in a JSON value, however deep. */
export function stringsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(stringsIn) : [];
}

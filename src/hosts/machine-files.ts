// Reads the hosts' files on this machine. All paths are absolute.

import { posix } from 'node:path';
import { parse } from 'jsonc-parser';
import { memoizeRecent } from '../lib/base/memo.ts';
import { isObject } from '../lib/formats/lenient-fields.ts';
import type { Machine } from '../stores/store.ts';

/** A folder and those above it, as far as `top`. The outermost comes first. */
export const foldersDownTo = (folder: string, top = '/'): string[] =>
  folder === top || folder === posix.dirname(folder)
    ? [folder]
    : [...foldersDownTo(posix.dirname(folder), top), folder];

/** Parses a host's settings, which may contain comments. An unreadable file counts as empty. */
export function settingsAt({ read }: Machine, path: string): Record<string, unknown> {
  const text = read(path);
  const settings: unknown = text && parse(text, [], { allowTrailingComma: true });
  return isObject(settings) ? settings : {};
}

/** The value of a setting in the first of these files that has it. */
export function firstSetting(machine: Machine, paths: readonly string[], ...keys: string[]): unknown {
  const child = (value: unknown, key: string) => (isObject(value) ? value[key] : undefined);
  return paths
    .map((path) => keys.reduce(child, settingsAt(machine, path)))
    .find((value) => value !== undefined);
}

const MAX_DEPTH = 8;

/** The matching files in a folder, then those in its subfolders down to this depth. */
export function filesBelow(
  machine: Machine,
  folder: string,
  matches: (path: string) => boolean,
  depth = MAX_DEPTH,
): string[] {
  const paths = machine
    .list(folder)
    .filter((name) => name !== '.git' && name !== 'node_modules')
    .sort()
    .map((name) => posix.join(folder, name));
  const others = depth > 0 ? paths.filter((path) => !matches(path)) : [];
  return [
    ...paths.filter(matches),
    ...others.flatMap((path) => filesBelow(machine, path, matches, depth - 1)),
  ];
}

export const isMarkdown = (path: string): boolean => path.endsWith('.md');

const MAX_CACHED_TEXTS = 2000;

/** Caches a parser by its text, as a host is loaded once for each folder and meets the same files each time. */
export const cachedByText = <T>(parse: (text: string) => T): ((text: string) => T) =>
  memoizeRecent(parse, MAX_CACHED_TEXTS);

/** A machine that asks the disk only once about each path, as the hosts all look at the same ones. */
export function cachedMachine(machine: Machine): Machine {
  const cached = <T>(lookup: (path: string) => T) => memoizeRecent(lookup, Number.POSITIVE_INFINITY);
  return {
    ...machine,
    read: cached(machine.read),
    list: cached(machine.list),
    follow: cached(machine.follow),
  };
}

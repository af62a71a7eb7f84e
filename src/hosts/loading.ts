// What the hosts have in common when they gather their instruction files. All paths here are absolute.

import { posix } from 'node:path';
import { parse } from 'jsonc-parser';
import { isObject } from '../lib/formats/lenient-fields.ts';
import type { Machine } from '../stores/store.ts';

export interface LoadedFile {
  path: string;
  /** As the model gets it. */
  text: string;
  /** The file that the host opened first, if that imports this one. */
  importer?: string;
}

export interface Missed {
  path: string;
  cause: string;
  /** Only its end is missed. */
  isCut?: boolean;
}

/** The files that a host sends when a conversation starts, in order, and those that it passes over. */
export class Gathering {
  readonly files: LoadedFile[] = [];
  readonly missed: Missed[] = [];
  /** The files that it also takes from deeper folders, once it works there. */
  nestedNames: readonly string[] = [];
  private readonly machine: Machine;

  constructor(machine: Machine) {
    this.machine = machine;
  }

  readonly exists = (path: string): boolean => this.machine.read(path) !== null;

  has(path: string): boolean {
    const real = this.machine.follow(path);
    return this.files.some((file) => file.path === real);
  }

  /** Takes a file once, by whichever link it is named. Gives its text, or null if there was nothing to take. */
  add(path: string, asSent = (text: string) => text, importer?: string): string | null {
    const text = this.machine.read(path);
    if (!text?.trim() || this.has(path)) return null;
    this.files.push({ path: this.machine.follow(path), text: asSent(text), importer });
    return text;
  }

  miss(path: string, cause: string, isCut = false): void {
    if (this.exists(path)) this.missed.push({ path: this.machine.follow(path), cause, isCut });
  }

  /** All that the model gets. */
  text(): string {
    return this.files.map(({ text }) => text).join('\n');
  }

  /** What it missed, and did not get by another way. */
  passedOver(): Missed[] {
    const whole = ({ path, isCut }: Missed) => isCut || !this.has(path);
    return [...new Map(this.missed.filter(whole).map((each) => [each.path, each])).values()];
  }

  /** From the root. The user's own files are named from the home folder. */
  shown(path: string): string {
    const { root, home } = this.machine;
    const isUsers = isWithin(home, path) && !isWithin(root, path) && !isWithin(posix.dirname(path), root);
    return isUsers ? `~${path.slice(home.length)}` : posix.relative(root, path);
  }

  /** Where an imported name leads. */
  resolve(name: string, importer: string): string {
    return posix.resolve(posix.dirname(importer), name.replace(/^~(?=\/)/, this.machine.home));
  }
}

export const isWithin = (folder: string, path: string): boolean =>
  path === folder || path.startsWith(folder.endsWith('/') ? folder : `${folder}/`);

/** A folder and those above it, as far as `top`. The outermost comes first. */
export const foldersDownTo = (folder: string, top = '/'): string[] =>
  folder === top || folder === posix.dirname(folder)
    ? [folder]
    : [...foldersDownTo(posix.dirname(folder), top), folder];

/** A host's own settings, which may hold comments. A file that it could not read either counts as empty. */
export function settingsAt({ read }: Machine, path: string): Record<string, unknown> {
  const settings: unknown = parse(read(path) ?? '', [], { allowTrailingComma: true });
  return isObject(settings) ? settings : {};
}

const DEEPEST_FOLDER = 6;

/** The Markdown files in a folder, then those in its subfolders. */
export function markdownBelow(machine: Machine, folder: string, depth = 0): string[] {
  const paths = machine
    .list(folder)
    .sort()
    .map((name) => `${folder}/${name}`);
  const others = depth < DEEPEST_FOLDER ? paths.filter((path) => !path.endsWith('.md')) : [];
  return [
    ...paths.filter((path) => path.endsWith('.md')),
    ...others.flatMap((path) => markdownBelow(machine, path, depth + 1)),
  ];
}

// The files that a host loads by itself, and those that it skips. All paths are absolute.

import { posix } from 'node:path';
import { isWithin } from '../lib/base/paths.ts';
import { frontMatterFields } from '../lib/markdown/front-matter.ts';
import type { Range } from '../lib/markdown/parse.ts';
import { importedNames, SPACED_IMPORT } from '../stores/project/imports.ts';
import type { Machine } from '../stores/store.ts';
import type { LoadFault } from './load-faults.ts';
import { cachedByText, filesBelow } from './machine-files.ts';
import { describeWait, type Trigger, type TriggerRule } from './triggers.ts';

export interface LoadedFile {
  /** Its real path. */
  path: string;
  /** The path by which the host opened it, which may be a link. */
  openedAs: string;
  /** As the model gets it. */
  text: string;
  /** The file that the host opened first, if that imports this one. */
  importer?: string;
  /** Its lines that the model does not get. */
  skipped?: readonly Range[];
  /** Set if it is loaded later, not at the start. */
  trigger?: Trigger | null;
}

export interface MissedFile {
  path: string;
  /** Worded to follow the path. */
  cause: string;
  /** Only its end is missed. */
  isCut?: boolean;
  /** It is meant to load later. */
  isDeferred?: boolean;
}

/** The byte order mark of UTF-16, read as UTF-8. */
const UTF_16_MARK = '\ufffd\ufffd';
export const UTF_16_FAULT =
  'is saved as UTF-16, which agents get garbled. Save it as UTF-8, as with `iconv -f UTF-16 -t UTF-8`';

const fieldsOf = cachedByText(frontMatterFields);

/** The `@file` imports of a text, for hosts that need a space before one. */
export const spacedImportsOf = cachedByText((text) => importedNames(text, SPACED_IMPORT));

type Details = Partial<Omit<LoadedFile, 'path' | 'openedAs'>>;

/** Collects a host's files, in the order in which the host sends them. */
export class LoadedFiles {
  /** Loaded at the start of every conversation. */
  readonly files: LoadedFile[] = [];
  /** Loaded when their trigger fires. */
  readonly deferred: LoadedFile[] = [];
  /** With the real path of the file at fault. */
  readonly faults: [path: string, fault: LoadFault][] = [];
  private readonly missed: MissedFile[] = [];
  readonly machine: Machine;

  constructor(machine: Machine) {
    this.machine = machine;
  }

  readonly exists = (path: string): boolean => this.machine.read(path) !== null;

  /** Whether every conversation starts with this file. */
  has(path: string): boolean {
    const real = this.machine.follow(path);
    return this.files.some((file) => file.path === real);
  }

  /** Adds a file once per real path. Returns its text, or null if it is missing, blank or already added. */
  add(path: string, details: Details = {}): string | null {
    const text = this.machine.read(path);
    if (!text?.trim() || this.has(path)) return null;
    if (text.startsWith(UTF_16_MARK) && text.includes('\0')) {
      this.miss(path, UTF_16_FAULT);
      this.fault(path, { text: 'UTF-16', evidence: `it ${UTF_16_FAULT}` });
      return text;
    }
    const file = { path: this.machine.follow(path), openedAs: path, text, ...details };
    if (file.trigger && this.deferred.some((other) => other.path === file.path)) return null;
    (file.trigger ? this.deferred : this.files).push(file);
    return text;
  }

  /** Adds each matching file in and below a folder, with the trigger from its front matter. Returns those that get no scope of files. */
  addRuleFolder(folder: string, names: RegExp, triggerOf: TriggerRule): string[] {
    return filesBelow(this.machine, folder, (each) => names.test(each)).filter((path) => {
      const trigger = triggerOf(fieldsOf(this.machine.read(path) ?? ''));
      this.add(path, { trigger });
      return trigger !== null && trigger.on !== 'files';
    });
  }

  /** Records why a file is not loaded, if it exists. */
  miss(path: string, cause: string, isCut = false): void {
    if (this.exists(path)) this.missed.push({ path: this.machine.follow(path), cause, isCut });
  }

  fault(path: string, fault: LoadFault): void {
    this.faults.push([this.machine.follow(path), fault]);
  }

  /** All that the model gets at the start. */
  text(): string {
    return this.files.map(({ text }) => text).join('\n\n');
  }

  /** The files that are missed, deferred or cut at the start, without duplicates. */
  passedOver(): MissedFile[] {
    const waiting = this.deferred.map(
      ({ path, trigger }): MissedFile => ({
        path,
        cause: describeWait(trigger as Trigger),
        isDeferred: true,
      }),
    );
    const missed = [...this.missed, ...waiting].filter(({ path, isCut }) => isCut || !this.has(path));
    return [...new Map(missed.map((each) => [each.path, each])).values()];
  }

  /** Formats a path relative to the root, or with `~` for the user's own files. */
  shown(path: string): string {
    const { root, home } = this.machine;
    if (path.startsWith(`${root}/`)) return path.slice(root.length + 1);
    const isUsers = isWithin(home, path) && !isWithin(posix.dirname(path), root);
    return isUsers ? `~${path.slice(home.length)}` : posix.relative(root, path);
  }

  resolve(name: string, importer: string): string {
    return posix.resolve(posix.dirname(importer), name.replace(/^~(?=\/)/, this.machine.home));
  }
}

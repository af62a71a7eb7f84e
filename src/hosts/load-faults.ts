// What keeps text from a client although its writer meant it to arrive.

import { posix } from 'node:path';
import { frontMatterSource } from '../lib/markdown/front-matter.ts';
import type { LoadedFiles } from './loaded-files.ts';

export interface LoadFault {
  /** The words of the file that are at fault, or else a name for the fault, by which it is waived. */
  text: string;
  evidence: string;
  /** From 1. Defaults to the line of `text`, or else the first. */
  line?: number;
  correction?: string;
  /** For an import: the file that it does not find. */
  target?: string;
  /** For a file that a client cuts off: that client's name. */
  tooLongFor?: string;
  /** It is no fault if some other tool loads the file. */
  isOnlyIfUnread?: boolean;
}

/** `@types/node` and `@alice` are no imports, and neither is `@alice.smith`. */
const FILE_NAME = /\.(?:mdc?|markdown|txt|json|ya?ml|toml)$/i;

/** Records an import that finds no file, if it is plainly meant as one. `name` is written without its `@`. */
export function checkImport(loaded: LoadedFiles, tool: string, path: string, name: string): void {
  const target = loaded.resolve(name, path);
  if (loaded.exists(target) || /^[~/]|[<{$*]/.test(name) || loaded.machine.list(target).length > 0) return;
  const fromRoot = posix.join(loaded.machine.root, name);
  const isUnderRoot = /\.\w+$/.test(name) && loaded.exists(fromRoot);
  if (!isUnderRoot && !FILE_NAME.test(name)) return;
  const meant = posix.relative(posix.dirname(path), fromRoot);
  loaded.fault(path, {
    text: `@${name}`,
    evidence: `@${name} loads nothing: ${tool} looks for ${loaded.shown(target)}, ${isUnderRoot ? `and the file is at ${loaded.shown(fromRoot)}` : 'which does not exist'}`,
    correction: isUnderRoot && !meant.includes(' ') ? `@${meant}` : undefined,
    target: isUnderRoot ? undefined : loaded.shown(target),
  });
}

const SCOPE_KEY = /^(paths?|globs?|applyTo)[ \t]*:[ \t]*(?:\S.*|\r?\n\s*-.*)/gim;

/** Records a rule file that is scoped by another client's key, and not by `key`. `outcome` says what the tool then does. */
export function checkScopeKey(
  loaded: LoadedFiles,
  tool: string,
  path: string,
  key: string,
  outcome: string,
): void {
  const head = frontMatterSource(loaded.machine.read(path) ?? '');
  const scopes = /^alwaysApply: *true/m.test(head) ? [] : [...head.matchAll(SCOPE_KEY)];
  const [{ 0: line = '', 1: written } = []] = scopes;
  // A glob for all files, such as `**`, is not reported.
  if (!written || scopes.some(([, each]) => each === key) || !/\w/.test(line.slice(written.length))) return;
  loaded.fault(path, {
    text: `${written}:`,
    evidence: `${tool} reads "${key}" and not "${written}", so ${outcome}`,
    // Unquoted, a glob that starts with a star would break the YAML.
    correction: scopes.length === 1 && !/[:-][\s[]*\*/.test(line) ? `${key}:` : undefined,
  });
}

/** In YAML, a space and a `#` start a comment. A word right after the `#` was meant as text. */
export function cutDescriptionIn(source: string): LoadFault | undefined {
  const [, text, kept] =
    /^description: +(([^\s"'>|[{][^#\r\n]*) #\S[^\r\n]*)\r?\n(?![ \t])/m.exec(frontMatterSource(source)) ??
    [];
  // With a colon it is no valid YAML, and all clients but Codex then take the whole line.
  return text && !kept?.includes(': ')
    ? {
        text,
        evidence: `YAML takes " #" for a comment, so its description ends at "${kept?.slice(-30)}"`,
        correction: JSON.stringify(text.trimEnd()),
      }
    : undefined;
}

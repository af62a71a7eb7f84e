// Finds the files that a rule says must not be edited by hand.

import { posix } from 'node:path';
import type { Loading } from '../../model/lessons/lesson.ts';
import { NODE_LOCKS, PYTHON_LOCKS } from '../../model/manifests/lock-files.ts';
import { globTest } from '../detectors/glob.ts';
import { type Ban, codesIn, EDITING } from './bans.ts';
import { type CheckForm, STAGES } from './form.ts';
import { asGlob, inFolder } from './rule-scope.ts';

const GENERATED =
  /(?:^|[.:] )(?:the |files in )?`([^`\s]+)`(?: \w+)? (?:is|are|[-—–:]) (?:an? )?(?:auto-?)?generated\b.{0,200}\b(?:never|do not|don['’]t|not be)(?: hand-| manually | )(?:edit|modif)\w*(?: (?:it|them|this file|these files|directly|manually|by hand))*(?= ?(?:[.,;:!)—–-]|$))/i;
const SOURCE =
  /\b(?:generated (?:by|from)|built from|go(?:es)? through|instead,? edit|changes? in) `([^`\s]+\.\w+)`/i;

const MANIFESTS = new Map(
  Object.entries({
    'package.json': Object.values(NODE_LOCKS).flat(),
    'pyproject.toml': [...PYTHON_LOCKS.uv, ...PYTHON_LOCKS.poetry, ...PYTHON_LOCKS.pdm],
    'Cargo.toml': ['Cargo.lock'],
    'go.mod': ['go.sum'],
  }).flatMap(([manifest, locks]) => locks.map((lock) => [lock, `*${manifest}`])),
);

export const isAgainstEditing = ({ before }: Ban): boolean => EDITING.test(before);

/** `whole` is the rule's first sentences. That a file is generated, and that it is not to be edited, are often two. */
export function protectionIn(
  whole: string,
  bans: readonly Ban[],
  loading: Loading | undefined,
  files: readonly string[],
): { form: Partial<CheckForm>; isCertain: boolean; isWellKnown: boolean } | null {
  // In "never edit files outside `src/`", the path is what may be edited.
  const ban = bans.find(
    (each) =>
      isAgainstEditing(each) && !/\b(?:outside|except|but|other|apart|besides|not)\b/i.test(each.before),
  );
  const names = (ban?.codes ?? GENERATED.exec(whole)?.slice(1) ?? []).filter((name) =>
    /^\S*[./]\S*$/.test(name),
  );
  if (names.length === 0) return null;
  // The text may give the whole path once, and then only the file's name.
  const inFull = (short: string) =>
    codesIn(whole).find((code) => /^\S+$/.test(code) && code.endsWith(`/${short}`)) ?? short;
  const isExtension = (name: string) => /^\.\w+$/.test(name) && whole.includes(`\`${name}\` files`);
  const paths = names.map((name) => (isExtension(name) ? `*${name}` : inFull(name)));
  const globs = paths.map((path) => {
    // A file's name may lack an extension, as a folder's does, or have brackets, as a glob does.
    const file = inFolder(path.replace(/^\.?\//, ''), loading);
    if (files.includes(file)) return file.replaceAll('[', '[[]');
    const glob = inFolder(asGlob(path), loading);
    const isFromRoot = /^\*/.test(path) || path.includes('/') || files.some(globTest(glob));
    return isFromRoot ? glob : inFolder(`?(*/)${asGlob(path)}`, loading);
  });
  const source = SOURCE.exec(whole)?.[1];
  const companion = source ? inFull(source) : (MANIFESTS.get(posix.basename(paths[0] ?? '')) ?? '');
  return {
    form: {
      kind: 'protect',
      pattern: globs.length > 1 ? `@(${globs.join('|')})` : globs.join(),
      companion,
      stages: companion ? STAGES.all : STAGES.edits,
    },
    isWellKnown: /generat/i.test(whole) || paths.every((path) => MANIFESTS.has(posix.basename(path))),
    // New migrations are written by hand, and so are a manifest's settings.
    isCertain:
      (!ban || (ban.isCertain && !ban.hasPurpose)) &&
      !paths.some((path) => /migrat|(?:package\.json|pyproject\.toml|Cargo\.toml)$|^[~<]|^\.\./.test(path)),
  };
}

// A package manager that the lock file contradicts.

import { posix } from 'node:path';
import { groupsOf } from '../../../lib/base/groups.ts';
import { memoize } from '../../../lib/base/memo.ts';
import type { Codebase, Occurrence } from '../../../model/grounding/codebase.ts';
import { commitAt, eventsByPath, UNCOMMITTED } from '../../../model/grounding/git-history.ts';
import { NODE_LOCKS, PYTHON_LOCKS } from '../../../model/manifests/lock-files.ts';
import { describeWhen } from '../../grounding/evidence.ts';
import type { Excerpt } from '../../grounding/excerpt.ts';
import { excuseFor } from '../../grounding/excuses.ts';
import { folderOf, foldersUpFrom, manifestsOf } from '../../grounding/manifests.ts';
import type { Mention } from '../../grounding/mentions.ts';
import { presentEndingIn } from '../../grounding/path-outcomes.ts';
import { commandsOf } from '../../grounding/task-calls.ts';
import { linesIn, piecesIn, standsAlone } from '../../grounding/text-lines.ts';
import type { AlertKind } from '../kind.ts';
import { inInstructions, NO_LONGER_TRUE } from '../occurrences.ts';

const FAMILIES: Record<string, string[]>[] = [NODE_LOCKS, PYTHON_LOCKS];
const MANAGERS = FAMILIES.flatMap(Object.keys);
const NAME = `(${MANAGERS.join('|')})`;
const NAMES_MANAGER = new RegExp(`\\b${NAME}\\b`, 'i');
/** "Use yarn." and "Package manager: yarn". With more words it could be about a task or a registry. */
const CHOSEN = new RegExp(
  `(?:\\b(?:use[sd]?|using)[ *\`]+(?=\\w+[*\`]*(?:[.,;]|: |$| \\(| (?:as|for) (?:the |our |all |its )?(?:package|dependenc)| (?:instead|only|exclusively|workspaces)))|\\bpackage manager\\b(?: is)?[ *\`:|]+)${NAME}\\b`,
  'dgi',
);
/** Running a script works with any of them. These write a lock file, or need one. */
const INSTALLS = /^(?:install|i|ci|add|sync|lock)$/;

/** Whether a sentence tells its reader to run the command. Any other may as well warn of it, or tell of another place. */
function isOrdered({ text }: Excerpt, choice: Choice): boolean {
  const before =
    text
      .slice(0, choice.offset)
      .split(/\n|[.!] |: (?=run|use)/i)
      .at(-1) ?? '';
  const after = text.slice(text.indexOf('`', choice.offset) + 1);
  return (
    /^[\W\d]*(?:(?:first|then|always),? )?(?:run|use|(?:install|add|set up)\b.* (?:with|using|via)) `$/i.test(
      before,
    ) ||
    (standsAlone(text, choice) && /^ *(?:$|[\r\n.|:(–—-])/.test(after))
  );
}

const filesByName = memoize((codebase: Codebase) =>
  groupsOf(codebase.files(), (path) => posix.basename(path)),
);

interface Choice extends Mention {
  /** It installs all dependencies, which every rival does by `install`. */
  isPlainInstall?: boolean;
}

/** Whether the commands before one, in its block or span, clone another project or enter a folder that this one lacks. */
function isInOtherProject(codebase: Codebase, before: string): boolean {
  const commands = before.slice(before.lastIndexOf('`') + 1);
  const cloned = /git clone \S*?([\w.-]+?)(?:\.git)?\s/.exec(commands)?.[1];
  if (cloned) return !manifestsOf(codebase).some(({ name }) => name?.split('/').at(-1) === cloned);
  const entered = /.*\bcd +(?:\.\/)?(\S*[\w-]|\.\.)/s.exec(commands)?.[1] ?? '..';
  return entered !== '..' && presentEndingIn(codebase, entered).length === 0;
}

function choicesIn(codebase: Codebase, text: string): Choice[] {
  const ownPackages = manifestsOf(codebase).map(({ name }) => name);
  const commands = piecesIn(text).flatMap((piece) =>
    (NAMES_MANAGER.test(piece.text) ? commandsOf(piece) : []).flatMap(
      ([program, verb, ...args]): Choice | [] => {
        if (!MANAGERS.includes(program.value) || !verb || !INSTALLS.test(verb.value)) return [];
        // These tell the project's users how to get it, or set up a tool.
        if (
          args.some(
            ({ value }) =>
              /^(?:-g|--global|--no-save)$/.test(value) ||
              ownPackages.includes(value.replace(/(?<=.)@.*/, '')),
          )
        )
          return [];
        const { offset, line, setting } = piece;
        if (isInOtherProject(codebase, text.slice(0, offset + program.from))) return [];
        const isPlainInstall = verb.value === 'install' && args.length === 0;
        return {
          kind: 'command',
          text: piece.text.slice(program.from, verb.to),
          path: program.value,
          offset: offset + program.from,
          line,
          setting,
          isPlainInstall,
        };
      },
    ),
  );
  const statements = linesIn(text).flatMap(({ text: source, offset, line, isCode }) =>
    (isCode ? [] : [...source.matchAll(CHOSEN)]).map(({ 1: name = '', indices }): Choice => {
      return {
        kind: 'command',
        text: name,
        path: name.toLowerCase(),
        offset: offset + (indices?.[1]?.[0] ?? 0),
        line,
        setting: 'prose',
      };
    }),
  );
  return [...commands, ...statements];
}

/** Whether a text needs its manager for more than installing, or than running a script with npm, which comes with Node. */
function reliesOn({ text }: Excerpt, manager: string, locks: readonly string[] = []): boolean {
  const rest = text.replace(/\b\w+ install\b|\bnpm (?:run|test|start)\b/g, '');
  return new RegExp(`\\b${manager}\\b`, 'i').test(rest) || locks.some((lock) => rest.includes(lock));
}

function check(codebase: Codebase, excerpt: Excerpt, choice: Choice): Occurrence | null {
  const { path: manager, text, offset } = choice;
  const family = FAMILIES.find((each) => manager in each) ?? {};
  const folders = foldersUpFrom(excerpt.folder ?? '');
  const locksOf = (name: string) =>
    (family[name] ?? []).flatMap((file) => filesByName(codebase).get(file) ?? []).filter(codebase.exists);
  const isAskedFor = manifestsOf(codebase).some((manifest) => manifest.manager === manager);
  if (isAskedFor || locksOf(manager).length > 0) return null;
  const rivals = Object.keys(family).flatMap((name) =>
    locksOf(name)
      .filter((path) => folders.includes(folderOf(path)))
      .map((path) => ({ name, path })),
  );
  const [rival] = rivals;
  // A text that offers the right one too only gives a choice.
  const offersRight = rivals.some(({ name }) =>
    new RegExp(`\\b${name} (?:install|i|ci|add|sync)\\b|\\bor\\W+${name}\\b|\\b${name}\\W+or\\b`, 'i').test(
      excerpt.text,
    ),
  );
  if (!rival || offersRight || excuseFor(excerpt, choice)) return null;
  const eventsOf = (path: string) => eventsByPath(codebase.history).get(path) ?? [];
  const [removal] = (family[manager] ?? []).flatMap((file) =>
    eventsOf(posix.join(folderOf(rival.path), file)),
  );
  const wasRight = removal && !excerpt.isWrittenAfter(offset, removal.age);
  if (!wasRight && (excerpt.isPortable || (choice.setting === 'span' && !isOrdered(excerpt, choice))))
    return null;
  const added = eventsOf(rival.path).find(({ kind }) => kind === 'added');
  const commit = commitAt(
    codebase.history,
    Math.min(added?.age ?? UNCOMMITTED, removal?.age ?? Number.POSITIVE_INFINITY),
  );
  const isOnlyRival = rivals.every(({ name }) => name === rival.name);
  return {
    text,
    offset,
    line: excerpt.lineOf(choice.line),
    path: manager,
    evidence: `${text}: the only lock file is ${rival.name}'s, ${rival.path}${removal ? `, as ${manager}'s was removed${describeWhen(commitAt(codebase.history, removal.age))}` : ''}`,
    correction:
      choice.isPlainInstall && isOnlyRival && !reliesOn(excerpt, manager, family[manager])
        ? `${rival.name} ${rival.name === 'uv' ? 'sync' : 'install'}`
        : undefined,
    causes: [commit?.hash ?? null],
  };
}

export const WRONG_MANAGER: AlertKind = {
  name: 'wrong-manager',
  occurrencesIn: inInstructions((codebase, excerpt) =>
    NAMES_MANAGER.test(excerpt.text)
      ? choicesIn(codebase, excerpt.text).flatMap((choice) => check(codebase, excerpt, choice) ?? [])
      : [],
  ),
  overview: NO_LONGER_TRUE,
};

// Finds whether the task that a command runs still exists, and else what became of it.

import { posix } from 'node:path';
import { groupsOf } from '../../lib/base/groups.ts';
import { escapeRegex } from '../../lib/base/literal.ts';
import { memoize } from '../../lib/base/memo.ts';
import type { Codebase } from '../../model/grounding/codebase.ts';
import { commitAt, eventsByPath } from '../../model/grounding/git-history.ts';
import { manifestFormatOf } from '../../model/manifests/formats.ts';
import type { Manifest } from '../../model/manifests/manifest.ts';
import type { Excerpt, Outcome } from './excerpt.ts';
import { excuseFor } from './excuses.ts';
import {
  changesOfKey,
  folderOf,
  foldersUpFrom,
  isBelow,
  manifestPathsIn,
  manifestsFor,
  manifestsOf,
} from './manifests.ts';
import { outcomeOfPath, presentEndingIn } from './path-outcomes.ts';
import { callRenamed, type TaskCall } from './task-calls.ts';

const MAX_RENAMES = 10;

const isFor = ({ runner }: TaskCall, path: string) => manifestFormatOf(path)?.runner === runner;

function canRun({ tasks, versions }: Manifest, { path: name, runner, isShorthand }: TaskCall): boolean {
  // Without a script of that name, these run the program of a dependency.
  const isProgram = name !== 'test' && versions?.has(name === 'tsc' ? 'typescript' : name);
  if (tasks?.has(name) || ((isShorthand || runner === 'python') && isProgram)) return true;
  return [...(tasks?.keys() ?? [])].some(
    (key) =>
      key.includes('%') && new RegExp(`^${key.split(/%+/, 3).map(escapeRegex).join('.*')}$`).test(name),
  );
}

const MISE_SCRIPT = /(?:^|\/)\.?mise[-/]tasks\/(.+?)(?:\/_default)?(?:\.\w+)?$/;

/** mise also runs the scripts in its task folders, each by its path there. */
const miseTaskAt = (path: string) => MISE_SCRIPT.exec(path)?.[1]?.replaceAll('/', ':');

const miseScriptsOf = memoize(
  ({ files, exists }: Codebase) =>
    new Set(
      files()
        .filter((path) => MISE_SCRIPT.test(path) && exists(path))
        .map(miseTaskAt),
    ),
);

/** How each script that once was this task of mise ended. */
const endsOfScripts = (codebase: Codebase, name: string) =>
  [...eventsByPath(codebase.history).keys()].flatMap((path) => {
    const outcome = miseTaskAt(path) === name && outcomeOfPath(codebase, path);
    if (!outcome) return [];
    return { path, age: outcome.ended, to: outcome.doubt ? undefined : miseTaskAt(outcome.movedTo ?? '') };
  });

/** The folders of the packages that `--filter` and the like choose. */
function foldersOfWorkspace(codebase: Codebase, call: TaskCall, wanted: string): string[] {
  const isWanted = (name: string) =>
    /[*.]{3}|\*/.test(wanted) || name === wanted || name.endsWith(`/${wanted}`);
  return manifestsOf(codebase)
    .filter(
      ({ path, name = '' }) =>
        isFor(call, path) && [name, folderOf(path), `./${folderOf(path)}`].some(isWanted),
    )
    .map(({ path }) => folderOf(path));
}

/** The folders that a `cd` may lead to. A short name counts wherever it is. */
function foldersNamed(codebase: Codebase, { folder = '' }: Excerpt, written: string): string[] {
  if (written === '/') return [''];
  const exact = [folder, '']
    .map((base) => posix.join(base, written).replace(/\/$/, '').replace(/^\.$/, ''))
    .filter((path) => !path.startsWith('..') && (path === '' || codebase.exists(path)));
  return exact.length > 0 ? exact : presentEndingIn(codebase, written.replace(/^(?:\.+\/)+|\/$/g, ''));
}

/** The manifests that a command may mean, the likeliest first. */
function manifestsMeantBy(codebase: Codebase, excerpt: Excerpt, call: TaskCall): string[] {
  const pathsIn = (folder: string) => manifestPathsIn(codebase, folder).filter((path) => isFor(call, path));
  const nearestTo = (folder: string) =>
    foldersUpFrom(folder)
      .map(pathsIn)
      .find(({ length }) => length > 0) ?? [];
  if (call.workspace) return foldersOfWorkspace(codebase, call, call.workspace).flatMap(pathsIn);
  if (call.folders.length > 0)
    return call.folders.flatMap((written) => foldersNamed(codebase, excerpt, written)).flatMap(nearestTo);
  // A package's own instructions mean its own task, if it has ever had one of that name.
  const own = excerpt.folder && !/\broot\b/i.test(excerpt.text) ? nearestTo(excerpt.folder) : [];
  if (own.some((path) => changesOfKey(codebase, path, 'tasks', call.path).length > 0)) return own;
  // In a block of commands, another line's path says nothing of where this one runs.
  const mentions = excerpt.mentions.filter(({ setting, line }) => setting !== 'code' || line === call.line);
  const words = [
    ...mentions.map(({ path }) => path),
    ...(excerpt.headings ?? [])
      .join(' ')
      .toLowerCase()
      .split(/[^\w./-]+/),
  ];
  const named = words.flatMap((word) => (word ? foldersNamed(codebase, excerpt, word) : [])).filter(Boolean);
  return [...foldersUpFrom(excerpt.folder ?? '').flatMap(pathsIn), ...named.flatMap(nearestTo)];
}

const changesByAge = memoize((changes: ReturnType<Codebase['changesOf']>) =>
  groupsOf(changes, ({ age }) => age),
);

/** The commit that last removed a task, and the task that took its recipe there. */
function endOfTask(
  codebase: Codebase,
  path: string,
  name: string,
  renames = 0,
): { age: number; to?: string } | null {
  const [end] = changesOfKey(codebase, path, 'tasks', name);
  if (!end || end.after !== undefined) return null;
  const heirs = (changesByAge(codebase.changesOf(path)).get(end.age) ?? []).filter(
    ({ section, before, after }) =>
      section === 'tasks' && before === undefined && after && after === end.before,
  );
  const to = heirs.length === 1 && renames < MAX_RENAMES ? heirs[0]?.key : undefined;
  const isThere = to !== undefined && codebase.manifestAt(path)?.tasks?.has(to);
  return { age: end.age, to: to && !isThere ? endOfTask(codebase, path, to, renames + 1)?.to : to };
}

export function resolveTask(codebase: Codebase, excerpt: Excerpt, call: TaskCall): Outcome | null {
  const { path: name, offset } = call;
  const paths = manifestsMeantBy(codebase, excerpt, call);
  if (paths.some((path) => codebase.exists(path) && !codebase.manifestAt(path))) return null;
  // Without a script, `npm start` runs this file.
  if (
    call.text === 'npm start' &&
    paths.some((path) => codebase.exists(posix.join(folderOf(path), 'server.js')))
  )
    return null;
  if (call.runner === 'mise' && miseScriptsOf(codebase).has(name)) return null;
  const runnable = manifestsOf(codebase).filter(
    (manifest) => isFor(call, manifest.path) && canRun(manifest, call),
  );
  // A file such as `tools/lint.mk` is there to be included.
  if (runnable.some(({ path }) => paths.includes(path) || /\.(?:mk|make|just)$/.test(path))) return null;
  const inManifests = paths.flatMap((path) => {
    const ended = endOfTask(codebase, path, name);
    return ended ? { ...ended, path } : [];
  });
  // A task may have gone from the manifest into a script, and only later for good.
  const [end] = [
    ...inManifests.slice(0, 1),
    ...(call.runner === 'mise' ? endsOfScripts(codebase, name) : []),
  ].sort((a, b) => a.age - b.age);
  const excuse = excuseFor(
    excerpt,
    call,
    end?.to !== undefined && excerpt.isWrittenBefore?.(offset, end.age),
  );
  if (!end) {
    // `bun run` and `uv run` also take a file.
    const mayBeFile = call.runner === 'python' || /\.[cm]?[jt]sx?$/.test(name);
    const isWorthHint =
      paths.length > 0 && runnable.length === 0 && !call.isShorthand && !call.isNameOnly && !mayBeFile;
    return isWorthHint && !excuse && !excerpt.isPortable ? { state: 'unknown', path: name } : null;
  }
  // Written after the task went, it may mean another package's, or another project's.
  if (
    excerpt.isWrittenAfter(offset, end.age) &&
    (excerpt.isPortable || (runnable.length > 0 && call.folders.length === 0 && !call.workspace))
  )
    return null;
  const commit = commitAt(codebase.history, end.age);
  if (excuse) return { state: 'unknown', path: name, commit, excuse };
  return {
    state: end.to ? 'moved' : 'removed',
    path: name,
    declaredIn: end.path,
    elsewhere: runnable.find((manifest) => manifestsFor(codebase, '').own.includes(manifest))?.path,
    commit,
    since: commit?.hash,
    movedTo: end.to,
    // Where a package above still has the task, the text may mean that one. A later line may call it gone.
    correction:
      end.to &&
      !excerpt.isWrittenAfter(offset, end.age) &&
      !runnable.some(({ path }) => isBelow(folderOf(path), end.path))
        ? callRenamed(call, end.to)
        : undefined,
  };
}

/** Whether some task makes this folder, as `mkdir build` does. */
export function isMadeByTask(codebase: Codebase, path: string): boolean {
  const making = new RegExp(
    `(?:\\bmkdir\\b[^;&|\\n]*\\s|>\\s*|\\s(?:-[od]|--out[\\w-]*)[ =])["']?(?:\\./)?${escapeRegex(path)}(?![\\w.-])`,
  );
  return manifestsOf(codebase).some(({ tasks }) =>
    [...(tasks?.values() ?? [])].some((recipe) => making.test(recipe)),
  );
}

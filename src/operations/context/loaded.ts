// What an agent client starts a conversation with, and what it misses.

import { posix, resolve } from 'node:path';
import { HOSTS, isInstallable, isInUse } from '../../hosts/all.ts';
import type { Host, InstallableHost } from '../../hosts/host.ts';
import type { LoadedFiles, MissedFile } from '../../hosts/loaded-files.ts';
import { cachedMachine } from '../../hosts/machine-files.ts';
import { findSkills, tokensOfLine } from '../../hosts/skills.ts';
import { Refusal } from '../../lib/base/errors.ts';
import { groupsOf } from '../../lib/base/groups.ts';
import { lazy } from '../../lib/base/memo.ts';
import { isWithin, slashed } from '../../lib/base/paths.ts';
import { estimateTokens } from '../../lib/text/tokens.ts';
import { plural } from '../../lib/text/words.ts';
import { isRule, type Lesson, type SkillKind } from '../../model/lessons/lesson.ts';
import { assemble } from '../../rules/context/assembly.ts';
import { storeCauseOf } from '../../rules/context/gates.ts';
import { isSkipped } from '../../snapshot/discovery/readers.ts';
import { lessonsAt } from '../../snapshot/indexes.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import { POINTED_FORMAT } from '../../stores/project/formats.ts';
import type { Machine } from '../../stores/store.ts';
import { isInside, realPathOf } from '../../workspace/system/confinement.ts';
import { isFolder } from '../../workspace/system/environment.ts';
import { machineAt } from '../../workspace/system/machine.ts';
import type { Caller } from '../caller.ts';
import { hookRequest, INTRODUCTION } from './moments.ts';
import { type LessonRoute, routeTo } from './routes.ts';

interface WithLessons {
  /** Relative to the root or the home folder. */
  path: string;
  lessons: readonly Lesson[];
}

export interface LoadedContext {
  host: string;
  label: string;
  source: Host['source'];
  /** Its files exist in the project or the home folder. */
  isInUse: boolean;
  files: (WithLessons & { tokens: number; importer: string | null })[];
  /** The skills, commands and subagents that it is told of. */
  listed: (WithLessons & { kind: SkillKind; name: string; tokens: number; isBare: boolean })[];
  /** What assay's hook adds at the start. Null if no hook would run. */
  added: { tokens: number; count: number; titles: number; text: string } | null;
  route: LessonRoute;
  /** Whether any lesson could be served. */
  hasLessons: boolean;
  tokens: number;
  /** `isForeign` marks a file that is meant for another tool, or another folder. */
  missed: (WithLessons & { cause: string; isForeign: boolean; isDeferred?: boolean })[];
}

/** Returns the project's instruction files that the host's loader neither loaded nor reported as skipped. */
function unreportedFiles(
  loaded: LoadedFiles,
  { layout }: Snapshot,
  folder: string,
  label: string,
): MissedFile[] {
  const { root } = loaded.machine;
  const mentioned = new Set([...loaded.files, ...loaded.passedOver()].map(({ path }) => path));
  return [...layout.discovery.files].flatMap(([name, { format, routes, readers }]) => {
    const path = `${root}/${name}`;
    if (mentioned.has(path) || !isRule({ kind: 'lesson', store: format.store }) || format.generator)
      return [];
    if (format === POINTED_FORMAT)
      return { path, cause: 'comes later, when the pointer to it is followed', isDeferred: true };
    const [deeper] = routes.filter((route) => !isWithin(posix.join(root, route.folder), folder));
    const reader = readers.find(({ tool }) => tool === label);
    if (!deeper)
      return {
        path,
        cause: reader
          ? `is not loaded when ${label} starts in this folder`
          : `is not a file that ${label} reads`,
      };
    return {
      path,
      isDeferred: reader?.isOnVisit,
      cause: reader?.isOnVisit
        ? `comes later, when a file in ${deeper.folder}/ is read`
        : `is about ${deeper.folder}/, and is not loaded here`,
    };
  });
}

function addedAtStart(snapshot: Snapshot, host: InstallableHost, loaded: LoadedFiles, now: number) {
  const request = hookRequest(snapshot, host, { task: '', isStart: true }, () => loaded.text());
  const { selected, excluded, text: lessons } = assemble(snapshot, request, now);
  const text = lessons && INTRODUCTION + lessons;
  const titles = excluded.filter(({ code }) => code === 'title').length;
  return { tokens: estimateTokens(text), count: selected.length, titles, text };
}

export const describeAdded = ({ count, titles }: { count: number; titles: number }): string =>
  [(count > 0 || titles === 0) && plural(count, 'lesson'), titles > 0 && plural(titles, 'title')]
    .filter(Boolean)
    .join(', ');

/** Resolves `--from` against the current folder, or else the root. */
export function startingFolder(root: string, from?: string): string {
  if (from === undefined) return root;
  const folder = [resolve(from), resolve(root, from)]
    .filter(isFolder)
    .map(realPathOf)
    .find((path) => path && isInside(root, path));
  if (!folder)
    throw new Refusal(
      `--from ${from} is not a folder of this repository. Give the one in which the agent starts.`,
    );
  return slashed(folder);
}

export function loadedContext(
  { workspace, snapshot, actor }: Caller,
  host: Host,
  from = workspace.root,
  machine = cachedMachine(machineAt(workspace.root)),
): LoadedContext {
  const { name, label, source, load } = host;
  const loaded = load(machine, from);
  /** Returns a file with its lessons that the host loads, or with those that it skips. */
  function withLessons(path: string, areLoaded: boolean): WithLessons {
    const all = lessonsAt(
      snapshot,
      isWithin(machine.root, path) ? path.slice(machine.root.length + 1) : path,
    );
    const skipped = loaded.files.find((file) => file.path === path)?.skipped;
    return {
      path: loaded.shown(path),
      lessons: skipped ? all.filter(({ lines }) => isSkipped(skipped, lines) !== areLoaded) : all,
    };
  }
  const files = loaded.files.map(({ path, text, importer }) => ({
    ...withLessons(path, true),
    tokens: estimateTokens(text),
    importer: importer ? loaded.shown(importer) : null,
  }));
  // The app asks about every host, and shows the skills of one.
  const skills = lazy(() => findSkills(machine, host.skills, from));
  const listed = lazy(() =>
    skills().flatMap(({ path, openedAs, kind, name, line, bareLine }) => {
      if (!line) return [];
      const { lessons } = withLessons(path, true);
      return {
        path: loaded.shown(openedAs),
        lessons,
        kind,
        name,
        tokens: tokensOfLine(line),
        isBare: line === bareLine,
      };
    }),
  );
  const route = routeTo(host, machine, from);
  const added =
    route.by === 'hooks' && isInstallable(host) ? addedAtStart(snapshot, host, loaded, actor.now) : null;
  const missed = (list: readonly MissedFile[], isForeign: boolean) =>
    list.map(({ path, cause, isDeferred }) => ({
      ...withLessons(path, false),
      cause,
      isForeign,
      isDeferred,
    }));
  return {
    host: name,
    label,
    source,
    isInUse: isInUse(machine, host),
    files,
    added,
    route,
    hasLessons: snapshot.lessons.some((lesson) => !storeCauseOf(lesson, 'UNVERIFIED')),
    get listed() {
      return listed();
    },
    get tokens() {
      return [...files, ...listed()].reduce((sum, { tokens }) => sum + tokens, added?.tokens ?? 0);
    },
    get missed() {
      const dropped = skills().flatMap(({ path, cause }) => (cause ? { path, cause } : []));
      return [
        ...missed([...loaded.passedOver(), ...dropped], false),
        ...missed(unreportedFiles(loaded, snapshot, from, label), true),
      ];
    },
  };
}

/** Answers for the project's skills from the snapshot, as reading hundreds of them again delays the app's start. */
function withSkillsOf({ lessons }: Snapshot, machine: Machine): Machine {
  const texts = new Map<string, string>(
    lessons.flatMap(({ skill, path, file }) =>
      skill && file.encoding === 'utf-8' ? [[`${machine.root}/${path}`, file.text] as const] : [],
    ),
  );
  return {
    ...machine,
    read: (path) => texts.get(path) ?? machine.read(path),
    follow: (path) => (texts.has(path) ? path : machine.follow(path)),
  };
}

/** What each host loads. */
export function loadedContexts(caller: Caller): LoadedContext[] {
  const { root } = caller.workspace;
  const machine = withSkillsOf(caller.snapshot, cachedMachine(machineAt(root)));
  return HOSTS.map((host) => loadedContext(caller, host, root, machine));
}

/** The listed skills, commands and subagents as one line each, such as "12 skills". */
export const listedByKind = ({ listed }: Pick<LoadedContext, 'listed'>) =>
  [...groupsOf(listed, ({ kind }) => kind)].map(([kind, all]) => ({
    title: plural(all.length, kind),
    tokens: all.reduce((sum, { tokens }) => sum + tokens, 0),
    bare: all.filter(({ isBare }) => isBare).length,
    all,
  }));

/** For a host whose loading was not recorded from the client itself. */
export const DOCUMENTED_ONLY = 'This is read from its documentation, and was not recorded from the client.';

/** The hosts that start with none of the rules that this one does. */
export function unreachedBy(shown: LoadedContext, all: readonly LoadedContext[]): LoadedContext[] {
  const wordsFor = ({ files }: LoadedContext) =>
    files.flatMap(({ lessons }) => lessons.flatMap(({ words }) => words ?? []));
  const known = new Set(wordsFor(shown));
  return all.filter((other) => known.size > 0 && !wordsFor(other).some((words) => known.has(words)));
}

import { dirname, isAbsolute, join, relative, resolve } from 'node:path';
import { type Problem, problem, Unreadable } from '../../lib/base/errors.ts';
import { slashed } from '../../lib/base/paths.ts';
import { encodingFaults } from '../../lib/formats/encoding.ts';
import { entryPath } from '../../model/paths.ts';
import type { Actor } from '../../model/plan/plan.ts';
import { isNoteName, NOTE_FOLDERS, type Note, parseNote } from '../../rules/notes/note.ts';
import { ignoredAmong, PROBE_LESSON } from '../git/ignore.ts';
import { commitsByPath } from '../git/queries.ts';
import { linkFault } from '../load/scan.ts';
import { isInside, realPathOf } from '../system/confinement.ts';
import { causeOf, listFolder, readFile } from '../system/disk.ts';
import { isFolder } from '../system/environment.ts';
import { inSlices } from '../system/slices.ts';

/** Returns the path as it is stored and printed: relative if inside the root. */
export function shownPath(root: string, given: string): string {
  const path = realPathOf(resolve(given)) ?? resolve(given);
  return isInside(root, path) ? slashed(relative(root, path)) || '.' : path;
}

/** Reads the notes in the given files and folders, or else in the usual folders. */
export async function readNotes(
  root: string,
  given: readonly string[] = [],
): Promise<{ notes: Note[]; problems: Problem[] }> {
  const files = new Map<string, boolean>();
  const notes: Note[] = [];
  const problems: Problem[] = [];
  const visit = (folder: string) => {
    try {
      for (const dirent of listFolder(resolve(root, folder)).sort((a, b) => (a.name < b.name ? -1 : 1))) {
        const path = slashed(join(folder, dirent.name));
        if (dirent.name.startsWith('.') || dirent.name === 'node_modules') continue;
        const fault = dirent.isSymbolicLink() && isNoteName(path) && linkFault(root, path);
        if (fault) problems.push(problem(path, fault));
        else if (dirent.isDirectory()) visit(path);
        else if (isNoteName(path) && !/^(?:readme|index)\./i.test(dirent.name)) files.set(path, false);
      }
    } catch (error) {
      problems.push(problem(folder, `cannot be listed: ${causeOf(error)}.`));
    }
  };
  for (const folder of given.length === 0 ? NOTE_FOLDERS : []) {
    const fault = isFolder(join(root, folder)) && linkFault(root, folder);
    if (fault) problems.push(problem(folder, fault));
    else visit(folder);
  }
  for (const path of given.map((name) => shownPath(root, name))) {
    if (isFolder(resolve(root, path))) visit(path);
    else files.set(path, true);
  }
  await inSlices([...files], ([path, isNamed]) => {
    try {
      const file = readFile(resolve(root, path));
      if (!file) throw new Unreadable('does not exist. Check the path.');
      const note = parseNote(path, file.content.text, isNamed);
      if (note) notes.push(note);
      for (const fault of [...encodingFaults(file.content), ...(note?.faults ?? [])])
        problems.push(problem(path, fault));
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      problems.push(problem(path, error.message));
    }
  });
  return { notes, problems };
}

/** Adds to each note the author time of its last commit, which survives a rebase. */
export function withCommitTimes(root: string, notes: readonly Note[]): readonly Note[] {
  const folders = new Set(
    notes.filter(({ path }) => !isAbsolute(path)).map(({ path }) => `:(literal)${dirname(path)}`),
  );
  if (folders.size === 0) return notes;
  const times = commitsByPath(root, '%at', '--', ...folders);
  return notes.map((note) => {
    const committedAt = 1000 * Number(times.get(note.path)?.[0]) || undefined;
    return {
      ...note,
      committedAt,
      lessons: note.lessons.map((lesson) => ({ ...lesson, source: { ...lesson.source, committedAt } })),
    };
  });
}

/** Sets `isPersonal` on notes that git ignores, and on those outside the repository unless a person named them. */
export async function withScopes(
  root: string,
  notes: readonly Note[],
  { isAgent = false }: Actor,
): Promise<Note[]> {
  if (notes.length === 0) return [];
  const destinations = [entryPath('pending', 'a-new-entry'), PROBE_LESSON];
  const ignored = await ignoredAmong(root, [...notes.map(({ path }) => path), ...destinations]);
  const reachesGit = !destinations.every((path) => ignored.has(path));
  return notes.map((note) => ({
    ...note,
    isPersonal: reachesGit && (isAbsolute(note.path) ? isAgent : ignored.has(note.path)),
  }));
}

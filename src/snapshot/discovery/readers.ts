// Which tools load each file, and when. Uses the hosts' loaders, so labels agree with `context loaded`.

import { posix } from 'node:path';
import { LOADERS } from '../../hosts/all.ts';
import type { Loader } from '../../hosts/host.ts';
import type { LoadFault } from '../../hosts/load-faults.ts';
import { type LoadedFiles, UTF_16_FAULT } from '../../hosts/loaded-files.ts';
import { describeTrigger } from '../../hosts/triggers.ts';
import { copyOf } from '../../lib/base/memo.ts';
import { isWithin } from '../../lib/base/paths.ts';
import type { Content } from '../../lib/formats/encoding.ts';
import type { Range } from '../../lib/markdown/parse.ts';
import { firstFew } from '../../lib/text/words.ts';
import { type Lesson, type Loading, RULES_STORE } from '../../model/lessons/lesson.ts';
import type { Machine, ParsedStoreFile } from '../../stores/store.ts';
import type { DiscoveredFile, FileReader } from './types.ts';

interface Reached {
  /** From the root. */
  path: string;
  /** The folder of the project for which it is loaded. Empty for all of it. */
  folder: string;
  reader: FileReader;
}

const AT_START = 'in every conversation';

function reachedBy({ label, source, load }: Loader, machine: Machine, folders: readonly string[]) {
  const { root } = machine;
  const fromRoot = (path: string) => posix.relative(root, path);
  const reached = new Map<string, Reached>();
  const faults: [path: string, fault: LoadFault][] = [];
  function collect(loaded: LoadedFiles, folder: string, when: string, isOnVisit = false): void {
    const { files, deferred } = loaded;
    for (const [path, fault] of loaded.faults) faults.push([fromRoot(path), fault]);
    // At the root, a trigger replaces "in every conversation". In a folder, both apply.
    const inFolder = folder === '' ? '' : `, ${when}`;
    for (const { path, openedAs, importer, skipped, trigger } of [...files, ...deferred]) {
      const belongsHere = folder === '' || isWithin(`${root}/${folder}`, importer ?? openedAs);
      if (reached.has(path) || !isWithin(root, path) || !belongsHere) continue;
      const reader = {
        tool: label,
        when: trigger ? describeTrigger(trigger) + inFolder : when,
        as: openedAs === path ? undefined : fromRoot(openedAs),
        importer: importer && fromRoot(importer),
        globs: trigger?.on === 'files' ? trigger.globs : undefined,
        skipped,
        isOnVisit,
        isDocumented: source === 'documented',
      };
      reached.set(path, { path: fromRoot(path), folder, reader });
    }
  }
  collect(load(machine, root), '', AT_START);
  for (const folder of folders) {
    collect(load(machine, root, `${root}/${folder}`), folder, `when working in ${folder}/`, true);
    collect(load(machine, `${root}/${folder}`), folder, `when started in ${folder}/`);
  }
  return { reached: [...reached.values()], faults };
}

/** Every project file that a tool loads, from the root or from one of these folders, and what keeps a tool from a text. */
export function readersIn(machine: Machine, folders: readonly string[]) {
  const outermostFirst = [...new Set(folders)].filter(Boolean).sort();
  const byTool = LOADERS.map((loader) => reachedBy(loader, machine, outermostFirst));
  return {
    reached: byTool.flatMap(({ reached }) => reached),
    faults: byTool.flatMap(({ faults }) => faults),
  };
}

/** Whether a rule's last line, counted from 1, is in one of the skipped ranges. */
export const isSkipped = (skipped: readonly Range[] = [], [, last]: readonly [number, number] = [0, 0]) =>
  skipped.some(({ start, end }) => last > start && last <= end);

function describeReader({ tool, when, as, importer }: FileReader): string {
  const via = importer ? ` (imported by ${importer})` : as ? ` (as ${as})` : '';
  return `${tool}, ${when}${via}`;
}

function loadingOf({ format, routes, pointedFor }: DiscoveredFile, readers: readonly FileReader[]): Loading {
  const generated = new Set(routes.flatMap(({ how, name }) => (how === 'generator' ? name : [])));
  const names = firstFew([...generated], 3, String).join(', ');
  return {
    labels: readers.map(describeReader),
    readers: readers.map(({ tool }) => tool),
    documented: readers.flatMap(({ tool, isDocumented }) => (isDocumented ? tool : [])),
    meantFor: pointedFor ?? routes.map((route) => route.format.who),
    isBehindPointer: pointedFor !== undefined,
    folder: routes[0]?.folder ?? '',
    globs: readers.find(({ globs }) => globs)?.globs ?? '',
    isAtStart: readers.some(({ when }) => when === AT_START),
    isOnDemand: routes.every((route) => route.format.isOnDemand),
    regeneration:
      format.generator && `Run \`${format.generator}\` to write ${names || "the agents' files"} again.`,
  };
}

export function readDiscovered(discovered: DiscoveredFile, path: string, file: Content): ParsedStoreFile {
  const { format, scope, readers } = discovered;
  const parsed = format.shape.read({ store: format.store, scope, path, file }, path);
  const usual = loadingOf(discovered, readers);
  const labelled = (lesson: Lesson) => {
    const actual = readers.filter(({ skipped }) => !isSkipped(skipped, lesson.lines));
    return copyOf(lesson, {
      ...(discovered.skill && { skill: discovered.skill }),
      loading: actual.length === readers.length ? usual : loadingOf(discovered, actual),
    });
  };
  const isGarbled = format.store === RULES_STORE && /^utf-16.*bom/.test(file.encoding);
  return {
    ...parsed,
    lessons: parsed.lessons?.map(labelled),
    ...(isGarbled && { warnings: [`${UTF_16_FAULT}.`, ...(parsed.warnings ?? [])] }),
  };
}

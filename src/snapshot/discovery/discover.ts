// Finds a project's knowledge files among all its files, and asks the hosts which of them they load.

import { cachedMachine } from '../../hosts/machine-files.ts';
import { lazy } from '../../lib/base/memo.ts';
import { RULES_STORE, SKILLS_STORE } from '../../model/lessons/lesson.ts';
import { POINTED_FORMAT, ruleFormat, SKILL_FORMATS } from '../../stores/project/formats.ts';
import { documentsNamedIn } from './documents.ts';
import { replaceGenerated } from './generated.ts';
import type { Matcher } from './matching.ts';
import { misnamedIn } from './misnamed.ts';
import { readersIn } from './readers.ts';
import { discoverSkills } from './skills.ts';
import type { Checkout, DiscoveredFile, Discovery, FileRoute } from './types.ts';

/** `isTaken` is true for files that another store already reads. `isKept` says whether a skill has a review. Without it, skills are not searched for. */
export function discoverFiles(
  checkout: Checkout,
  { matchOf, isLeftOut }: Matcher,
  isTaken: (path: string) => boolean,
  isKept?: (path: string) => boolean,
): Discovery {
  const machine = cachedMachine(checkout.machine);
  const files = new Map<string, DiscoveredFile>();
  const faults = new Map<string, string>();

  /** Records a route to a file, unless the file is excluded. */
  function add(name: string, route: FileRoute): void {
    const target = isLeftOut(name) ? null : checkout.follow(name);
    if (target && 'fault' in target) faults.set(name, target.fault);
    if (!target || 'fault' in target || isLeftOut(target.path) || isTaken(target.path)) return;
    const { path } = target;
    const own = matchOf(path)?.format;
    const format = own && own.store !== SKILLS_STORE ? own : route.format;
    const isPersonal = format.isLocal ? !checkout.isTracked(path) : checkout.isIgnored(path);
    const scope = isPersonal ? 'personal' : 'team';
    const file = files.get(path) ?? { scope, format, routes: [], readers: [] };
    if (file.routes.some((each) => each.name === route.name)) return;
    file.routes.push(route.how === 'itself' && path !== name ? { ...route, how: 'link' } : route);
    const { who, when } = route.format;
    if (when) file.readers.push({ tool: who, when, as: path === name ? undefined : name });
    files.set(path, file);
  }

  for (const name of checkout.paths.toSorted()) {
    const match = matchOf(name);
    if (match && match.format.store !== SKILLS_STORE) add(name, { ...match, name, how: 'itself' });
  }
  const folders = [...files.values()].flatMap(({ routes }) =>
    routes.flatMap(({ format, folder }) => (format.when ? [] : folder)),
  );
  const loading = checkout.paths.length > 0 ? readersIn(machine, folders) : { reached: [], faults: [] };
  for (const { path, folder, reader } of loading.reached) {
    const { importer, tool } = reader;
    // A host also loads files that match no format: imports, and files listed in its settings.
    const format = ruleFormat(matchOf(importer ?? '')?.format.who ?? tool, '', /(?:)/);
    if (/\.mdc?$/i.test(path) && (importer || !files.has(path)))
      add(path, { format, folder, name: importer ?? path, how: importer ? 'import' : 'itself' });
    files.get(path)?.readers.push(reader);
  }
  // Rules behind a pointer are told to agents too, so they are reviewed and checked.
  const listed = lazy(() => new Set(checkout.paths));
  for (const [path, { format, routes, pointedFor }] of files) {
    const text = format.store === RULES_STORE ? machine.read(`${machine.root}/${path}`) : null;
    for (const name of documentsNamedIn(text ?? '', path)) {
      if (!files.has(name) && !matchOf(name) && listed().has(name))
        add(name, { format: POINTED_FORMAT, folder: '', name, how: 'itself' });
      const document = files.get(name);
      const tools = pointedFor ?? routes.map((route) => route.format.who);
      if (document?.format === POINTED_FORMAT)
        document.pointedFor = [...new Set([...(document.pointedFor ?? []), ...tools])];
    }
  }
  const misnamed = isKept ? misnamedIn(checkout.paths, machine) : [];
  for (const [name, fault, kind] of misnamed) {
    const format = kind ? SKILL_FORMATS[kind] : ruleFormat('An agent', '', /(?:)/);
    if (!files.has(name)) add(name, { format, folder: '', name, how: 'itself' });
    loading.faults.push([name, fault]);
  }
  for (const [path, fault] of loading.faults) {
    const file = files.get(path);
    if (!file || (fault.isOnlyIfUnread && file.readers.length > 0)) continue;
    if (!file.loadFaults?.some(({ text }) => text === fault.text))
      file.loadFaults = [...(file.loadFaults ?? []), fault];
  }
  replaceGenerated(files, faults, checkout);
  if (!isKept) return { files, faults };
  // A file that an instruction file imports is loaded whole, and so is listed by its rules.
  const skills = discoverSkills(checkout, machine, isLeftOut, isKept);
  return { files: new Map([...skills.files, ...files]), faults: new Map([...skills.faults, ...faults]) };
}

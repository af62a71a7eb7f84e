// Finds the project's skills, commands and subagents, each once, with the hosts that use it.

import { posix } from 'node:path';
import { HOSTS } from '../../hosts/all.ts';
import type { Host } from '../../hosts/host.ts';
import { settingsAt } from '../../hosts/machine-files.ts';
import { type FoundSkill, filesOf, findSkills, type SkillUse, tokensOfLine } from '../../hosts/skills.ts';
import { addTo, groupsOf } from '../../lib/base/groups.ts';
import { isWithin } from '../../lib/base/paths.ts';
import { isObject, toText } from '../../lib/formats/lenient-fields.ts';
import { withUnixLines } from '../../lib/formats/line-endings.ts';
import type { SkillDetails, SkillKind } from '../../model/lessons/lesson.ts';
import { SKILL_FORMATS } from '../../stores/project/formats.ts';
import { headOf } from '../../stores/skills/head.ts';
import { defaultNameOf, extentOf, isSkillFile, SKILL_FILE } from '../../stores/skills/store.ts';
import type { Machine } from '../../stores/store.ts';
import { skillFaultsOf } from './skill-faults.ts';
import type { Checkout, DiscoveredFile, Discovery, FileReader } from './types.ts';

const SOURCES = HOSTS.flatMap(({ skills }) => skills.sources).flatMap((source) =>
  source.folders.map((folder) => ({ folder, source })),
);
const FOLDERS = [...new Map(SOURCES.map((each) => [each.folder, each])).values()];
export const SKILL_FOLDERS = FOLDERS.map(({ folder }) => folder);
const IN_FOLDER = new RegExp(
  `^(.*?)/?(?<![^/])(${SKILL_FOLDERS.map((folder) => folder.replaceAll('.', '\\.')).join('|')})/(.+)`,
);

/** The kind of a file that is, or would be, a skill, command or subagent. */
export function skillKindOf(path: string): SkillKind | null {
  if (isSkillFile(path) && path.includes('/')) return 'skill';
  const [, , folder] = IN_FOLDER.exec(path) ?? [];
  const { source } = FOLDERS.find((each) => each.folder === folder) ?? {};
  return source?.files?.test(path) ? source.kind : null;
}

export const isInSkillFolder = (path: string): boolean => IN_FOLDER.test(path);

function readerOf(tool: string, isDocumented: boolean, project: string, { line }: FoundSkill): FileReader {
  const where = project ? ` in ${project}/` : '';
  const when = line
    ? `listed in every conversation${where}, for about ${tokensOfLine(line)} tokens`
    : `when it is called${where}`;
  return { tool, when, isDocumented };
}

/** Where a skill was installed from, by the lock file of `npx skills` or the front matter of `gh skill`. */
function sourceOf(machine: Machine, lock: unknown, path: string): string | undefined {
  const locked = isObject(lock) ? lock[defaultNameOf(path)] : undefined;
  if (isObject(locked) && locked.sourceType !== 'local') return toText(locked.source);
  const { metadata } = headOf(path, machine.read(`${machine.root}/${path}`) ?? '').fields;
  return (isObject(metadata) && toText(metadata['github-repo'])) || undefined;
}

/** The other files in each skill's folder, by that folder. */
function filesByFolder(paths: readonly string[], folders: ReadonlySet<string>): Map<string, string[]> {
  const files = new Map<string, string[]>();
  for (const path of folders.size > 0 ? paths : [])
    for (let end = path.lastIndexOf('/'); end > 0; end = path.lastIndexOf('/', end - 1))
      if (folders.has(path.slice(0, end)) && path.slice(end + 1) !== SKILL_FILE)
        addTo(files, path.slice(0, end), path.slice(end + 1));
  return files;
}

/** Why a skill that git lists, or that a link stands for, gave no text. */
function faultsIn(checkout: Checkout, machine: Machine, folder: string): [string, string][] {
  return machine.list(`${machine.root}/${folder}`).flatMap((name): [string, string][] => {
    const path = `${folder}/${name}/${SKILL_FILE}`;
    if (machine.read(`${machine.root}/${path}`) !== null) return [];
    const fault = checkout.whyUnreadable(`${folder}/${name}`, SKILL_FILE);
    return fault ? [fault] : [];
  });
}

export function discoverSkills(
  checkout: Checkout,
  machine: Machine,
  isLeftOut: (path: string) => boolean,
  isKept: (path: string) => boolean,
): Discovery {
  const { root } = machine;
  const fromRoot = (path: string) => path.slice(root.length + 1);
  const projects = [...new Set(['', ...checkout.paths.flatMap((path) => IN_FOLDER.exec(path)?.[1] ?? [])])]
    .filter((project) => !isInSkillFolder(`${project}/`) && (project === '' || !isLeftOut(`${project}/`)))
    .sort();
  const faults = new Map<string, string>();
  const found = new Map<
    string,
    { kind: SkillKind; project: string; names: string[]; readers: FileReader[]; uses: Map<Host, SkillUse> }
  >();
  for (const project of projects) {
    const start = posix.join(root, project);
    for (const { folder, source } of FOLDERS) {
      for (const [path, fault] of source.files
        ? []
        : faultsIn(checkout, machine, posix.join(project, folder)))
        if (!isLeftOut(path)) faults.set(path, fault);
      for (const opened of filesOf(machine, source, `${start}/${folder}`, true)) {
        const real = machine.follow(opened);
        // One that is linked in from elsewhere on this machine is not the project's to review.
        if (!isWithin(root, real) || [real, opened].some((each) => isLeftOut(fromRoot(each)))) continue;
        const skill = found.get(fromRoot(real)) ?? {
          kind: source.kind,
          project,
          names: [],
          readers: [],
          uses: new Map(),
        };
        found.set(fromRoot(real), { ...skill, names: [...skill.names, fromRoot(opened)] });
      }
    }
    for (const host of found.size > 0 ? HOSTS : [])
      for (const use of findSkills(machine, host.skills, start)) {
        const skill = isWithin(root, use.path) ? found.get(fromRoot(use.path)) : undefined;
        if (skill?.project !== project) continue;
        skill.uses.set(host, use);
        if (!use.cause) skill.readers.push(readerOf(host.label, host.source === 'documented', project, use));
      }
  }

  const others = filesByFolder(checkout.paths, new Set([...found.keys()].filter(isSkillFile).map(extentOf)));
  const lock = found.size > 0 ? settingsAt(machine, `${root}/skills-lock.json`).skills : null;
  const sameName = groupsOf(
    found,
    ([path, { kind, project }]) => `${project} ${kind} ${defaultNameOf(path)}`,
  );
  const copies = [...sameName.values()].flatMap((named) => [
    ...groupsOf(named, ([path]) =>
      named.length > 1
        ? `${withUnixLines(machine.read(`${root}/${path}`) ?? path)} ${checkout.hashOf(extentOf(path), others.get(extentOf(path)) ?? [])}`
        : '',
    ).values(),
  ]);
  const files = copies.map((group): [string, DiscoveredFile] => {
    const [[path, { kind, project, names }], ...mirrors] = group.toSorted(
      ([a], [b]) => Number(checkout.isIgnored(a)) - Number(checkout.isIgnored(b)) || (a < b ? -1 : 1),
    ) as [(typeof group)[number], ...typeof group];
    const own = others.get(extentOf(path)) ?? [];
    const skill: SkillDetails = {
      openedAs: names[0] ?? path,
      files: own,
      filesHash: own.length > 0 && isKept(path) ? checkout.hashOf(extentOf(path), own) : undefined,
      mirrors: mirrors.map(([each]) => each),
      links: group.flatMap(([real, each]) => each.names.filter((name) => name !== real).map(extentOf)),
      source: sourceOf(machine, lock, path),
    };
    const format = SKILL_FORMATS[kind];
    const readers = [
      ...new Map(group.flatMap(([, each]) => each.readers).map((reader) => [reader.tool, reader])).values(),
    ];
    const routes = [{ format, folder: project, name: path, how: 'itself' as const }];
    // Of identical copies, one that a host uses is enough.
    const uses = new Map(
      group.flatMap(([, each]) => [...each.uses]).sort(([, a], [, b]) => Number(!a.cause) - Number(!b.cause)),
    );
    const loadFaults = skillFaultsOf(
      machine,
      group.flatMap(([, each]) => each.names),
      uses,
    );
    const scope = checkout.isIgnored(path) ? 'personal' : 'team';
    return [path, { scope, format, routes, readers, skill, ...(loadFaults.length > 0 && { loadFaults }) }];
  });
  return { files: new Map(files), faults };
}

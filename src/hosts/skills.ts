// The skills, commands and subagents that a host finds, and what it tells the model of each. All paths are absolute.

import { memoizeRecent } from '../lib/base/memo.ts';
import { toBoolean } from '../lib/formats/lenient-fields.ts';
import { estimateTokens } from '../lib/text/tokens.ts';
import type { SkillKind } from '../model/lessons/lesson.ts';
import { headOf, type SkillHead } from '../stores/skills/head.ts';
import { defaultNameOf, SKILL_FILE } from '../stores/skills/store.ts';
import type { Machine } from '../stores/store.ts';
import { cutDescriptionIn, type LoadFault } from './load-faults.ts';
import { filesBelow, foldersDownTo } from './machine-files.ts';

export interface SkillFile extends SkillHead {
  /** The path by which the host opens it, and that path below the folder where it looked. */
  openedAs: string;
  below: string;
  machine: Machine;
}

/** What a host makes of one. With a `cause` it cannot be used. With neither, it is used only when a person calls it. */
export interface SkillUse {
  /** Its line in the list that every conversation starts with. */
  line?: string;
  /** What is left of that line once the list is over the host's budget. */
  bareLine?: string;
  /** Worded to follow its path. */
  cause?: string;
  /** The cause lies with the user or the machine, and not with the file. */
  isCircumstance?: boolean;
  /** How the host misreads a file that it does use. */
  misreading?: LoadFault;
}

export interface SkillSource {
  kind: SkillKind;
  /** Relative to a project folder. A new skill goes into the first. */
  folders: readonly string[];
  userFolders?(machine: Machine): string[];
  /** For commands and subagents: the names of their files. */
  files?: RegExp;
  /** Skills are found in subfolders too. */
  isDeep?: boolean;
  /** Of two with one name, only the first counts. */
  hasUniqueNames?: boolean;
  useOf(file: SkillFile): SkillUse;
}

export interface Skills {
  sources: readonly SkillSource[];
  /** It looks only in the folder where it starts, and not up to the repository's top. */
  staysInStart?: boolean;
  /** The most characters for the lines of skills and commands. */
  budget?: number;
}

export interface FoundSkill extends SkillUse {
  kind: SkillKind;
  /** Its real path. */
  path: string;
  openedAs: string;
  name: string;
}

const MAX_DEPTH = 5;

function skillFilesIn(machine: Machine, folder: string, depth: number): string[] {
  return machine
    .list(folder)
    .filter((name) => !name.startsWith('.') && name !== 'node_modules')
    .sort()
    .flatMap((name) => {
      const path = `${folder}/${name}/${SKILL_FILE}`;
      if (machine.read(path) !== null) return path;
      return depth > 1 ? skillFilesIn(machine, `${folder}/${name}`, depth - 1) : [];
    });
}

/** The files in one of a source's folders. `isDeep` also finds those that the host itself would not. */
export const filesOf = (
  machine: Machine,
  { files }: SkillSource,
  folder: string,
  isDeep?: boolean,
): string[] =>
  files
    ? filesBelow(machine, folder, (path) => files.test(path))
    : skillFilesIn(machine, folder, isDeep ? MAX_DEPTH : 1);

function foundIn(machine: Machine, source: SkillSource, projects: readonly string[]): FoundSkill[] {
  const folders = [
    ...projects.flatMap((project) => source.folders.map((folder) => `${project}/${folder}`)),
    ...(source.userFolders?.(machine) ?? []),
  ];
  const found = new Map<string, FoundSkill>();
  const names = new Map<string, string>();
  for (const folder of folders)
    for (const openedAs of filesOf(machine, source, folder, source.isDeep)) {
      const [path, text] = [machine.follow(openedAs), machine.read(openedAs)];
      if (text === null || found.has(path)) continue;
      const head = headOf(openedAs, text);
      const name = head.name || defaultNameOf(openedAs);
      const use = {
        misreading: cutDescriptionIn(text),
        ...source.useOf({ ...head, openedAs, below: openedAs.slice(folder.length + 1), machine }),
      };
      const isSecond = source.hasUniqueNames && !use.cause && names.has(name);
      found.set(path, {
        kind: source.kind,
        path,
        openedAs,
        name,
        ...(isSecond
          ? { cause: 'has the name of another', isCircumstance: !names.get(name)?.startsWith(`${folder}/`) }
          : use),
      });
      if (!use.cause && !isSecond) names.set(name, openedAs);
    }
  return [...found.values()];
}

/** Every name takes room first. The rest of each line is added, in order, while it fits. */
function withinBudget(found: readonly FoundSkill[], budget: number): FoundSkill[] {
  const sizeOf = (line?: string) => (line ? line.length + 1 : 0);
  const isCounted = ({ kind, line }: FoundSkill) => kind !== 'subagent' && line !== undefined;
  let room = budget - found.filter(isCounted).reduce((sum, { bareLine }) => sum + sizeOf(bareLine), 0);
  return found.map((skill) => {
    const extra = sizeOf(skill.line) - sizeOf(skill.bareLine);
    if (!isCounted(skill)) return skill;
    if (extra > room)
      return {
        ...skill,
        line: skill.bareLine,
        cause: skill.bareLine ? undefined : 'does not fit into its list of skills',
        isCircumstance: true,
      };
    room -= extra;
    return skill;
  });
}

export function findSkills(machine: Machine, skills: Skills, start: string): FoundSkill[] {
  const projects = skills.staysInStart ? [start] : foldersDownTo(start, machine.top).reverse();
  const found = skills.sources.flatMap((source) => foundIn(machine, source, projects));
  return skills.budget ? withinBudget(found, skills.budget) : found;
}

const MAX_CACHED_LINES = 4000;

/** What a line of a host's list costs. */
export const tokensOfLine = memoizeRecent((line: string) => estimateTokens(`${line}\n`), MAX_CACHED_LINES);

export const isForPeopleOnly = ({ fields }: SkillHead): boolean =>
  toBoolean(fields['disable-model-invocation']) === true;

/** Why a host that needs valid front matter with these keys leaves a file out, if it does. */
export function whyIncomplete(head: SkillHead, ...keys: ('name' | 'description')[]): SkillUse | null {
  if (head.frontMatter === 'broken') return { cause: 'has front matter that is not valid' };
  if (head.frontMatter !== 'valid') return { cause: 'does not start with front matter' };
  const missing = keys.find((key) => head[key] === '');
  return missing ? { cause: `has no ${missing}` } : null;
}

/** The form in which Gemini CLI and opencode list a skill. */
export const asXml = ({ name, description, openedAs }: SkillFile): SkillUse => ({
  line: `  <skill>\n    <name>${name}</name>\n    <description>${description}</description>\n    <location>${openedAs}</location>\n  </skill>`,
});

/** For a host whose form is not known. */
export const byNameAndDescription = (file: SkillFile): SkillUse =>
  whyIncomplete(file, 'description') ??
  (isForPeopleOnly(file)
    ? {}
    : { line: `- ${file.name || defaultNameOf(file.openedAs)}: ${file.description}` });

export const whenCalled = (): SkillUse => ({});

export const inHome =
  (...folders: string[]) =>
  ({ home }: Machine): string[] =>
    folders.map((folder) => `${home}/${folder}`);

/** The project's folders in which a host looks for skills. A new one goes into the first. */
export const skillFoldersOf = ({ sources }: Skills): readonly string[] =>
  sources.find(({ kind }) => kind === 'skill')?.folders ?? [];

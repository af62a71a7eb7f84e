// What a section is, and which files it is about. Both only shape a suggestion, which a person reads.

import { posix } from 'node:path';
import { countsOf } from '../../lib/base/groups.ts';
import { memoize } from '../../lib/base/memo.ts';
import { isWithin } from '../../lib/base/paths.ts';
import { replaceCode } from '../../lib/markdown/ranges.ts';
import type { Codebase } from '../../model/grounding/codebase.ts';
import type { Lesson } from '../../model/lessons/lesson.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import { tokensOfLessons } from '../details/facts.ts';
import { referencesOf } from '../grounding/items.ts';
import { CUES } from '../scoring/cues.ts';
import { termsOf } from '../search/terms.ts';

/** `steps` are followed now and then, `reference` is looked up, and `rules` apply to any work. */
export type SectionKind = 'steps' | 'reference' | 'rules';

const PROCEDURE =
  /^\W*(?:how to|adding|add (?:an?|new)\b|creating|writing an?\b|releas|deploy|publish|migrat|upgrad|troubleshoot|debugg|set(?:ting)? ?up|install|common (?:\w+ )?tasks)|(?:release|deployment|setup|procedure|process|runbook|steps|troubleshooting|debugging)\W*$/i;
const OBLIGES =
  /\b(?:must|should|always|prefer|ensure|make sure|required?)\b|必须|应该|请|ください|こと。?$/im;

function shareOf(rules: readonly Lesson[], test: (rule: Lesson) => boolean): number {
  return tokensOfLessons(rules.filter(test)) / Math.max(1, tokensOfLessons(rules));
}

function instructs({ body }: Lesson): boolean {
  const prose = replaceCode(body, 'code');
  return prose.length > body.length / 3 && (OBLIGES.test(prose) || CUES.order.test(prose.slice(0, 80)));
}

export function kindOfSection(name: string, rules: readonly Lesson[]): SectionKind {
  const steps = shareOf(rules, (rule) => rule.context?.isStep === true && instructs(rule));
  if (PROCEDURE.test(name) || steps > 0.6) return 'steps';
  return shareOf(rules, instructs) < 0.5 ? 'reference' : 'rules';
}

const ancestorsOf = (path: string): string[] =>
  path.includes('/') ? [...ancestorsOf(posix.dirname(path)), posix.dirname(path)] : [];

/** How many of the project's files each folder holds. */
const folderSizes = memoize((codebase: Codebase) => countsOf(codebase.files().flatMap(ancestorsOf), String));

const NAMED_GLOB = /(?<![\w/.-])([\w.-]+(?:\/[\w.-]+)*)\/\*/g;

/** The files and folders that a rule names, and that exist. */
export function pathsNamedBy(snapshot: Snapshot, rule: Lesson): string[] {
  const globbed = [...rule.body.matchAll(NAMED_GLOB)].map(([, folder = '']) => folder);
  const mentioned = referencesOf(snapshot, rule).flatMap(({ state, kind, path }) =>
    state === 'there' && kind === 'path' ? path : [],
  );
  return [...new Set([...globbed, ...mentioned])].filter((path) => snapshot.codebase?.exists(path));
}

export const isUnder = (path: string, folders: readonly string[]): boolean =>
  folders.some((folder) => isWithin(folder, path));

const [MIN_COVERED, MAX_FOLDERS, MAX_SHARE_OF_PROJECT] = [0.8, 3, 0.6];

export interface Scope {
  folders: string[];
  /** They hold nearly all the paths, and the section's heading names one of them. */
  isSure: boolean;
}

const IN_SKILLS = /(?:^|\/)\.\w+\/skills(?:\/|$)/;

/** Such a folder holds a project's parts, and is not one of them. */
const isContainer = (folder: string) =>
  /^(?:packages|apps|crates|services|libs|modules|src)$/.test(posix.basename(folder));

/** The few folders that the rules are about, going by the paths that they name. Null if that is most of the project. */
export function scopeOf(snapshot: Snapshot, name: string, rules: readonly Lesson[]): Scope | null {
  const { codebase } = snapshot;
  if (!codebase) return null;
  const sizes = folderSizes(codebase);
  // A document, a folder of them or a skill is there to be read, and says nothing of where the work is.
  const holdsOnlyDocuments = (path: string) =>
    sizes.has(path)
      ? codebase.files().every((file) => !isWithin(path, file) || file.endsWith('.md'))
      : path.endsWith('.md');
  const paths = [...new Set(rules.flatMap((rule) => pathsNamedBy(snapshot, rule)))].filter(
    (path) => !holdsOnlyDocuments(path) && !IN_SKILLS.test(path),
  );
  const counts = [
    ...countsOf(
      paths.flatMap((path) => [...ancestorsOf(path), ...(sizes.has(path) ? [path] : [])]),
      String,
    ),
  ];
  const isNamed = (folder: string) =>
    termsOf(posix.basename(folder)).some((term) => termsOf(name).includes(term));
  const isPart = (folder: string) =>
    !isContainer(folder) && (sizes.get(folder) ?? 0) <= MAX_SHARE_OF_PROJECT * codebase.files().length;
  // Rules about one file are mostly about its neighbours too, so the widest folder that is still a part is taken.
  const covering = counts
    .filter(([, count]) => count >= MIN_COVERED * paths.length)
    .map(([folder]) => folder);
  const single = covering.find(isNamed) ?? covering.find(isPart);
  if (single) return { folders: [single], isSure: isNamed(single) };
  // A subheading such as "iOS" names a folder too.
  const headings = new Set(
    rules.flatMap((rule) => rule.headings ?? []).map((heading) => heading.toLowerCase()),
  );
  const named = counts.filter(([folder, count]) => count > 1 || isNamed(folder)).sort((a, b) => b[1] - a[1]);
  const candidates = [
    ...[...sizes.keys()].filter((folder) => headings.has(folder.toLowerCase())),
    ...named.map(([folder]) => folder),
  ];
  const folders = [...new Set(candidates)]
    .filter((folder) => !folder.includes('/') && isPart(folder))
    .slice(0, MAX_FOLDERS);
  const covered = paths.filter((path) => isUnder(path, folders)).length;
  return folders.length > 0
    ? { folders: folders.sort(), isSure: folders.some(isNamed) && covered >= MIN_COVERED * paths.length }
    : null;
}

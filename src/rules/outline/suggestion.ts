// Suggests where a selection could go, and words the line that points there.

import { posix } from 'node:path';
import type { Host } from '../../hosts/host.ts';
import { skillFoldersOf } from '../../hosts/skills.ts';
import { withoutEmphasis } from '../../lib/markdown/inline.ts';
import { relativeLink } from '../../lib/markdown/links.ts';
import { isTitle } from '../../lib/markdown/tree.ts';
import { excerpt, orList, quote } from '../../lib/text/words.ts';
import { lessonsAt } from '../../snapshot/indexes.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import { escapeProse } from '../../stores/project/escaping.ts';
import { SKILL_FILE } from '../../stores/skills/store.ts';
import { isMainFile } from '../relations/rule-copies.ts';
import { STOP_WORDS } from '../search/terms.ts';
import type { Destination } from './destination.ts';
import type { Selection } from './move.ts';
import { kindOfSection, type Scope, type SectionKind, scopeOf } from './section-kind.ts';
import { partsOf, titleOf } from './sections.ts';

export interface Suggestions {
  kind: SectionKind;
  scope: Scope | null;
  /** For a scope: a rule file if a client in use has those, and a file in the folder if there is only one. */
  scoped?: Destination;
  nested?: Destination;
  /** Missing where git would ignore it. */
  skill?: Destination;
  document: Destination;
}

/** The second is for a project in which git ignores the first. */
const DOCUMENT_FOLDERS = ['docs/agents', 'agent-docs'];

const plain = (heading: string) =>
  withoutEmphasis(heading)
    .replace(/\[([^\]]*)\]\([^)]*\)/g, '$1')
    .replace(/^[^\p{L}\p{N}`]+/u, '')
    .replace(/^(?:\d+(?:\.\d+)*[.)]?|[IVX]+\.) +/, '')
    .trim();

/** What a selection is about: its section's heading or its file's title, or else the one that its first rule stands under. */
export function subjectOf({ path, rules, sections }: Selection): string {
  const [section] = sections;
  const named = section?.heading
    ? section
    : section?.children.find(({ heading }) => heading && isTitle(heading.node));
  const above = section ? '' : rules[0]?.headings?.slice(0, 3).findLast((each) => !each.includes(' · '));
  const name = named ? titleOf(named) : (above ?? '');
  return plain(name) || posix.parse(path).name;
}

/** The subheadings of a selection, as many as fit into this length. */
function topicsOf({ rules, sections }: Selection, length: number): string {
  const leaving = new Set(rules);
  const parts = sections.flatMap(partsOf).filter((part) => part.rules.some((rule) => leaving.has(rule)));
  const names = parts.map((part) => plain(titleOf(part)));
  const fitting = names.filter((_, at) => names.slice(0, at + 1).join(', ').length <= length);
  return fitting.join(', ') + (fitting.length > 0 && fitting.length < names.length ? ' and more' : '');
}

/** The subject, and what it covers. */
export const describeSubject = (selection: Selection): string =>
  [excerpt(subjectOf(selection), 100), topicsOf(selection, 300)].filter(Boolean).join(': ');

/** A name from a heading's first words. */
function fileNameOf(heading: string): string {
  const text = heading
    .normalize('NFKD')
    .toLowerCase()
    .replace(/\p{M}|\(.*?\)|['’]/gu, '');
  const words = (text.match(/[a-z\d]+/g) ?? []).slice(0, 5);
  const name = words.slice(0, words.findLastIndex((word) => !STOP_WORDS.has(word)) + 1).join('-');
  return name.slice(0, 50).replace(/-$/, '') || 'notes';
}

/** One word, such as "Structure", says too little without the heading above it. */
function longNameOf(selection: Selection): string {
  const own = fileNameOf(subjectOf(selection));
  const parent = selection.sections[0]?.heading?.node.parent;
  return own.includes('-') || parent?.kind !== 'heading' || isTitle(parent)
    ? own
    : `${fileNameOf(plain(parent.text))}-${own}`;
}

/** `hosts` are the clients in use that get the selection today. */
export function suggestionsFor(
  snapshot: Snapshot,
  selection: Selection,
  hosts: readonly Host[],
  isTaken: (path: string) => boolean,
): Suggestions {
  const subject = subjectOf(selection);
  const scope = scopeOf(snapshot, subject, selection.rules);
  const home = lessonsAt(snapshot, selection.path)[0]?.loading?.folder ?? '';
  function freePath(pathFor: (name: string) => string, fileName = fileNameOf(subject)): string {
    const candidate = (number: number) =>
      posix.join(home, pathFor(fileName + (number > 1 ? `-${number}` : '')));
    let number = 1;
    while (isTaken(candidate(number))) number++;
    return candidate(number);
  }
  const isShared = (folder: string) => !snapshot.codebase?.isIgnored(posix.join(home, folder, 'any/any.md'));
  const documents = DOCUMENT_FOLDERS.find(isShared) ?? DOCUMENT_FOLDERS[0];
  const foldersOf = ({ skills }: Host) => skillFoldersOf(skills);
  const readers = (folder: string) => hosts.filter((host) => foldersOf(host).includes(folder)).length;
  const [skills = '.agents/skills'] = hosts
    .flatMap((host) => foldersOf(host).slice(0, 1))
    .sort((a, b) => readers(b) - readers(a));
  const ruleFiles = hosts
    .flatMap((host) => host.ruleFiles)
    .find(({ scoping, folder }) => scoping && isShared(folder));
  const [folder, other] = scope?.folders ?? [];
  const description = describeSubject(selection);
  return {
    kind: kindOfSection(subject, selection.rules),
    scope,
    scoped:
      scope && ruleFiles && home === ''
        ? {
            path: freePath((name) => `${ruleFiles.folder}/${name}${ruleFiles.scoping?.extension}`),
            globs: scope.folders.map((each) => `${each}/**`),
            description,
          }
        : undefined,
    nested:
      folder && !other && folder !== home && !folder.startsWith('.') && isMainFile(selection.path)
        ? { path: `${folder}/${/^[A-Z]+\.md$/.exec(posix.basename(selection.path))?.[0] ?? 'AGENTS.md'}` }
        : undefined,
    skill: isShared(skills)
      ? {
          path: freePath((name) => `${skills}/${name}/${SKILL_FILE}`),
          description: skillDescriptionOf(selection),
        }
      : undefined,
    document: { path: freePath((name) => `${documents}/${name}.md`, longNameOf(selection)) },
  };
}

export const skillDescriptionOf = (selection: Selection): string =>
  `${describeSubject(selection)}. How that is done in this repository. Use it before any such task.`;

/** The suggestions, the most fitting first. */
export function inOrderOfFit({ kind, scope, scoped, nested, skill, document }: Suggestions): Destination[] {
  const byScope = [scoped, nested].filter((each) => each !== undefined);
  const byKind = (kind === 'steps' ? [skill, document] : [document, skill]).filter(
    (each) => each !== undefined,
  );
  return kind === 'rules' || scope?.isSure ? [...byScope, ...byKind] : [...byKind, ...byScope];
}

/** One line that tells an agent when to read the destination. `places` are the globs that it is for, if any. */
export function pointerTo(
  selection: Selection,
  { path, description }: Destination,
  places: readonly string[],
  isDescribed: boolean,
): string {
  const link = `[${path}](${relativeLink(selection.path, path)})`;
  if (places.length > 0)
    return escapeProse(`Before you work on ${orList(places.map((place) => `\`${place}\``))}, read ${link}.`);
  if (isDescribed)
    return escapeProse(`${description?.replace(/\s+/g, ' ').trim().replace(/[.:]$/, '')}: read ${link}.`);
  const topics = topicsOf(selection, 120);
  return escapeProse(
    `When a task touches on ${quote(subjectOf(selection))}, read ${link}.${topics && ` It covers ${topics}.`}`,
  );
}

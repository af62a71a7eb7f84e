// Suggests where a selection could go.

import { posix } from 'node:path';
import type { Host } from '../../hosts/host.ts';
import { skillFoldersOf } from '../../hosts/skills.ts';
import { isWithin } from '../../lib/base/paths.ts';
import { lessonsAt } from '../../snapshot/indexes.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import { SKILL_FILE } from '../../stores/skills/store.ts';
import { isMainFile } from '../relations/rule-copies.ts';
import type { Destination } from './destination.ts';
import { kindOfSection, type Scope, type SectionKind, scopeOf } from './section-kind.ts';
import type { Selection } from './selection.ts';
import {
  describeSubject,
  fileNameOf,
  fullSubjectOf,
  longNameOf,
  skillDescriptionOf,
  subjectOf,
} from './wording.ts';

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

/** The second is for a project in which git ignores the first, or which keeps its manual there. */
const DOCUMENT_FOLDERS = ['docs/agents', 'agent-docs'];
const MAX_OTHER_FILES = 10;
/** With one of these, all that is in `docs/` gets published. */
const SITE_CONFIG = /^(?:mkdocs\.ya?ml$|docs\/(?:conf\.py$|_config\.yml$|\.vitepress\/|docs\.json$))/;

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
  function freePath(
    pathFor: (name: string) => string,
    fileName = fileNameOf(fullSubjectOf(selection)),
  ): string {
    const candidate = (number: number) =>
      posix.join(home, pathFor(fileName + (number > 1 ? `-${number}` : '')));
    let number = 1;
    while (isTaken(candidate(number))) number++;
    return candidate(number);
  }
  const isShared = (folder: string) => !snapshot.codebase?.isIgnored(posix.join(home, folder, 'any/any.md'));
  const files = snapshot.codebase?.files() ?? [];
  function holdsManual(folder: string): boolean {
    const place = posix.join(home, folder);
    const others = files.filter((path) => isWithin(place, path) && lessonsAt(snapshot, path).length === 0);
    return (
      others.length > MAX_OTHER_FILES ||
      (folder.startsWith('docs/') && files.some((path) => SITE_CONFIG.test(path)))
    );
  }
  const documents =
    DOCUMENT_FOLDERS.find((folder) => isShared(folder) && !holdsManual(folder)) ?? DOCUMENT_FOLDERS[0];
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

/** The suggestions, the most fitting first. */
export function inOrderOfFit({ kind, scope, scoped, nested, skill, document }: Suggestions): Destination[] {
  const byScope = [scoped, nested].filter((each) => each !== undefined);
  const byKind = (kind === 'steps' ? [skill, document] : [document, skill]).filter(
    (each) => each !== undefined,
  );
  return kind === 'rules' || scope?.isSure ? [...byScope, ...byKind] : [...byKind, ...byScope];
}

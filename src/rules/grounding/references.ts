// Resolves a text's mentions as a reader would, and finds whether each exists, moved or was removed.

import { hasExtension } from '../../lib/base/paths.ts';
import type { Codebase, Reference } from '../../model/grounding/codebase.ts';
import { commitAt } from '../../model/grounding/git-history.ts';
import { SAME_RULE, similarity, termSetOf } from '../search/similarity.ts';
import type { Excerpt, Outcome } from './excerpt.ts';
import { excuseFor } from './excuses.ts';
import { type Mention, MODULE } from './mentions.ts';
import {
  bare,
  candidatesOf,
  existingPath,
  isSkipped,
  lookUp,
  mayBeWords,
  type PathCandidate,
} from './path-candidates.ts';
import { correctionOf, doubtAbout, isSaidToBeInRoot } from './path-corrections.ts';
import { firstAgeOf, otherCaseOf, type PathOutcome, wasRefilled, wasUntracked } from './path-outcomes.ts';
import { isMadeByTask } from './task-outcomes.ts';

/** Unlike `index.ts` or `config.json`, a name such as `.goreleaser.yaml` or `fare-views.sql` means one file. */
const UNCOMMON_NAME = /^(?:\.(?!env\b)\w+|[a-z\d]+[-_][\w-]+)\.\w+$/i;

/** Whether the mention is clearly a project path, and so worth a hint if it is not found. */
const isPlainlyPath = ({ path, setting }: Mention): boolean =>
  !/^[/@]/.test(path) &&
  (setting === 'link' ||
    (/\/./.test(path) &&
      (hasExtension(path) || (setting !== 'prose' && setting !== 'code' && /^\.\w|\/$/.test(path)))));

function excuseInHistory(
  codebase: Codebase,
  excerpt: Excerpt,
  { line }: Mention,
  { path, movedTo }: PathOutcome,
) {
  if (!movedTo) return wasRefilled(codebase, path) ? 'the folder has stood empty before' : undefined;
  const namesNewPlace = excerpt.mentions.some(
    (other) => other.line === line && candidatesOf(other, excerpt).some((each) => each.path === movedTo),
  );
  return namesNewPlace && hasExtension(movedTo) ? 'the line also names its new place' : undefined;
}

/** A file that is there in other capitals, which only some disks take for the same. A lone `readme.md` may mean any such file. */
function miscased(
  codebase: Codebase,
  excerpt: Excerpt,
  mention: Mention,
  candidates: readonly PathCandidate[],
): Outcome | undefined {
  const isExact =
    hasExtension(mention.path) && mention.setting !== 'prose' && !/^[^/]*\.md$/i.test(mention.path);
  if (!isExact || excerpt.isPortable) return undefined;
  for (const candidate of candidates) {
    const { path } = candidate;
    const movedTo = otherCaseOf(codebase, path);
    if (movedTo && codebase.exists(movedTo) && !excuseFor(excerpt, mention))
      return {
        state: 'moved',
        path,
        movedTo,
        correction: correctionOf(excerpt, mention, candidate, { path, movedTo }),
      };
  }
  return undefined;
}

/** Whether an earlier text of the file had the mention on much the same line. */
function wasOnlyReworded({ text }: Excerpt, mention: Mention, earlier: string): boolean {
  const terms = termSetOf(text.split('\n')[mention.line] ?? '');
  return earlier
    .split('\n')
    .some((line) => line.includes(mention.text) && similarity(termSetOf(line), terms) >= SAME_RULE);
}

function resolvePath(codebase: Codebase, excerpt: Excerpt, mention: Mention): Outcome | null {
  const candidates = candidatesOf(mention, excerpt);
  const end = bare(mention.path);
  const existing = candidates.map((candidate) => existingPath(codebase, candidate)).find(Boolean);
  if (existing) return { state: 'there', path: existing };
  const mayBeRoute = /^\/[\w-]+$/.test(mention.path) && !['link', 'drawing'].includes(mention.setting);
  if (isSkipped(end, excerpt) || mayBeRoute || candidates.length === 0) return null;

  // While the code has such a word, it may be a package that once had a folder here.
  if (MODULE.test(mention.path) && !codebase.names?.unused.has(mention.path)) return null;

  const { elsewhere, gone } = lookUp(codebase, excerpt, mention);
  const match: Outcome | null = elsewhere[0]
    ? { state: 'there', path: elsewhere.length === 1 ? elsewhere[0] : end }
    : null;
  const isOutput = () =>
    [gone?.outcome.path ?? end, ...(mention.setting === 'drawing' ? [] : [end])].some(
      (path) => codebase.isIgnored(path) || codebase.isIgnored(`${path}/`),
    );
  const excuse = () => excuseFor(excerpt, mention);
  if (!gone)
    return (
      match ??
      miscased(codebase, excerpt, mention, candidates) ??
      (!excerpt.isPortable && isPlainlyPath(mention) && !isOutput() && !excuse()
        ? { state: 'unknown', path: end }
        : null)
    );

  const { candidate, outcome } = gone;
  // A reader finds a bare file name wherever the file has moved. A link or a command does not, nor one who is told where it is.
  const isFollowed =
    mention.setting === 'link' ||
    (outcome.movedTo && (mention.isArgument || isSaidToBeInRoot(excerpt, mention)));
  if (match && !mention.path.includes('/') && !isFollowed) return match;
  const isMade = () => isMadeByTask(codebase, outcome.path) || wasUntracked(codebase, outcome.path);
  if (isOutput() || (!hasExtension(outcome.path) && isMade())) return match;
  // Unless the whole path is spelled out, it meant that file only if the file was there at the time.
  const isWhole =
    candidate.base !== undefined &&
    (end.includes('/') || UNCOMMON_NAME.test(end)) &&
    !end.startsWith('..') &&
    !mayBeWords(mention);
  const isSure = !match && (mention.setting === 'link' || isWhole);
  if (
    excerpt.isPortable &&
    !(isSure && excerpt.wasWrittenWhile?.(firstAgeOf(codebase, outcome.path), outcome.left))
  )
    return match;
  const isRenamed = outcome.movedTo !== undefined && excerpt.isWrittenBefore?.(mention.offset, outcome.left);
  const isNewer = () =>
    excerpt.isWrittenAfter(mention.offset, outcome.left) &&
    (match !== null ||
      !mention.path.includes('/') ||
      !wasOnlyReworded(excerpt, mention, codebase.readBefore(excerpt.path, outcome.left)));
  const why =
    !isSure && isNewer()
      ? 'it was gone before this was written'
      : (excuseFor(excerpt, mention, isRenamed) ?? excuseInHistory(codebase, excerpt, mention, outcome));
  const commit = commitAt(codebase.history, outcome.ended);
  if (why) return match ?? { state: 'unknown', path: outcome.path, commit, excuse: why };
  const doubt = doubtAbout(excerpt, mention, candidate, outcome);
  return {
    state: outcome.movedTo ? 'moved' : 'removed',
    path: outcome.path,
    commit,
    since: commitAt(codebase.history, outcome.left)?.hash,
    movedTo: outcome.movedTo,
    doubt,
    correction: doubt ? undefined : correctionOf(excerpt, mention, candidate, outcome),
  };
}

/** Whether a path moved along with its folder, so that its line in a directory tree is still right. */
const hasMovedWith = ({ path, movedTo }: Outcome, folder: Outcome): boolean =>
  path.startsWith(`${folder.path}/`) && movedTo === folder.movedTo + path.slice(folder.path.length);

export const referenceOf = (
  excerpt: Excerpt,
  { text, offset, kind, line }: Mention,
  outcome: Outcome,
): Reference => ({
  text,
  offset,
  kind,
  line: excerpt.lineOf(line),
  ...outcome,
});

export function referencesIn(codebase: Codebase, excerpt: Excerpt): Reference[] {
  const drawnMoves: Outcome[] = [];
  return excerpt.mentions.flatMap((mention) => {
    const outcome = resolvePath(codebase, excerpt, mention);
    if (outcome?.state === 'moved' && mention.setting === 'drawing') {
      if (drawnMoves.some((folder) => hasMovedWith(outcome, folder))) return [];
      drawnMoves.push(outcome);
    }
    return outcome ? referenceOf(excerpt, mention, outcome) : [];
  });
}

/** Returns the dead references, and the unknown files under an existing top-level folder. For lists that a person reviews. */
export const missingAmong = (codebase: Codebase, references: readonly Reference[]): string[] => [
  ...new Set(
    references
      .filter(({ state, kind, path, excuse }) =>
        state === 'unknown'
          ? kind === 'path' && !excuse && hasExtension(path) && codebase.exists(path.split('/', 1)[0] ?? '')
          : state !== 'there',
      )
      .map(({ text }) => text),
  ),
];

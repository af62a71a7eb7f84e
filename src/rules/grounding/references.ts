// Resolves a text's mentions as a reader would, and finds whether each exists, moved or was removed.

import { isAbsolute, posix } from 'node:path';
import { hasExtension } from '../../lib/base/paths.ts';
import type { Codebase, Reference } from '../../model/grounding/codebase.ts';
import { commitAt } from '../../model/grounding/git-history.ts';
import { AGENTS_FOLDER } from '../../model/paths.ts';
import type { Excerpt, Outcome } from './excerpt.ts';
import { excuseFor } from './excuses.ts';
import { type Mention, MODULE } from './mentions.ts';
import { whySetAside } from './moves.ts';
import {
  firstAgeOf,
  formerEndingIn,
  outcomeOfPath,
  type PathOutcome,
  presentEndingIn,
  wasRefilled,
} from './path-outcomes.ts';
import { whyAlsoModule, whyOtherType, whyRelative, writtenAs } from './path-spelling.ts';
import { isMadeByTask } from './task-outcomes.ts';

/** A path that a mention could mean, relative to `base`. Without a base, it was matched by its suffix. */
interface PathCandidate {
  path: string;
  base?: string;
}

/** These are installed or built, even if they were once committed. */
const NOT_CODE = /(?:^|\/)(?:\.git|node_modules|__pycache__)(?:\/|$)/;
/** The end of such a path names another project's package, which is still there to import. */
const VENDORED = /(?:^|\/)(?:vendor|third.party)\//;
const IN_STORE = new RegExp(`(?:^|/)\\${AGENTS_FOLDER}(?!/skills)(?:/|$)`);

/** A store's files move by design. A document that a team keeps there, and points to from outside, does not. */
const isSkipped = (path: string, excerpt: Excerpt): boolean =>
  NOT_CODE.test(path) || (IN_STORE.test(path) && (IN_STORE.test(excerpt.path) || !path.endsWith('.md')));

const MODULE_EXTENSIONS = ['ts', 'tsx', 'js', 'jsx', 'mjs', 'py', 'rs', 'go', 'rb', 'md'];

const bare = (path: string) => posix.normalize(path).replace(/\/$/, '');

function candidatesOf({ path, setting }: Mention, excerpt: Excerpt): PathCandidate[] {
  const folder = isAbsolute(excerpt.path) ? [] : [posix.dirname(excerpt.path)];
  const bases = path.startsWith('/') ? ['.'] : [...new Set([...folder, excerpt.folder || '.', '.'])];
  const below = (base: string, form: string) => ({ base, path: bare(posix.join(base, form)) });
  // A directory tree's top line often stands for the folder that the text is about.
  const isDrawn = setting === 'drawing' && /[^/]\/./.test(path);
  return bases
    .map((base) => below(base, path))
    .concat(isDrawn ? below(excerpt.folder || '.', path.replace(/^\/?[^/]*\//, '')) : [])
    .filter((candidate) => !candidate.path.startsWith('..'));
}

/** Returns the path if it exists, also trying module extensions. Files in a submodule may not be checked out. */
function existingPath(codebase: Codebase, { path }: PathCandidate): string | undefined {
  const forms = hasExtension(path) ? [] : MODULE_EXTENSIONS.map((ending) => `${path}.${ending}`);
  return [path, ...forms].find(codebase.exists);
}

/** The folder from which a mention is written. For a short name, that is what it leaves out. */
const baseOf = (mention: Mention, { path, base }: PathCandidate): string =>
  base ?? path.slice(0, -bare(mention.path).length);

const isSaidToBeInRoot = ({ text }: Excerpt, mention: Mention): boolean =>
  /^\W*(?:in|at) the (?:\w+ )?root\b/i.test(text.slice(mention.offset + mention.text.length));

/** Why writing a move into the text may make it wrong. */
function doubtAbout(
  excerpt: Excerpt,
  mention: Mention,
  candidate: PathCandidate,
  { path, movedTo, doubt, earlier }: PathOutcome,
): string | undefined {
  if (!movedTo) return undefined;
  const base = baseOf(mention, candidate);
  const hasLeftBase = candidate.base === undefined && !movedTo.startsWith(base);
  const isReused = earlier !== undefined && !excerpt.isWrittenAfter(mention.offset, earlier);
  return (
    doubt ??
    whySetAside(path, movedTo) ??
    whyRelative(mention, excerpt.text) ??
    whyOtherType(mention, excerpt.text, path, movedTo) ??
    whyAlsoModule(excerpt.text, path) ??
    (isSaidToBeInRoot(excerpt, mention) && movedTo.includes('/')
      ? 'the text says that it is in the root'
      : undefined) ??
    (hasLeftBase ? `the text may be about ${base}, which it has left` : undefined) ??
    (isReused ? 'another file had that name when this was written' : undefined)
  );
}

function correctionOf(
  excerpt: Excerpt,
  mention: Mention,
  candidate: PathCandidate,
  { path, movedTo }: PathOutcome,
): string | undefined {
  const { text, setting } = mention;
  if (!movedTo) return undefined;
  const depth = bare(text.replaceAll('\\', '/')).split('/').length;
  const short = movedTo.split('/').slice(-depth).join('/');
  const parent = (of: string) => of.split('/').slice(0, -depth).join('/');
  // In a directory tree, any other move would detach the line from its parents.
  if (setting === 'drawing' && parent(path) !== parent(movedTo)) return undefined;
  // A link works only from its file's folder. In the clients' folders, though, people write from the root.
  const isLink = excerpt.text.startsWith('](', mention.offset - 2) && !text.startsWith('/');
  const base =
    isLink && !/^[./]/.test(excerpt.path) ? posix.dirname(excerpt.path) : baseOf(mention, candidate);
  const target = setting === 'drawing' ? short : posix.relative(`/${base}`, `/${movedTo}`);
  const start = target.startsWith('..') ? '' : (/^\.?\//.exec(text.replaceAll('\\', '/'))?.[0] ?? '');
  const written = start + target + (/[/\\]$/.test(text) ? '/' : '');
  return writtenAs(/\\(?!_)/.test(text) ? written.replaceAll('/', '\\') : written, mention, excerpt.text);
}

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

function resolvePath(codebase: Codebase, excerpt: Excerpt, mention: Mention): Outcome | null {
  const candidates = candidatesOf(mention, excerpt);
  const end = bare(mention.path);
  const existing = candidates.map((candidate) => existingPath(codebase, candidate)).find(Boolean);
  if (existing) return { state: 'there', path: existing };
  const mayBeRoute = /^\/[\w-]+$/.test(mention.path) && !['link', 'drawing'].includes(mention.setting);
  if (isSkipped(end, excerpt) || mayBeRoute || candidates.length === 0) return null;

  // While the code has such a word, it may be a package that once had a folder here.
  if (MODULE.test(mention.path) && !codebase.names?.unused.has(mention.path)) return null;

  // A leading slash often means a route or a system path. "client/server" and `billing-core` are paths only if they are whole ones.
  const mayBeWords =
    MODULE.test(mention.path) || (mention.setting === 'prose' && /^[\w-]+\/[\w-]+$/.test(mention.path));
  const isShortName =
    !mayBeWords &&
    !mention.path.startsWith('/') &&
    !(mention.setting === 'link' && mention.path.startsWith('./'));
  const elsewhere = isShortName ? presentEndingIn(codebase, end) : [];
  const short: PathCandidate[] =
    isShortName && elsewhere.length === 0
      ? formerEndingIn(codebase, end).flatMap((path) => (VENDORED.test(path) ? [] : { path }))
      : [];
  const outcomesOf = (list: PathCandidate[]) =>
    list.flatMap((candidate) => {
      const outcome = isSkipped(candidate.path, excerpt) ? null : outcomeOfPath(codebase, candidate.path);
      return outcome ? [{ candidate, outcome }] : [];
    });
  const [gone] = [
    ...outcomesOf(candidates),
    ...outcomesOf(short).sort((a, b) => a.outcome.left - b.outcome.left),
  ];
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
  if (isOutput() || (!hasExtension(outcome.path) && isMadeByTask(codebase, outcome.path))) return match;
  // Unless the whole path is spelled out, it meant that file only if the file was there at the time.
  const isWhole = candidate.base !== undefined && end.includes('/') && !end.startsWith('..') && !mayBeWords;
  const isSure = !match && (mention.setting === 'link' || isWhole);
  if (
    excerpt.isPortable &&
    !(isSure && excerpt.wasWrittenWhile?.(firstAgeOf(codebase, outcome.path), outcome.left))
  )
    return match;
  const isRenamed = outcome.movedTo !== undefined && excerpt.isWrittenBefore?.(mention.offset, outcome.left);
  const why =
    !isSure && excerpt.isWrittenAfter(mention.offset, outcome.left)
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

// Checks what an item mentions against the codebase.

import { escapeRegex } from '../../lib/base/literal.ts';
import { memoize, memoizeOnDisk } from '../../lib/base/memo.ts';
import type { Content } from '../../lib/formats/encoding.ts';
import { bodyStartOf } from '../../lib/markdown/front-matter.ts';
import { secretsIn } from '../../lib/text/secrets.ts';
import { type Codebase, isDead, type Reference } from '../../model/grounding/codebase.ts';
import { type Commit, commitAt, UNCOMMITTED } from '../../model/grounding/git-history.ts';
import { isSkill } from '../../model/lessons/lesson.ts';
import { PERSONAL_KEY } from '../../model/paths.ts';
import type { Knowledge, Snapshot } from '../../snapshot/snapshot.ts';
import type { Excerpt, Outcome } from './excerpt.ts';
import { globsIn, resolveGlob } from './globs.ts';
import { type Mention, mentionsIn } from './mentions.ts';
import { namesIn, resolveName } from './names.ts';
import { ageOfLineIn, agesOfWrites, commitAgeOf } from './origin.ts';
import { referenceOf, referencesIn } from './references.ts';
import { isScriptName, taskCallsIn } from './task-calls.ts';
import { resolveTask } from './task-outcomes.ts';
import { lineBefore, piecesIn } from './text-lines.ts';

/** Returns the raw text of a whole-file lesson or a Markdown part, or else the item's body. */
export const writtenTextOf = (item: Knowledge): string =>
  item.kind === 'lesson' && (item.words || !item.part) ? item.file.text : item.body;

/** A skill that was installed from elsewhere says nothing of this project. */
const isAboutProject = (item: Knowledge): boolean => item.kind === 'entry' || !item.skill?.source;

const pathMentionsOf = memoizeOnDisk('mentions', (item: Knowledge): Mention[] =>
  mentionsIn(writtenTextOf(item)),
);

/** Apart from the paths, so that the hook, which checks only those, parses no commands. */
const otherMentionsOf = memoizeOnDisk('other-mentions', (item: Knowledge) => {
  const pieces = piecesIn(writtenTextOf(item));
  const names = namesIn(pieces);
  // The names that are searched for are cached, and a token can look like one.
  const secrets = names.length > 0 ? secretsIn(writtenTextOf(item)) : [];
  const isPlain = ({ text }: Mention) =>
    !secrets.some((secret) => secret.includes(text) || text.includes(secret));
  return { calls: taskCallsIn(pieces), globs: globsIn(pieces), names: names.filter(isPlain) };
});

export const nameMentionsOf = (item: Knowledge): readonly Mention[] =>
  isAboutProject(item) ? otherMentionsOf(item).names : [];

export const firstLineOf = (item: Knowledge): number => (item.kind === 'lesson' && item.lines?.[0]) || 1;

export function excerptOf(codebase: Codebase, item: Knowledge): Excerpt {
  const text = writtenTextOf(item);
  const lesson = item.kind === 'lesson' ? item : undefined;
  const first = firstLineOf(item);
  return {
    text,
    mentions: pathMentionsOf(item),
    path: item.path,
    folder: lesson?.loading?.folder,
    headings: lesson?.headings,
    isPortable: isSkill(item),
    lineOf: (line) => (text === item.file.text ? first + line : first),
    wasWrittenWhile(came, went) {
      const ages = agesOfWrites(codebase.history, item.path);
      return ages.length === 0 || ages.some((age) => age > went && age <= came);
    },
    isWrittenBefore: (offset, age) => (ageOfLineIn(codebase, item, offset) ?? UNCOMMITTED) > age,
    isWrittenAfter(offset, age) {
      const lineAge = ageOfLineIn(codebase, item, offset);
      if (lineAge !== undefined) return lineAge <= age;
      return (item.date ?? 0) > (commitAt(codebase.history, age)?.committedAt ?? Number.POSITIVE_INFINITY);
    },
  };
}

/** The key of the mark that waives an alert on these words. It covers the whole file, so it survives an edit. */
export const allowanceKeyOf = (item: Knowledge, { text }: Pick<Reference, 'text'>): string =>
  `${item.scope === 'personal' ? PERSONAL_KEY : ''}${item.kind === 'entry' ? item.id : item.path} ${text}`;

export const isAllowed = (
  { marks }: Snapshot,
  item: Knowledge,
  reference: Pick<Reference, 'text'>,
): boolean => Object.hasOwn(marks.references, allowanceKeyOf(item, reference));

/** What the rest of a text changes about a rename, in any language. */
function inContext({ text }: Excerpt, mention: Mention, outcome: Outcome): Outcome {
  const { movedTo, correction, path, commit } = outcome;
  if (!movedTo) return outcome;
  const line = text.split('\n')[mention.line]?.replace(mention.text, ' ') ?? '';
  const successor = mention.kind === 'command' ? `${mention.text.slice(0, -path.length)}${movedTo}` : movedTo;
  if (new RegExp(`(?<![\\w/-])${escapeRegex(correction ?? successor)}(?![\\w:/-])`).test(line))
    return { state: 'unknown', path, commit, excuse: 'the line also names its successor' };
  // A skill's front matter may allow the old command, and no other.
  const isInFrontMatter = text.slice(0, bodyStartOf(text)).includes(mention.text);
  const isNamedApart =
    mention.kind === 'command' &&
    text.includes(`\`${path}\``) &&
    !(isScriptName(path) && outcome.declaredIn?.endsWith('package.json'));
  return isInFrontMatter || isNamedApart ? { ...outcome, correction: undefined } : outcome;
}

function otherReferencesIn(
  codebase: Codebase,
  item: Knowledge,
  excerpt: Excerpt,
  paths: readonly Reference[],
): Reference[] {
  const { calls, globs, names } = otherMentionsOf(item);
  // What became of a file of the project says all about the names in its path.
  const isInPath = (name: Mention) =>
    paths.some(
      ({ offset, text, state }) =>
        state !== 'unknown' && name.offset >= offset && name.offset < offset + text.length,
    );
  // A skill's sample code makes up names, which any project may have had too.
  const isSample = ({ path }: Mention) =>
    excerpt.isPortable && names.some((other) => other.path === path && other.setting === 'code');
  const resolved = <M extends Mention>(
    mentions: readonly M[],
    resolve: (codebase: Codebase, excerpt: Excerpt, mention: M) => Outcome | null,
  ) =>
    mentions.flatMap((mention) => {
      const outcome = resolve(codebase, excerpt, mention);
      return outcome ? referenceOf(excerpt, mention, inContext(excerpt, mention, outcome)) : [];
    });
  return [
    ...resolved(calls, resolveTask),
    ...resolved(globs, resolveGlob),
    ...resolved(
      names.filter((name) => codebase.names?.unused.has(name.path) && !isInPath(name) && !isSample(name)),
      resolveName,
    ),
  ];
}

/** Caches a check of an item's text against the codebase. It is keyed by the item's file, which later copies of the item share. */
export function perItem<T extends { line: number }>(check: (codebase: Codebase, item: Knowledge) => T[]) {
  const cacheOf = memoize((_: Codebase) => new WeakMap<Content, { first: number; results: T[] }>());
  return ({ codebase }: Pick<Snapshot, 'codebase'>, item: Knowledge): readonly T[] => {
    if (!codebase || !isAboutProject(item)) return [];
    const first = firstLineOf(item);
    const known = cacheOf(codebase).get(item.file);
    if (known?.first === first) return known.results;
    // A rule moves when one above it goes.
    const results =
      known?.results.map((each) => ({ ...each, line: each.line + first - known.first })) ??
      check(codebase, item);
    cacheOf(codebase).set(item.file, { first, results });
    return results;
  };
}

/** Drops a fix that would rewrite or copy a line with an invalid byte, which no undo could bring back. */
export function withWritableFix<T extends Pick<Reference, 'text' | 'offset' | 'correction'>>(
  item: Knowledge,
  found: T,
): T {
  const { text, offset, correction } = found;
  if (!correction) return found;
  const source = writtenTextOf(item);
  const [rest] = source.slice(offset + text.length).split('\n', 1);
  return `${lineBefore(source, offset)}${text}${rest}${correction}`.includes('\ufffd')
    ? { ...found, correction: undefined }
    : found;
}

/** Returns all of an item's references, including live and allowed ones. */
export const referencesOf = perItem((codebase, item) => {
  const excerpt = excerptOf(codebase, item);
  const paths = referencesIn(codebase, excerpt);
  const others = codebase.names ? otherReferencesIn(codebase, item, excerpt, paths) : [];
  return [...paths, ...others].map((each) => withWritableFix(item, each)).sort((a, b) => a.offset - b.offset);
});

/** An item's dead paths (including allowed ones) and the commit that wrote it. */
export interface Grounding {
  dead: readonly Reference[];
  origin?: Commit;
}

export const groundingIn = (codebase: Codebase, item: Knowledge): Grounding => ({
  dead: referencesOf({ codebase }, item).filter(
    (reference) => reference.kind === 'path' && isDead(reference),
  ),
  origin: (item.kind === 'lesson' && commitAt(codebase.history, commitAgeOf(codebase, item))) || undefined,
});

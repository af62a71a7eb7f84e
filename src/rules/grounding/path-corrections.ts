// Writes a moved path in the form of the old one, or says why that could be wrong.

import { posix } from 'node:path';
import type { Excerpt } from './excerpt.ts';
import type { Mention } from './mentions.ts';
import { whySetAside } from './moves.ts';
import { bare, type PathCandidate } from './path-candidates.ts';
import type { PathOutcome } from './path-outcomes.ts';
import { whyAlsoModule, whyOtherType, whyRelative, writtenAs } from './path-spelling.ts';

/** The folder from which a mention is written. For a short name, that is what it leaves out. */
const baseOf = (mention: Mention, { path, base }: PathCandidate): string =>
  base ?? path.slice(0, -bare(mention.path).length);

export const isSaidToBeInRoot = ({ text }: Excerpt, mention: Mention): boolean =>
  /^\W*(?:in|at) the (?:\w+ )?root\b/i.test(text.slice(mention.offset + mention.text.length));

/** Why writing a move into the text may make it wrong. */
export function doubtAbout(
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

export function correctionOf(
  excerpt: Excerpt,
  mention: Mention,
  candidate: PathCandidate,
  { path, movedTo }: Pick<PathOutcome, 'path' | 'movedTo'>,
): string | undefined {
  const { text, setting } = mention;
  if (!movedTo) return undefined;
  const depth = bare(text.replaceAll('\\', '/')).split('/').length;
  const short = movedTo.split('/').slice(-depth).join('/');
  const parent = (of: string) => of.split('/').slice(0, -depth).join('/');
  // In a directory tree, any other move would detach the line from its parents.
  if (setting === 'drawing' && parent(path) !== parent(movedTo)) return undefined;
  // A link works only from its file's folder.
  const isLink = excerpt.text.startsWith('](', mention.offset - 2) && !text.startsWith('/');
  const base =
    isLink && !posix.isAbsolute(excerpt.path) ? posix.dirname(excerpt.path) : baseOf(mention, candidate);
  const target = setting === 'drawing' ? short : posix.relative(`/${base}`, `/${movedTo}`);
  const start = target.startsWith('..') ? '' : (/^\.?\//.exec(text.replaceAll('\\', '/'))?.[0] ?? '');
  const written = start + target + (/[/\\]$/.test(text) ? '/' : '');
  return writtenAs(/\\(?!_)/.test(text) ? written.replaceAll('/', '\\') : written, mention, excerpt.text);
}

// A Markdown link to a file that is not there, and that git never had there. Unlike a path in prose, a link is no example.

import { posix } from 'node:path';
import { hasExtension } from '../../../lib/base/paths.ts';
import { relativeLink } from '../../../lib/markdown/links.ts';
import type { Codebase, Occurrence, Reference } from '../../../model/grounding/codebase.ts';
import { isRule, type Lesson } from '../../../model/lessons/lesson.ts';
import { excerptOf, referencesOf } from '../../grounding/items.ts';
import { presentEndingIn } from '../../grounding/path-outcomes.ts';
import type { AlertKind } from '../kind.ts';
import { NO_LONGER_TRUE } from '../occurrences.ts';

/** Enough of a path's end to tell its file from others of that name. */
const TELLING_PARTS = 2;

function occurrenceOf(
  codebase: Codebase,
  rule: Lesson,
  { text, offset, line, path }: Reference,
): Occurrence | [] {
  const target = posix.join(posix.dirname(rule.path), path);
  const { text: written, mentions } = excerptOf(codebase, rule);
  // An import is mentioned as a link too, and has an alert of its own.
  const isLink =
    written.startsWith('](', offset - 2) &&
    mentions.some((each) => each.offset === offset && each.setting === 'link');
  if (!isLink || !hasExtension(path) || path.includes('path/to') || codebase.isIgnored(target)) return [];
  const end = path
    .split('/')
    .filter((part) => part !== '..')
    .slice(-TELLING_PARTS)
    .join('/');
  const [meant, rival] = presentEndingIn(codebase, end);
  const isSure = meant !== undefined && rival === undefined;
  return {
    text,
    offset,
    line,
    path: target,
    evidence: `the link leads to ${target}, which does not exist${isSure ? `. There is ${meant}` : ''}`,
    correction: isSure ? relativeLink(rule.path, meant) : undefined,
    causes: [],
  };
}

export const BROKEN_LINK: AlertKind = {
  name: 'broken-link',
  occurrencesIn(item, snapshot) {
    const { codebase } = snapshot;
    if (item.kind !== 'lesson' || !isRule(item) || item.scope !== 'team' || !codebase?.names) return [];
    return referencesOf(snapshot, item)
      .filter(({ kind, state, excuse }) => kind === 'path' && state === 'unknown' && !excuse)
      .flatMap((reference) => occurrenceOf(codebase, item, reference));
  },
  overview: NO_LONGER_TRUE,
};

// Names and describes a selection: for a file's name, a skill's description, and the line that points to it.

import { posix } from 'node:path';
import { withoutEmphasis } from '../../lib/markdown/inline.ts';
import { relativeLink } from '../../lib/markdown/links.ts';
import { isTitle } from '../../lib/markdown/tree.ts';
import { capitalize, excerpt, orList, quote } from '../../lib/text/words.ts';
import { escapeProse } from '../../stores/project/escaping.ts';
import { isMainFile } from '../relations/rule-copies.ts';
import { STOP_WORDS, termsOf } from '../search/terms.ts';
import type { Destination } from './destination.ts';
import { forbids } from './prohibitions.ts';
import { partsOf, titleOf } from './sections.ts';
import type { Selection } from './selection.ts';

const plain = (heading: string) =>
  withoutEmphasis(heading)
    .replace(/\[([^\]]*)\]\([^)]*\)/g, '$1')
    .replace(/^[^\p{L}\p{N}\p{Ps}\p{Pi}`"'.@<]+/u, '')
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

/** The bold words that open a rule, or a table row's first cell. */
const LABEL = /^\s*(?:(?:[-*+]|\d+[.)]) +)?\*\*([^*\n]{2,40})\*\*|^\| *([^|\n[\]]{2,40}?) *\|/;

/** A label that is a sentence or a ban would read as a rule, and a line of a drawing names no topic. */
const labelsOf = (rules: Selection['rules']): string[] =>
  rules
    .flatMap(({ file }) => LABEL.exec(file.text)?.slice(1).find(Boolean) ?? [])
    .filter((label) => !/[.!]$|[│├└]/.test(label) && !forbids(label) && termsOf(label).length > 0)
    .map((label) => plain(label).replace(/:$/, ''));

/** All the subheadings of a selection, as any may be on another subject. Without those, as many of its rules' labels as fit into this length. */
function topicsOf({ rules, sections }: Selection, length: number): string {
  const leaving = new Set(rules);
  const parts = sections.flatMap(partsOf).filter((part) => part.rules.some((rule) => leaving.has(rule)));
  const labels = [...new Set(labelsOf(rules))];
  if (parts.length > 0 || 2 * labels.length <= Math.max(2, rules.length))
    return parts.map((part) => plain(titleOf(part))).join(', ');
  const fitting = labels.filter((_, at) => labels.slice(0, at + 1).join(', ').length <= length);
  return fitting.join(', ') + (fitting.length < labels.length ? ' and more' : '');
}

/** The subject, with the name of a file such as `changeset.mdc`, without which "How to run" would say nothing. */
export function fullSubjectOf(selection: Selection): string {
  const subject = subjectOf(selection);
  const file = posix.basename(selection.path).replace(/\..*/, '').replace(/[-_]+/g, ' ');
  const isKnown = isMainFile(selection.path) || termsOf(file).some((term) => termsOf(subject).includes(term));
  return isKnown || !selection.sections[0]?.heading ? subject : `${capitalize(file)}: ${subject}`;
}

/** A skill's description may have 1,024 characters. */
const MAX_DESCRIBED = 800;

/** The subject, and what it covers. */
export const describeSubject = (selection: Selection): string =>
  [excerpt(fullSubjectOf(selection), 100), excerpt(topicsOf(selection, 300), MAX_DESCRIBED)]
    .filter(Boolean)
    .join(': ');

/** A name from a heading's first words. */
export function fileNameOf(heading: string): string {
  const text = heading
    .normalize('NFKD')
    .toLowerCase()
    .replace(/\p{M}|\(.*?\)|['’]/gu, '');
  const words = (text.match(/[a-z\d]+/g) ?? []).slice(0, 5);
  const name = words.slice(0, words.findLastIndex((word) => !STOP_WORDS.has(word)) + 1).join('-');
  return name.slice(0, 50).replace(/-$/, '') || 'notes';
}

/** One word, such as "Structure", says too little without the heading above it. */
export function longNameOf(selection: Selection): string {
  const own = fileNameOf(fullSubjectOf(selection));
  const parent = selection.sections[0]?.heading?.node.parent;
  if (own.includes('-') || parent?.kind !== 'heading' || isTitle(parent)) return own;
  return [...new Set([fileNameOf(plain(parent.text)), own])].join('-');
}

export const skillDescriptionOf = (selection: Selection): string =>
  `${describeSubject(selection)}. How that is done in this repository. Use it before any such task.`;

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

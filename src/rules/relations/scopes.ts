// Whether two rules' headings or tags set them apart, as "Frontend" and "Backend" do.

import picomatch from 'picomatch';
import type { Lesson } from '../../model/lessons/lesson.ts';
import { termsOf } from '../search/terms.ts';

/** Headings that name code, a part of a project, a place, a language or a kind of example. */
const CODE = /[`/_]|[a-z][A-Z]/;
const PART =
  /\b(?:front.?end|back.?end|client|server|api|web\w*|mobile|ios|android|desktop|cli|sdk|docs|local|ci|staging|prod(?:uction)?|legacy|old|new|(?:before|after)(?! \w)|bad|good|wrong|windows|mac\w*|linux|python|rust|go|java|ruby|swift|php|css|sql|ya?ml|v?\d+)\b/i;

/** The headings of one text that the other does not stand under. Titles name their files, and count only where there is nothing else. */
export const ownHeadings = (ours: readonly string[], theirs: readonly string[]): string[] =>
  ours
    .slice(ours.length > 1 ? 1 : 0)
    .filter((heading) => !theirs.includes(heading) && !/\.mdc?$/i.test(heading));

export const differingHeadings = (ours: readonly string[], theirs: readonly string[]): string[] => [
  ...ownHeadings(ours, theirs),
  ...ownHeadings(theirs, ours),
];

const CONDITION = /\b(?:if|when(?:ever)?|unless|while|during|before|after|in|inside|on|for|only|except)\b/i;

/** Whether a clause or a lead-in says when, where or for what it holds. */
export const hasCondition = (text: string): boolean => CONDITION.test(text);

/** "Before you push" heads a checklist, which holds for all work. */
export const setsScope = (heading: string): boolean =>
  /^\W*(?:if|when(?:ever)?|unless|while|during|in|inside|on|for)\b/i.test(heading) ||
  CODE.test(heading.replace(/TypeScript|JavaScript|GitHub/g, '')) ||
  PART.test(heading.replace(/^\d[\d.]* /, ''));

/** A rule without an opening label that only repeats a word of it, as in "**JSON tags**: Use snake_case in JSON". */
export function withoutLabel(body: string): string {
  const [, label = '', rest = ''] = /^\*\*([^*\n]{2,40}?)(?::\*\*|\*\*:) +(\S+ \S+ \S+ .*)/s.exec(body) ?? [];
  const onlyRepeats = termsOf(label).some((term) => termsOf(rest).includes(term)) && !PART.test(label);
  return onlyRepeats ? rest : body;
}

/** The tags around a rule that limit it, as `<important if="…">` and `<frontend>` do. Outermost first. */
export const conditionsOf = ({ context }: Lesson): string[] =>
  (context?.tags ?? []).filter((tag) => tag.includes('=') || PART.test(tag.replaceAll('_', ' ')));

export function differInConditions(a: Lesson, b: Lesson): boolean {
  const hasOwn = (one: Lesson, other: Lesson) =>
    conditionsOf(one).some((tag) => !conditionsOf(other).includes(tag));
  return hasOwn(a, b) || hasOwn(b, a);
}

const globsIn = (list: string) => list.split(/, (?![^{]*\})/);

/** Whether a rule for the `outer` globs loads wherever one for the `inner` globs does. No globs stand for all files. */
export const coversGlobs = (outer: string, inner: string): boolean =>
  outer === '' ||
  outer === inner ||
  (inner !== '' &&
    globsIn(inner).every((glob) =>
      picomatch.isMatch(glob.replace('**', 'any/folder'), globsIn(outer), { dot: true }),
    ));

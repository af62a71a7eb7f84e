// Finds the rules and skills that two clients' files once shared, or were meant to, and that now differ.

import { addTo, groupsOf } from '../../lib/base/groups.ts';
import { alternativesOf } from '../../lib/base/literal.ts';
import { memoize } from '../../lib/base/memo.ts';
import { isRule, isSkill, type Lesson } from '../../model/lessons/lesson.ts';
import { similarity } from '../search/similarity.ts';
import { areLoadedTogether } from './audience.ts';
import { profileOf } from './profile.ts';

/** Each mirror speaks of its own client, and links to that client's files. */
const OF_CLIENT = new RegExp(
  alternativesOf(
    /\]\([^)]*\)/,
    /\.(?:claude|codex|gemini|agents|cursor|github|opencode|windsurf|kiro|cline\w*|roo)\b[\w./-]*/,
    /\b(?:claude|codex|gemini|copilot|cursor|opencode|windsurf|kiro|cline|agents(?=\.md))(?:[ -](?:code|cli|instructions)|\.ai)?\b/,
    /\.mdc?\b/,
    /\bnoreply@[\w.]+/,
  ),
  'gi',
);

export const speaksOfClient = (text: string): boolean => text.search(OF_CLIENT) >= 0;

/** A text's words, which are the same in a faithful mirror. */
export const mirroredWordsOf = (text: string): string[] =>
  text
    .replace(OF_CLIENT, ' ')
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu) ?? [];

const MIN_SHARED = 2;
const SAME_RULE = 0.5;
/** A rule that stands in more files than this is boilerplate. */
const MAX_FILES = 8;

const copyKeyOf = (rule: Lesson) => profileOf(rule).copyKey;

/** The pairs of files of which the smaller has half of its rules in the other, and that no client loads both of. */
function mirrorFilesAmong(byPath: ReadonlyMap<string, Lesson[]>): [Lesson[], Lesson[]][] {
  const shared = new Map<string, Lesson[][]>();
  for (const copies of groupsOf([...byPath.values()].flat(), copyKeyOf).values()) {
    const rules = [...new Map(copies.map((rule) => [rule.path, rule])).values()].sort((a, b) =>
      a.path < b.path ? -1 : 1,
    );
    for (const [at, a] of (rules.length > MAX_FILES ? [] : rules).entries())
      for (const b of rules.slice(at + 1))
        if (a.loading?.folder === b.loading?.folder && a.scope === b.scope && !areLoadedTogether(a, b))
          addTo(shared, `${a.path}\0${b.path}`, [a, b]);
  }
  return [...shared].flatMap(([pair, { length }]): [Lesson[], Lesson[]][] => {
    const [ours = [], theirs = []] = pair.split('\0').map((path) => byPath.get(path));
    return length >= MIN_SHARED && 2 * length >= Math.min(ours.length, theirs.length) ? [[ours, theirs]] : [];
  });
}

const mirrorFilesIn = memoize((lessons: readonly Lesson[]) =>
  mirrorFilesAmong(groupsOf(lessons.filter(isRule), ({ path }) => path)),
);

const ownOf = (rules: readonly Lesson[], others: readonly Lesson[]): Lesson[] => {
  const known = new Set(others.map(copyKeyOf));
  return rules.filter((rule) => !known.has(copyKeyOf(rule)));
};

/** Pairs the rules that only one file has with their other wording, under the same heading. */
function rewordedIn(ours: readonly Lesson[], theirs: readonly Lesson[]): [Lesson, Lesson][] {
  const candidates = groupsOf(ownOf(theirs, ours), ({ context }) => context?.headings);
  return ownOf(ours, theirs).flatMap((rule): [Lesson, Lesson][] => {
    const others = candidates.get(rule.context?.headings) ?? [];
    const likeness = (other: Lesson) => similarity(profileOf(rule).terms, profileOf(other).terms);
    const [best] = others
      .filter((other) => likeness(other) >= SAME_RULE)
      .sort((a, b) => likeness(b) - likeness(a));
    if (best) others.splice(others.indexOf(best), 1);
    return best ? [[rule, best]] : [];
  });
}

/** Skills of one name in different clients' folders. Identical ones are listed as one, so these differ. */
function namesakesAmong(skills: readonly Lesson[]): [Lesson, Lesson][] {
  const keyOf = ({ type, id, scope, loading }: Lesson) =>
    [type, scope, loading?.folder, id.replace(/^(?:.*\/)?\.[\w-]+\/\w+\//, '')].join();
  return [...groupsOf(skills, keyOf).values()].flatMap((namesakes) =>
    namesakes.flatMap((a, at) => namesakes.slice(at + 1).map((b): [Lesson, Lesson] => [a, b])),
  );
}

/** The pairs of mirrors whose words differ in more than the names of their clients. */
export const unequalMirrorsIn = memoize((lessons: readonly Lesson[]): [Lesson, Lesson][] => {
  const rules = mirrorFilesIn(lessons).flatMap((files) => rewordedIn(...files));
  const skills = namesakesAmong(lessons.filter((lesson) => isSkill(lesson) && !lesson.skill?.source));
  return [...rules, ...skills].filter(
    ([a, b]) => mirroredWordsOf(a.body).join() !== mirroredWordsOf(b.body).join(),
  );
});

/** Each file's rules that the other does not have in any wording. */
const unmatchedIn = memoize(([ours, theirs]: [Lesson[], Lesson[]]): [Lesson[], Lesson[]] => {
  const reworded = new Set(rewordedIn(ours, theirs).flat());
  const isUnmatched = (rule: Lesson) => !reworded.has(rule);
  return [ownOf(ours, theirs).filter(isUnmatched), ownOf(theirs, ours).filter(isUnmatched)];
});

/** The rules that only one of the files of these two mirrors has. */
export const unmatchedBeside = (lessons: readonly Lesson[], pair: readonly Lesson[]): Lesson[] =>
  mirrorFilesIn(lessons)
    .filter((files) => files.every(([rule]) => pair.some(({ path }) => path === rule?.path)))
    .flatMap((files) => unmatchedIn(files).flat());

/** The rules of one file that the file at `mirror` does not have in any wording. */
export interface UnmirroredRules {
  rules: Lesson[];
  mirror: string;
}

/** Only where the mirror has no rules of its own. A rule or a section about one client belongs in its file alone. */
export const unmirroredRulesIn = (lessons: readonly Lesson[]): UnmirroredRules[] =>
  mirrorFilesIn(lessons).flatMap((files) => {
    const [ours, theirs] = files;
    const isGeneral = (rule: Lesson) => !speaksOfClient(`${rule.context?.headings} ${rule.body}`);
    const [onlyOurs = [], onlyTheirs = []] = unmatchedIn(files).map((rules) => rules.filter(isGeneral));
    const [rules, other] = onlyOurs.length > 0 ? [onlyOurs, theirs] : [onlyTheirs, ours];
    const isOneSided = rules.length > 0 && (onlyOurs.length === 0 || onlyTheirs.length === 0);
    return isOneSided && other[0] ? { rules, mirror: other[0].path } : [];
  });

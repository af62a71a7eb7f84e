// An instruction file that repeats much of another is one thing to decide, and not one for each rule.

import { groupsOf } from '../../lib/base/groups.ts';
import { memoize } from '../../lib/base/memo.ts';
import { plural } from '../../lib/text/words.ts';
import { isRule, type Lesson } from '../../model/lessons/lesson.ts';
import { type Actor, fileStep, type Plan } from '../../model/plan/plan.ts';
import { lessonNamed, lessonsAt } from '../../snapshot/indexes.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import { type ContainerFile, containerAt } from '../../stores/store.ts';
import type { Analysis } from '../relations/analysis.ts';
import { planDecision } from './decision.ts';
import { introducedBy } from './lead-ins.ts';

export interface RepeatedFile {
  path: string;
  /** The file that has the same rules, and keeps them. */
  source: string;
  rules: Lesson[];
}

/** Fewer are quickly decided one at a time. */
const MIN_RULES = 5;

/** Whether everyone who gets `copy` gets `kept` at the same moments. */
const standsInFor = (kept: Lesson, copy: Lesson): boolean =>
  kept.path !== copy.path &&
  kept.scope === copy.scope &&
  Boolean(copy.loading?.labels.length) &&
  (copy.loading?.labels ?? []).every((label) => kept.loading?.labels.includes(label));

const copiesBetweenFiles = memoize(({ groups }: Analysis) =>
  groups.flatMap(({ members }) => {
    const rules = members.filter((item): item is Lesson => isRule(item));
    return rules.flatMap((copy) =>
      [...new Set(rules.filter((kept) => standsInFor(kept, copy)).map(({ path }) => path))].map((source) => ({
        copy,
        source,
        kept: rules.filter(({ path }) => path === source),
      })),
    );
  }),
);

/** Each file is in one pair at most. Of two, the one that is more nearly a copy gives way. */
export function repeatedFilesIn(snapshot: Snapshot, analysis: Analysis): RepeatedFile[] {
  const isPresent = ({ id }: Lesson) => lessonNamed(snapshot, id) !== undefined;
  const copies = copiesBetweenFiles(analysis).filter(({ kept }) => kept.some(isPresent));
  const candidates = [...groupsOf(copies, ({ copy, source }) => `${copy.path}\n${source}`).values()].map(
    (pairs): RepeatedFile => ({
      path: pairs[0]?.copy.path ?? '',
      source: pairs[0]?.source ?? '',
      rules: pairs.flatMap(({ copy }) => lessonNamed(snapshot, copy.id) ?? []),
    }),
  );
  const shareOf = ({ path, rules }: RepeatedFile) => rules.length / lessonsAt(snapshot, path).length;
  const taken = new Set<string>();
  return candidates
    .filter(({ rules }) => rules.length >= MIN_RULES)
    .sort((a, b) => shareOf(b) - shareOf(a) || (a.path < b.path ? 1 : -1))
    .filter(({ path, source }) => !taken.has(path) && !taken.has(source) && taken.add(path).add(source));
}

/** A lead-in stays if some of its list does. */
export function droppableIn(snapshot: Snapshot, { rules }: RepeatedFile): Lesson[] {
  const copies = new Set(rules);
  return rules.filter((rule) => introducedBy(snapshot, [rule]).every((item) => copies.has(item)));
}

export function planDroppingRepeats(snapshot: Snapshot, repeated: RepeatedFile, actor: Actor): Plan {
  const { path, source } = repeated;
  const rules = droppableIn(snapshot, repeated);
  const { file } = containerAt(snapshot, source) as ContainerFile;
  return {
    ...planDecision(
      snapshot,
      { verb: 'reject', reason: { code: 'superseded', detail: `by ${source}` } },
      rules,
      actor,
    ),
    action: 'supersede',
    guards: [fileStep(source, file, file)],
    summary: `Took ${plural(rules.length, 'rule')} out of ${path}, as ${source} has them too`,
  };
}

// An instruction file that repeats much of another is one thing to decide, and not one for each rule.

import { groupsOf, includesAll } from '../../lib/base/groups.ts';
import { memoize } from '../../lib/base/memo.ts';
import { plural } from '../../lib/text/words.ts';
import type { Lesson } from '../../model/lessons/lesson.ts';
import { type Actor, fileStep, type Plan } from '../../model/plan/plan.ts';
import { lessonsAt } from '../../snapshot/indexes.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import { type ContainerFile, containerAt } from '../../stores/store.ts';
import { areCopies } from '../relations/copies.ts';
import { sayTheSame } from '../relations/rule-copies.ts';
import { rulesByWords } from '../relations/rule-repeats.ts';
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
/** Comparing more copies of one rule with each other would take long, and those are a template. */
const MAX_COPIES = 50;

/** Whether everyone who gets `copy` has `kept` by then. */
function standsInFor(kept: Lesson, copy: Lesson): boolean {
  const [ours, theirs] = [kept.loading, copy.loading];
  if (!ours || !theirs?.labels.length || kept.path === copy.path || kept.scope !== copy.scope) return false;
  if (ours.isBehindPointer) return false;
  const isAbove = ours.isAtStart && theirs.folder !== '';
  return isAbove
    ? includesAll(ours.readers, theirs.readers) && sayTheSame(kept, copy)
    : includesAll(ours.labels, theirs.labels) && areCopies(kept, copy);
}

const copiesBetweenFiles = memoize((lessons: readonly Lesson[]) =>
  [...rulesByWords(lessons).values()]
    .filter(({ length }) => length > 1 && length <= MAX_COPIES)
    .flatMap((rules) =>
      rules.flatMap((copy) =>
        [...new Set(rules.filter((kept) => standsInFor(kept, copy)).map(({ path }) => path))].map(
          (source) => ({ copy, source }),
        ),
      ),
    ),
);

/** A file loses its copies to at most one other, and is then no source itself. Of two, the one with the larger share of copies loses them. */
export function repeatedFilesIn(snapshot: Snapshot): RepeatedFile[] {
  const copies = copiesBetweenFiles(snapshot.lessons);
  const candidates = [...groupsOf(copies, ({ copy, source }) => `${copy.path}\n${source}`).values()].map(
    (pairs): RepeatedFile => ({
      path: pairs[0]?.copy.path ?? '',
      source: pairs[0]?.source ?? '',
      rules: pairs.map(({ copy }) => copy),
    }),
  );
  const shareOf = ({ path, rules }: RepeatedFile) => rules.length / lessonsAt(snapshot, path).length;
  const [giving, keeping] = [new Set<string>(), new Set<string>()];
  return candidates
    .filter(({ rules }) => rules.length >= MIN_RULES)
    .sort((a, b) => shareOf(b) - shareOf(a) || (a.path < b.path ? 1 : -1))
    .filter(({ path, source }) => {
      if (giving.has(path) || giving.has(source) || keeping.has(path)) return false;
      giving.add(path);
      keeping.add(source);
      return true;
    });
}

export const idsIn = (files: readonly RepeatedFile[]): Set<string> =>
  new Set(files.flatMap(({ rules }) => rules.map(({ id }) => id)));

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

import { resolve } from 'node:path';
import { LIMITS } from '../../lib/base/limits.ts';
import { textHashOf } from '../../model/lessons/lesson.ts';
import { normalizeSteps, type Plan } from '../../model/plan/plan.ts';
import { flagsToConfirm } from '../../rules/flags/flags.ts';
import { markLesson } from '../../rules/review/library.ts';
import { snapshotAfter } from '../../rules/review/simulation.ts';
import { lessonsAt } from '../../snapshot/indexes.ts';
import { readFile } from '../../workspace/system/disk.ts';
import type { Caller } from '../caller.ts';

/** The plan, keeping the new texts that it writes to a file. A flagged one still waits for a keep of its own. */
export function keepingNewText({ workspace, snapshot, actor }: Caller, plan: Plan, path: string): Plan {
  const textAt = (each: string) =>
    readFile(resolve(workspace.root, each), LIMITS.sharedFileBytes)?.content.text ?? null;
  const after = snapshotAfter(
    snapshot,
    plan.steps.filter((step) => step.path === path),
    textAt,
  );
  const former = new Set(lessonsAt(snapshot, path).map(textHashOf));
  const marks = lessonsAt(after, path)
    .filter((lesson) => !former.has(textHashOf(lesson)))
    .filter(
      (lesson) =>
        flagsToConfirm('keep', lesson, { snapshot: after, analysis: null, now: actor.now }).length === 0,
    )
    .flatMap((lesson) => markLesson(snapshot, lesson, actor, 'kept'));
  return { ...plan, steps: normalizeSteps([...plan.steps, ...marks]) };
}

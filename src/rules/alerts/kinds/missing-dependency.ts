// A dependency that the manifest had when the line was written, and that the project has dropped.

import type { Occurrence } from '../../../model/grounding/codebase.ts';
import { commitAt } from '../../../model/grounding/git-history.ts';
import { droppedIn } from '../../grounding/dependencies.ts';
import { describeWhen } from '../../grounding/evidence.ts';
import { excuseFor } from '../../grounding/excuses.ts';
import type { AlertKind } from '../kind.ts';
import { inInstructions, NO_LONGER_TRUE } from '../occurrences.ts';

export const MISSING_DEPENDENCY: AlertKind = {
  name: 'missing-dependency',
  occurrencesIn: inInstructions((codebase, excerpt) =>
    droppedIn(codebase, excerpt).flatMap(({ mention, name, path, age }): Occurrence | [] => {
      // The code may still use it, as another package's dependency or as a program.
      if (codebase.names?.unused.get(name) !== false || excuseFor(excerpt, mention)) return [];
      const { text, offset, line } = mention;
      const commit = commitAt(codebase.history, age);
      const evidence = `${name} was removed from ${path}${describeWhen(commit)}`;
      return {
        text,
        offset,
        line: excerpt.lineOf(line),
        path: name,
        evidence,
        causes: [commit?.hash ?? null],
      };
    }),
  ),
  overview: NO_LONGER_TRUE,
};

// An active check on a file or folder that has moved or gone, so that it guards nothing.

import { commitAt } from '../../../model/grounding/git-history.ts';
import { describeWhen } from '../../grounding/evidence.ts';
import { outcomeOfPath } from '../../grounding/path-outcomes.ts';
import type { AlertKind } from '../kind.ts';

export const DEAD_SCOPE: AlertKind = {
  name: 'dead-scope',
  inStore(item, { codebase }) {
    if (item.kind !== 'constraint' || item.status !== 'active' || !codebase) return null;
    const { detector, appliesTo } = item;
    const globs = [
      ...(appliesTo?.path_globs ?? []),
      ...(detector?.kind === 'protected_files' ? [detector.pattern] : []),
    ];
    const [gone] = globs
      .map((glob) => glob.replace(/\/[^/]*\*.*/, ''))
      .flatMap((path) => (codebase.exists(path) ? [] : (outcomeOfPath(codebase, path) ?? [])));
    if (!gone) return null;
    const fate = gone.movedTo ? `moved to ${gone.movedTo}` : 'was removed';
    return `${gone.path} ${fate}${describeWhen(commitAt(codebase.history, gone.ended))}`;
  },
  overview: {
    words: ['check guards a path that is gone', 'checks guard paths that are gone'],
    advice: 'To give it the new path: `t` goes to it, `r` makes it a draft, and `e` edits it.',
    coversAllLists: true,
  },
};

// An active check that names a file or folder which has moved or gone, so that it guards nothing, or stops what it allowed.

import type { Detector } from '../../../model/constraints/check.ts';
import type { Constraint } from '../../../model/constraints/constraint.ts';
import type { Codebase } from '../../../model/grounding/codebase.ts';
import { commitAt } from '../../../model/grounding/git-history.ts';
import { describeWhen } from '../../grounding/evidence.ts';
import { whySetAside } from '../../grounding/moves.ts';
import {
  formerEndingIn,
  outcomeOfPath,
  type PathOutcome,
  presentEndingIn,
} from '../../grounding/path-outcomes.ts';
import type { AlertKind } from '../kind.ts';

/** Opens a glob that matches in any folder. */
const ANYWHERE = '?(*/)';

/** Whether a detector's pattern and companion are paths, and no text to look for. */
export const isOnPaths = (detector: Detector | null): detector is Detector =>
  detector?.kind === 'protected_files' || detector?.kind === 'paired_files';

/** `written` is the path as the check has it, which may be only its end. */
type GonePath = PathOutcome & { written: string };

function goneIn(codebase: Codebase, glob: string): GonePath[] {
  const written = glob.replace(ANYWHERE, '').replace(/\/[^/]*[*{].*/, '');
  const isEnd = glob.startsWith(ANYWHERE);
  if (isEnd ? presentEndingIn(codebase, written).length > 0 : codebase.exists(written)) return [];
  const [path, ...others] = isEnd ? formerEndingIn(codebase, written) : [written];
  const outcome = path && others.length === 0 && outcomeOfPath(codebase, path);
  if (!outcome) return [];
  const doubt = outcome.doubt ?? (outcome.movedTo && whySetAside(path, outcome.movedTo));
  return [{ ...outcome, written, doubt }];
}

/** An exception for a file that was removed does no harm. */
export function gonePathsOf({ detector, appliesTo }: Constraint, codebase: Codebase): GonePath[] {
  const guarded = [
    ...(appliesTo?.path_globs ?? []),
    ...(isOnPaths(detector) ? [detector.pattern, detector.companion] : []),
  ];
  const gone = (globs: readonly string[]) => globs.flatMap((glob) => (glob ? goneIn(codebase, glob) : []));
  // A pair keeps its one exception in the detector.
  const exempt = [...(appliesTo?.except ?? []), detector?.kind === 'paired_files' ? detector.exclude : ''];
  return [...gone(guarded), ...gone(exempt).filter(({ movedTo }) => movedTo)];
}

export const DEAD_SCOPE: AlertKind = {
  name: 'dead-scope',
  inStore(item, { codebase }) {
    if (item.kind !== 'constraint' || item.status !== 'active' || !codebase) return null;
    const fates = gonePathsOf(item, codebase).map(({ path, movedTo, ended, doubt }) => {
      const fate = movedTo ? `moved to ${movedTo}` : 'went';
      return `${path} ${fate}${describeWhen(commitAt(codebase.history, ended))}${doubt ? `, but ${doubt}` : ''}`;
    });
    return fates.join('; ') || null;
  },
  overview: {
    words: ['check names a path that is gone', 'checks name paths that are gone'],
    advice: 'To edit it yourself: `t` goes to it, `r` makes it a draft, and `e` edits it.',
    coversAllLists: true,
  },
};

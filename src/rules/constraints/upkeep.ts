// Keeps a check in step with its rule, and with the files that it names.

import { escapeRegex } from '../../lib/base/literal.ts';
import { quote } from '../../lib/text/words.ts';
import type { Constraint } from '../../model/constraints/constraint.ts';
import type { Proof } from '../../model/grounding/codebase.ts';
import { normalizeSteps, type Plan, type Step, subjectOf } from '../../model/plan/plan.ts';
import type { Knowledge, Snapshot } from '../../snapshot/snapshot.ts';
import { gonePathsOf, isOnPaths } from '../alerts/kinds/dead-scope.ts';
import { checkEditSteps, checkHashOf } from './drafts.ts';
import { type CheckForm, checkOf, formOf } from './form.ts';
import { canRetire } from './lifecycle.ts';
import { constraintsFrom } from './sources.ts';

type Replacements = readonly (readonly [from: string, to: string])[];

/** Replaces whole words and paths. What already has its new form stays, though it may begin with the old one. */
function replaced(text: string, replacements: Replacements): string {
  const table = new Map([...replacements.map(([, to]) => [to, to] as const), ...replacements]);
  const words = [...table.keys()].sort((a, b) => b.length - a.length).map(escapeRegex);
  const pattern = new RegExp(`(?<![\\w./-])(?:${words.join('|')})(?![\\w-]|\\.\\w)`, 'g');
  return text.replace(pattern, (word) => table.get(word) ?? word);
}

/** Another tool's check may have what the form has no field for, and would lose that by being written again. */
const canRewrite = (constraint: Constraint): boolean =>
  canRetire(constraint) && checkHashOf(checkOf(formOf(constraint))) === checkHashOf(constraint);

const reworded = (form: CheckForm, replacements: Replacements): CheckForm => ({
  ...form,
  title: replaced(form.title, replacements),
  message: replaced(form.message, replacements),
});

/** Makes a rule's corrections in the titles and messages of its checks, which quote it. What they enforce stays. */
export function rewordingSteps(snapshot: Snapshot, rule: Knowledge, proofs: readonly Proof[]): Step[] {
  const corrections = proofs.map(({ text, correction = text }) => [text, correction] as const);
  return constraintsFrom(snapshot, rule)
    .filter(canRewrite)
    .flatMap((constraint) => {
      const was = formOf(constraint);
      const is = reworded(was, corrections);
      const isSame = was.title === is.title && was.message === is.message;
      return isSame ? [] : checkEditSteps(snapshot, constraint, is);
    });
}

/** The new place of each path of a check that is gone. Empty unless all of them are sure. */
export function sureMovesOf({ codebase }: Snapshot, constraint: Constraint): Replacements {
  const gone = codebase && canRewrite(constraint) ? gonePathsOf(constraint, codebase) : [];
  // A glob would read such signs as its own.
  const moves = gone.flatMap(({ written, movedTo, doubt }) =>
    movedTo && !doubt && !/[,*?[\]{}()]/.test(movedTo) ? [[written, movedTo] as const] : [],
  );
  return moves.length === gone.length ? moves : [];
}

/** Gives a check the new paths of its files. It may stay active, as it covers the same files as before. */
export function planFollowing(snapshot: Snapshot, constraint: Constraint): Plan {
  const moves = sureMovesOf(snapshot, constraint);
  const form = reworded(formOf(constraint), moves);
  const followed = {
    ...form,
    globs: replaced(form.globs, moves),
    exclude: replaced(form.exclude, moves),
    companion: replaced(form.companion, moves),
    pattern: isOnPaths(constraint.detector) ? replaced(form.pattern, moves) : form.pattern,
  };
  return {
    role: 'decision',
    action: 'edit',
    summary: `Gave ${quote(followed.title)} the new ${moves.length > 1 ? 'paths' : 'path'}`,
    subjects: [subjectOf(constraint)],
    steps: normalizeSteps(checkEditSteps(snapshot, constraint, followed)),
  };
}

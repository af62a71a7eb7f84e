// Checks an agent's edit before it is made. Only added text counts, so the agent need not fix old code.

import { Unreadable } from '../../lib/base/errors.ts';
import { finish } from '../../lib/base/job.ts';
import { lazy } from '../../lib/base/memo.ts';
import { withUnixLines } from '../../lib/formats/line-endings.ts';
import { excerpt } from '../../lib/text/words.ts';
import { parseConfig } from '../../model/config-file.ts';
import type { Check } from '../../model/constraints/check.ts';
import { type Constraint, parseConstraintIndex } from '../../model/constraints/constraint.ts';
import type { Edit } from '../../model/constraints/edit.ts';
import { CONFIG, CONSTRAINT_INDEX } from '../../model/paths.ts';
import { detectorFaults } from './detector.ts';
import { detectorKindOf } from './detector-kinds.ts';
import { type Enforcement, enforce, scopeTest, type Violation } from './enforcement.ts';
import { mayHaveWaiver, newWaivers } from './exemptions.ts';
import { mayMatch } from './patterns.ts';

/** Returns the text before and after an edit. An unmatched replacement is appended: hosts match more loosely. */
function applyEdit(
  { content, replacements = [] }: Edit,
  current: string | null,
): { before: string[]; after: string } {
  const before = current === null ? [] : [current];
  let after = withUnixLines(content ?? current ?? '');
  for (const replacement of replacements) {
    const [old, fresh] = [withUnixLines(replacement.old), withUnixLines(replacement.new)];
    const byLines = replacement.isOfLines ? `\n${after}\n`.indexOf(`\n${old}\n`) : -1;
    if (old && byLines >= 0) after = after.slice(0, byLines) + fresh + after.slice(byLines + old.length);
    else if (old && !replacement.isOfLines && after.includes(old))
      after = after[replacement.isEverywhere ? 'replaceAll' : 'replace'](old, () => fresh);
    else {
      if (old) before[0] = `${before[0] ?? ''}\n${old}`;
      after = after ? `${after}\n${fresh}` : fresh;
    }
  }
  return { before, after };
}

/** Checks one edit, whose path is relative to the root. `readCurrent` returns null for a new file. */
export function checkEdit<T extends Check>(
  given: readonly T[],
  edit: Edit,
  readCurrent: () => string | null,
): Enforcement<T> {
  const texts = lazy(() => applyEdit(edit, readCurrent()));
  const checks = given.flatMap((check) => {
    const detector = check.detector && detectorKindOf(check.detector)?.atEdit?.(check.detector);
    // A hook is not told the type of the task.
    const applies = detector && !check.appliesTo?.issue_types.length && scopeTest(check)(edit.path);
    if (applies && detector.mode === 'must_not_contain' && !mayMatch(texts().after, detector)) return [];
    return applies && detectorFaults(check).length === 0 ? { ...check, detector } : [];
  });
  return finish(
    enforce(checks, {
      paths: [edit.path],
      read: (paths) => paths.map((path) => ({ path, text: texts().after })),
      isChanged: () => true,
      removed: () => [],
      isEdit: true,
      before: () => texts().before,
    }),
  );
}

/** Returns a violation for each waiver that an edit adds, needed or not: only a person may add one. */
export function waiversAddedBy(
  constraints: readonly Constraint[],
  edit: Edit,
  readCurrent: () => string | null,
): Violation<Constraint>[] {
  const written = [edit.content ?? '', ...(edit.replacements ?? []).map((each) => each.new)].join('\n');
  const active = constraints.filter(
    (each) => (mayHaveWaiver(written) || written.includes(each.id)) && scopeTest(each)(edit.path),
  );
  if (active.length === 0) return [];
  const { before, after } = applyEdit(edit, readCurrent());
  return active.flatMap((check) =>
    newWaivers(check.id, after, before).map(({ line = null, text = '' }) => ({
      check,
      path: edit.path,
      line,
      text: excerpt(text, 160),
      message: 'Only a person may add a waiver, or change a line that has one.',
    })),
  );
}

/** Whether the edit is to assay's own files, and switches off a check or the review. */
export function loosensGuards(edit: Edit, readCurrent: () => string | null): boolean {
  if (edit.path !== CONSTRAINT_INDEX && edit.path !== CONFIG) return false;
  const guardsIn = (text: string): string[] => {
    if (edit.path === CONFIG) {
      const { constraints, review } = parseConfig(text).config;
      return [constraints.stop_edits && 'stop_edits', review.required && 'review'].filter(
        (each) => each !== false,
      );
    }
    const active = parseConstraintIndex(text).constraints.filter(({ status }) => status === 'active');
    return active.map(({ id, detector, appliesTo }) => JSON.stringify([id, detector, appliesTo]));
  };
  const before = readCurrent();
  const former = guardsIn(before ?? (edit.path === CONFIG ? '{}' : '{"constraints":[]}'));
  try {
    const kept = guardsIn(applyEdit(edit, before).after);
    return former.some((guard) => !kept.includes(guard));
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    return former.length > 0;
  }
}

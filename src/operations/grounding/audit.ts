// Checks what agents are told against the code and its history.

import { Refusal } from '../../lib/base/errors.ts';
import { type Codebase, isDead, type Occurrence } from '../../model/grounding/codebase.ts';
import type { Lesson } from '../../model/lessons/lesson.ts';
import { isWaived, proofsAgainst } from '../../rules/alerts/grounded.ts';
import { occurrenceOf } from '../../rules/alerts/occurrences.ts';
import { uniqueByPath } from '../../rules/grounding/evidence.ts';
import { groundingIn, isAllowed, referencesOf } from '../../rules/grounding/items.ts';
import { invalidManifestsOf } from '../../rules/grounding/manifests.ts';
import { commitOfLineIn } from '../../rules/grounding/origin.ts';
import { gitPrefix, headCommit, resolveCommit } from '../../workspace/git/queries.ts';
import { git, whyNoGit } from '../../workspace/git/runner.ts';
import { hasGitFolder } from '../../workspace/system/machine.ts';
import type { Caller } from '../caller.ts';

function commitsSince(root: string, base: string, caveat: string | null): Set<string> {
  const commit = headCommit(root) && resolveCommit(root, base);
  if (!commit)
    throw new Refusal(`Git knows no commit ${base} here. ${caveat ?? 'Fetch it, or check its name.'}`);
  return new Set(git(root, ['rev-list', 'HEAD', `^${commit}`, '--'])?.split('\n'));
}

function caveatOf(codebase: Codebase | null | undefined): string | null {
  const invalid = (codebase ? invalidManifestsOf(codebase) : []).map(
    (path) => `${path} cannot be parsed, so nothing is checked against it until its syntax is fixed.`,
  );
  return [codebase?.caveat ?? [], ...invalid].flat().join(' ') || null;
}

/**
 * Returns, in file order, the `alerts` (text that the repository proves wrong) and the `findings` (dead references
 * and hints, except allowed ones). `prefix` is the path from the top of the checkout to the workspace root.
 * With `since`, reports only what later commits broke, by a change to the code or by writing the line.
 */
export async function audit(caller: Caller, since?: string) {
  const { root } = caller.workspace;
  const cause = hasGitFolder(root) && whyNoGit(root);
  if (cause) throw new Refusal(`Nothing was checked, as ${cause}`);
  await caller.read('library');
  const snapshot = await caller.checkAgainstCode({ isThorough: true });
  const { codebase, lessons } = snapshot;
  const recent = since === undefined ? null : commitsSince(root, since, codebase?.caveat ?? null);
  const writtenIn = (item: Lesson, offset: number) =>
    (codebase && commitOfLineIn(codebase, item, offset)) ?? '';
  const isInRange = (item: Lesson, { causes, offset }: Pick<Occurrence, 'causes' | 'offset'>) =>
    !recent || [...causes, writtenIn(item, offset)].some((commit) => commit === null || recent.has(commit));
  const inFileOrder = lessons.toSorted((a, b) =>
    a.path === b.path ? (a.lines?.[0] ?? 0) - (b.lines?.[0] ?? 0) : a.path < b.path ? -1 : 1,
  );
  const alerts = inFileOrder.flatMap((item) => {
    const proofs = (item.proofs ?? []).filter((proof) => isInRange(item, proof));
    return proofs.length > 0 ? { item, proofs } : [];
  });
  const findings = inFileOrder.flatMap((item) => {
    const references = referencesOf(snapshot, item)
      .filter((each) =>
        recent ? isDead(each) && isInRange(item, occurrenceOf(each)) : each.state !== 'there',
      )
      .filter((reference) => !isAllowed(snapshot, item, reference));
    return references.length > 0 ? { item, references } : [];
  });
  // An item's `dead` has no paths that are allowed.
  const allowed = lessons.flatMap((item) => {
    const all = proofsAgainst({ ...item, dead: codebase ? groundingIn(codebase, item).dead : [] }, snapshot);
    return uniqueByPath(all.filter((proof) => isWaived(snapshot, item, proof) && isInRange(item, proof)));
  }).length;
  return {
    alerts,
    findings,
    lessons: lessons.length,
    allowed,
    caveat: caveatOf(codebase),
    prefix: gitPrefix(root),
  };
}

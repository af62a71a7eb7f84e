// Fixes and waives what the repository proves wrong.

import { Refusal } from '../../lib/base/errors.ts';
import { groupsOf } from '../../lib/base/groups.ts';
import { bodyStartOf } from '../../lib/markdown/front-matter.ts';
import { excerpt, plural } from '../../lib/text/words.ts';
import type { Proof } from '../../model/grounding/codebase.ts';
import { type Actor, normalizeSteps, type Plan, type Step, subjectOf } from '../../model/plan/plan.ts';
import { markSteps, signatureOf } from '../../snapshot/marks.ts';
import type { Knowledge, Snapshot } from '../../snapshot/snapshot.ts';
import { rulesShape } from '../../stores/project/formats.ts';
import { containerAt, containerTextAt } from '../../stores/store.ts';
import { rewordingSteps } from '../constraints/upkeep.ts';
import { verdictSteps } from '../conversations/suggestions.ts';
import { uniqueByPath } from '../grounding/evidence.ts';
import { allowanceKeyOf, writtenTextOf } from '../grounding/items.ts';
import { planDecision, refusalFor } from './decision.ts';
import { assertMeaningKept } from './meaning.ts';
import { overwriteNotices } from './other-writers.ts';

export interface ProvedItem {
  item: Knowledge;
  proofs: readonly Proof[];
}

export const withProofs = (item: Knowledge): ProvedItem => ({ item, proofs: item.proofs ?? [] });

export const fixableAmong = (items: readonly ProvedItem[]): ProvedItem[] =>
  items
    .map(({ item, proofs }) => ({ item, proofs: proofs.filter(({ correction }) => correction) }))
    .filter(({ proofs }) => proofs.length > 0);

export function whyNoFix({ proofs }: Knowledge): string | null {
  if (!proofs) return 'says nothing that is proved wrong.';
  return proofs.some(({ correction }) => correction)
    ? null
    : 'has no fix that is sure. Edit it, or reject it.';
}

/** Of corrections that overlap, the longest counts. */
function corrected(source: string, proofs: readonly Proof[]): string {
  let [result, end] = ['', 0];
  for (const { text, offset, correction = text } of proofs.toSorted(
    (a, b) => a.offset - b.offset || b.text.length - a.text.length,
  )) {
    if (offset < end) continue;
    result += source.slice(end, offset) + correction;
    end = offset + text.length;
  }
  return result + source.slice(end);
}

function stepsFor(snapshot: Snapshot, { item, proofs }: ProvedItem, actor: Actor): Step[] {
  const byPlace = groupsOf(proofs, ({ isInFrontMatter = false }) => isInFrontMatter);
  const [inText, inFrontMatter, container] = [
    byPlace.get(false),
    byPlace.get(true),
    containerAt(snapshot, item.path),
  ];
  const steps = inText
    ? [
        ...planDecision(
          snapshot,
          { verb: 'edit', text: corrected(writtenTextOf(item), inText) },
          [item],
          actor,
        ).steps,
        // Only a person may change a check.
        ...(actor.isAgent ? [] : rewordingSteps(snapshot, item, inText)),
      ]
    : [];
  if (inFrontMatter && container) {
    const head = container.file.text.slice(0, bodyStartOf(container.file.text)).trimEnd();
    steps.push(
      rulesShape.splicerOf(container).cut([1, head.split('\n').length], corrected(head, inFrontMatter)).step,
    );
  }
  return steps;
}

const inBrief = (text = '') => excerpt(text, 50);

/** Writes the corrections of these items, in one undo step. */
export function planFixing(snapshot: Snapshot, items: readonly ProvedItem[], actor: Actor): Plan {
  const fixes = items.flatMap(({ proofs }) => uniqueByPath(proofs));
  // Two long texts may be cut off before they differ.
  const [only] =
    fixes.length === 1 ? fixes.filter(({ text, correction }) => inBrief(text) !== inBrief(correction)) : [];
  return {
    role: 'decision',
    action: 'follow',
    summary: only
      ? `Changed ${inBrief(only.text).replace(/:$/, '')} to ${inBrief(only.correction).replace(/:$/, '')}`
      : `Fixed ${plural(fixes.length, 'alert')}`,
    subjects: items.map(({ item }) => subjectOf(item)),
    steps: normalizeSteps([
      ...items.flatMap((each) => stepsFor(snapshot, each, actor)),
      ...verdictSteps(
        snapshot,
        fixes.flatMap(({ suggestionKey }) => suggestionKey ?? []),
        'accepted',
        actor,
      ),
    ]),
  };
}

/** Why fixing one item would stop a plan for many, or null. */
export function whyNotFixAmongOthers(snapshot: Snapshot, one: ProvedItem, actor: Actor): string | null {
  const textAt = (path: string) => containerTextAt(snapshot, path);
  try {
    const plan = planFixing(snapshot, [one], actor);
    assertMeaningKept(plan, ({ path }) => textAt(path));
    return overwriteNotices(snapshot, plan, textAt)[0] ?? null;
  } catch (error) {
    if (error instanceof Refusal) return error.message;
    throw error;
  }
}

export function planAllowance(snapshot: Snapshot, { item, proofs }: ProvedItem, actor: Actor): Plan {
  if (proofs.length === 0) throw refusalFor(item, 'has no such alert.', actor);
  const names = uniqueByPath(proofs).map(
    (proof) => `${proof.pairKey ? 'the difference from ' : ''}${labelOf(proof)}`,
  );
  const signature = signatureOf(actor);
  return {
    role: 'decision',
    action: 'allow',
    summary: `Left ${names.length > 3 ? plural(names.length, 'statement') : names.join(', ')} as right`,
    subjects: [subjectOf(item)],
    steps: normalizeSteps(
      proofs.flatMap((proof) =>
        proof.pairKey
          ? markSteps(snapshot, 'conflicts', proof.pairKey, { ids: [item.id], ...signature })
          : markSteps(snapshot, 'references', allowanceKeyOf(item, proof), signature),
      ),
    ),
  };
}

/** What a person calls an alert, to waive just that one: its words, or the place of the other rule. */
export const labelOf = ({ text, path, pairKey }: Proof): string => (pairKey ? path : inBrief(text));

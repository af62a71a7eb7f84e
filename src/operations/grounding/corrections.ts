// Fixing and waiving what the repository proves wrong.

import { placeOf } from '../../model/lessons/lesson.ts';
import {
  fixableAmong,
  labelOf,
  type ProvedItem,
  planAllowance,
  planFixing,
  whyNotFixAmongOthers,
  withProofs,
} from '../../rules/review/corrections.ts';
import { liveCopiesOf } from '../../rules/review/sections.ts';
import { lessonsAt } from '../../snapshot/indexes.ts';
import type { Knowledge } from '../../snapshot/snapshot.ts';
import type { Caller } from '../caller.ts';
import { type Change, changeIfAny, changeOf } from '../change.ts';
import { askInApp } from '../questions.ts';

/** Makes the sure fixes. An item that cannot be edited, or that another tool would write again, is left and named. */
export function fixAlerts(caller: Caller, all: readonly ProvedItem[]): Change {
  const { snapshot, actor } = caller;
  const fixable = fixableAmong(all);
  const warnings: string[] = [];
  const items = fixable.filter((each) => {
    const obstacle = fixable.length > 1 ? whyNotFixAmongOthers(snapshot, each, actor) : null;
    if (obstacle) warnings.push(`${each.item.id} was left as it is: ${obstacle}`);
    return !obstacle;
  });
  return changeIfAny(caller, planFixing(snapshot, items, actor), 'There is no fix that is sure.', {
    warnings,
  });
}

/** Fixes the items and their copies in other files. */
export function fixAlertsOf(caller: Caller, items: readonly Knowledge[]): Change {
  const copies = items.flatMap((item) => (item.kind === 'lesson' ? liveCopiesOf(caller.snapshot, item) : []));
  return fixAlerts(caller, [...new Set([...items, ...copies])].map(withProofs));
}

/** Waives the item's alert on the words `name`, or else all of them. */
export function waiveAlerts(caller: Caller, item: Knowledge, name?: string): Change {
  const named = item.proofs?.find((proof) =>
    [proof.text, proof.path, labelOf(proof)].includes(name ?? ''),
  )?.path;
  const proofs = (item.proofs ?? []).filter(({ path }) => name === undefined || path === named);
  // A waiver holds for the words in the whole file.
  const others = (item.kind === 'lesson' ? lessonsAt(caller.snapshot, item.path) : []).filter(
    (other) =>
      other.id !== item.id &&
      other.proofs?.some((theirs) => proofs.some(({ text, pairKey }) => !pairKey && text === theirs.text)),
  );
  const lines = others.map((other) => `• ${placeOf(other)}  ${other.title}`);
  return changeOf(caller, planAllowance(caller.snapshot, { item, proofs }, caller.actor), {
    questions: askInApp(
      'reach',
      lines.length > 0 ? ['These have the same words, and lose their alert too:', ...lines] : [],
    ),
  });
}

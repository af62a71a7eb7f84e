import { type Problem, problem } from '../../lib/base/errors.ts';
import { shortHash } from '../../lib/base/hash.ts';
import { derived } from '../../lib/base/memo.ts';
import { byId } from '../../lib/base/order.ts';
import { plural } from '../../lib/text/words.ts';
import type { Entry } from '../../model/lessons/entry.ts';
import { type Actor, normalizeSteps, type Plan, type Step, subjectOf } from '../../model/plan/plan.ts';
import { entryNamed } from '../../snapshot/indexes.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import { chainStep, replaceEntry, rewriteEntry } from '../../stores/agents/entry-files.ts';
import { STORES } from '../../stores/all.ts';

function disagreement(entry: Entry): string | null {
  if (entry.scope === 'personal') return null;
  if (entry.folder === 'validated')
    return 'is in validated/, a folder that is no longer used; it counts as pending.';
  if (entry.statedStatus !== '' && entry.statedStatus !== entry.status) {
    return `says "${entry.statedStatus}" but is in ${entry.folder}/; the folder counts.`;
  }
  if (entry.statedId !== '' && entry.statedId !== entry.id)
    return `says its id is "${entry.statedId}"; the file name counts.`;
  return null;
}

const misfiledAmong = derived((entries: readonly Entry[]) =>
  entries.filter((entry) => disagreement(entry) !== null),
);

const shownCopyOf = (snapshot: Snapshot, copy: Entry) => entryNamed(snapshot, copy.id) as Entry;

function mendable(entry: Entry, cause: string): Problem {
  const fixable = entry.newerVersion === null;
  return problem(
    entry.path,
    `${cause} ${fixable ? '`assay doctor --fix` mends it.' : 'A newer assay can mend it.'}`,
    fixable,
  );
}

export function problemsOf(snapshot: Snapshot): Problem[] {
  const problems = [...snapshot.faults].flatMap(([path, faults]) =>
    faults.map((fault) => problem(path, fault)),
  );
  problems.push(...STORES.flatMap((store) => store.problems?.(snapshot) ?? []));
  for (const copy of snapshot.shadowed) {
    problems.push(
      mendable(copy, `is a second copy of ${shownCopyOf(snapshot, copy).path}, which is the one shown.`),
    );
  }
  for (const entry of misfiledAmong(snapshot.entries))
    problems.push(mendable(entry, disagreement(entry) ?? ''));
  return problems.sort(byId);
}

/** A copy with the same text goes. One with another text becomes an entry of its own. */
function separate(snapshot: Snapshot, copy: Entry, actor: Actor): Step[] {
  const shown = shownCopyOf(snapshot, copy);
  if (shown.body === copy.body && shown.original?.text === copy.original?.text) {
    return [
      ...replaceEntry(copy, null),
      chainStep(actor, 'repair', copy.id, { reason: `removed the copy in ${copy.folder}/` }),
    ];
  }
  const id = `${copy.id.slice(0, 110)}-copy-${shortHash(copy.path + copy.body, 8)}`;
  const move = { to_status: copy.status, reason: `had the id ${copy.id}, with another text` };
  return [...replaceEntry(copy, rewriteEntry(copy, actor.now, { id })), chainStep(actor, 'repair', id, move)];
}

export function planRepair(snapshot: Snapshot, actor: Actor): Plan | null {
  const isOurs = (entry: Entry) => entry.newerVersion === null;
  const copies = snapshot.shadowed.filter(isOurs);
  const misfiled = misfiledAmong(snapshot.entries).filter(isOurs);
  const mended = [...copies, ...misfiled];
  if (mended.length === 0) return null;
  const steps = [
    ...copies.flatMap((copy) => separate(snapshot, copy, actor)),
    ...misfiled.flatMap((entry) => [
      ...replaceEntry(entry, rewriteEntry(entry, actor.now, {})),
      chainStep(actor, 'repair', entry.id, { reason: disagreement(entry) ?? '' }),
    ]),
  ];
  return {
    role: 'decision',
    action: 'repair',
    summary: `Mended ${plural(mended.length, 'problem')}`,
    subjects: mended.map(subjectOf),
    steps: normalizeSteps(steps),
  };
}

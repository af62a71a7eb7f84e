// What a decision came to: for its notice, and for the sum of a sitting.

import { countsOf } from '../../lib/base/groups.ts';
import { parseEntryPath } from '../../model/paths.ts';
import type { Plan } from '../../model/plan/plan.ts';
import { entryNamed, knowledgeNamed, lessonsAt } from '../../snapshot/indexes.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import { groupNameOf } from '../review/grouping.ts';
import { tokensOfLesson } from './facts.ts';

export interface Outcome {
  /** How many items were kept, rejected, merged and so on. */
  counts: ReadonlyMap<string, number>;
  tokensSaved: number;
  /** How many items left the pool, and each group of the Library. A restore counts against that. */
  leftPool: number;
  leftLibrary: ReadonlyMap<string, number>;
  paths: string[];
}

const COUNTED_AS: Record<string, string> = {
  keep: 'kept',
  approve: 'approved',
  promote: 'promoted',
  instruct: 'promoted',
  merge: 'merged',
  edit: 'edited',
  follow: 'mended',
  object: 'put off',
  restore: 'restored',
  activate: 'activated',
  retire: 'retired',
  accept: 'accepted',
  decline: 'declined',
};

/** These bring new lessons in, which is no loss to set against what was saved. */
const ADDING = ['promote', 'curate', 'instruct', 'split', 'share'];

const sum = (numbers: readonly number[]) => numbers.reduce((total, each) => total + each, 0);

export function outcomeOf({ action, subjects, steps }: Plan, before: Snapshot, after: Snapshot): Outcome {
  const paths = steps.map(({ path }) => path);
  const lessonsIn = (snapshot: Snapshot) =>
    ADDING.includes(action) ? [] : [...new Set(paths)].flatMap((path) => lessonsAt(snapshot, path));
  const [former, present] = [lessonsIn(before), lessonsIn(after)];
  const leftLibrary = countsOf(former, groupNameOf);
  for (const name of present.map(groupNameOf)) leftLibrary.set(name, (leftLibrary.get(name) ?? 0) - 1);
  const waitingIn = (snapshot: Snapshot, id: string) =>
    Number((entryNamed(snapshot, id)?.status ?? 'rejected') !== 'rejected');
  const moved = new Set(paths.flatMap((path) => parseEntryPath(path)?.id ?? []));
  const departures = [...moved].map((id) => waitingIn(before, id) - waitingIn(after, id));
  const rejections = steps.filter(
    (step) => step.kind === 'file' && !step.before && parseEntryPath(step.path)?.folder === 'rejected',
  );
  // What curation discards for its score was never before the reviewer.
  const rejected = action === 'curate' ? 'discarded' : 'rejected';
  const counts = new Map([[rejected, action === 'merge' || action === 'accept' ? 0 : rejections.length]]);
  if (action === 'curate') {
    const isNew = (path: string) => lessonsAt(before, path).length === 0 && lessonsAt(after, path).length > 0;
    counts.set('promoted', paths.filter(isNew).length);
  }
  const word = COUNTED_AS[action];
  if (word)
    counts.set(
      word,
      action === 'merge'
        ? rejections.length + 1
        : subjects.length - (word === 'kept' || word === 'approved' ? rejections.length : 0),
    );
  return {
    counts,
    tokensSaved: sum(former.map(tokensOfLesson)) - sum(present.map(tokensOfLesson)),
    leftPool: sum(departures.filter((each) => each > 0 || action === 'restore')),
    leftLibrary,
    paths,
  };
}

export function sumOf(outcomes: readonly Outcome[]): Outcome {
  const added = (maps: readonly ReadonlyMap<string, number>[]) => {
    const totals = new Map<string, number>();
    for (const [name, number] of maps.flatMap((map) => [...map]))
      totals.set(name, (totals.get(name) ?? 0) + number);
    return totals;
  };
  return {
    counts: added(outcomes.map(({ counts }) => counts)),
    tokensSaved: sum(outcomes.map(({ tokensSaved }) => tokensSaved)),
    leftPool: sum(outcomes.map(({ leftPool }) => leftPool)),
    leftLibrary: added(outcomes.map(({ leftLibrary }) => leftLibrary)),
    paths: [...new Set(outcomes.flatMap(({ paths }) => paths))],
  };
}

type Consequences = Partial<Record<'entry' | 'lesson' | 'constraint', string>> | string;

/** By action, and by what the first item was before it. */
const CONSEQUENCES: Record<string, Consequences> = {
  approve: 'live at the next curate, or with p in Staged',
  promote: 'now live in the Library',
  instruct: 'agents load it with that file',
  keep: { lesson: 'asked again only if it changes', constraint: 'enforced as before' },
  object: { entry: 'it waits until you approve it', lesson: 'still live, and put off' },
  reject: { entry: 'kept in Rejected', lesson: 'no longer live, kept in Rejected' },
  supersede: 'what went is kept in Rejected',
  sweep: 'kept in Rejected',
  prune: 'kept in Rejected',
  merge: 'the former texts are kept',
  'both-stand': 'this pair is not asked again',
  edit: { entry: 'scored anew', lesson: 'agents get the new text' },
  follow: 'agents get the new path',
  allow: 'no longer flagged',
  clear: 'served unmasked',
  split: 'each is reviewed alone',
  share: 'it waits in the Pool',
  draft: 'not enforced until you activate it',
  activate: 'enforced from now on',
  retire: 'no longer enforced',
  pin: 'every agent gets it, whatever the task',
  unpin: 'given only when it is relevant',
  'class-off': 'no agent gets it, and search still finds it',
  decline: 'it does not come back',
  feedback: 'that moves its rank',
};

/** What now happens to the items, in a few words. Null where the summary says it all. */
export function consequenceOf({ action, subjects: [first] }: Plan, before: Snapshot): string | null {
  const item = knowledgeNamed(before, first?.id ?? '');
  if (action === 'restore')
    return item?.kind !== 'entry'
      ? 'a draft again'
      : item.original
        ? 'live again, where it was'
        : 'pending again';
  const words = CONSEQUENCES[action];
  return (typeof words === 'string' ? words : words?.[item?.kind ?? 'constraint']) ?? null;
}

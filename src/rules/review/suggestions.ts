// Turns a suggestion from conversations into a lesson. Only its sentence leaves the user's own folders.

import { memoizeWithArgs } from '../../lib/base/memo.ts';
import type { Config } from '../../model/config.ts';
import type { Entry } from '../../model/lessons/entry.ts';
import { CANDIDATE_PREFIX, contentHashOf } from '../../model/lessons/essence.ts';
import type { Actor, Step } from '../../model/plan/plan.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import { chainStep, createEntry, replaceEntry } from '../../stores/agents/entry-files.ts';
import type { Suggestion } from '../conversations/suggestions.ts';
import { withScore } from '../scoring/scores.ts';
import type { ProvedItem } from './corrections.ts';
import { approve } from './pool.ts';
import { promote } from './promotion.ts';

export function entryOfText(text: string, config: Config, now: number): Entry {
  const source = { path: '', position: 0, session: '', time: now };
  const fields = { id: CANDIDATE_PREFIX + contentHashOf(text), type: 'learning', content: text.trim() };
  const created = createEntry({ ...fields, source, metadata: { source_skill: 'conversations' } }, now);
  return withScore(created, config, now, null);
}

/** A suggestion as the entry that it would be, for its rubric, its alerts and its neighbours. */
export const previewOf = memoizeWithArgs(
  ({ title, evidence }: Suggestion, config: Config): Entry =>
    entryOfText(title, config, evidence[0]?.at ?? 0),
);

/** The texts that prescribe the failing command, and that approving the suggestion corrects in the place of adding it. */
export const causesOf = ({ lessons }: Snapshot, { id }: Suggestion): ProvedItem[] =>
  lessons.flatMap((item) => {
    const proofs = item.proofs?.filter(({ path, correction }) => path === id && correction) ?? [];
    return proofs.length > 0 ? { item, proofs } : [];
  });

/** The steps that add an entry, approve it and make it live. */
export function goLiveSteps(snapshot: Snapshot, entry: Entry, actor: Actor): Step[] {
  const approved = approve(entry, actor);
  return [
    ...replaceEntry(null, entry),
    chainStep(actor, 'add', entry.id, { to_status: 'pending' }),
    ...approved.steps,
    ...promote(snapshot, approved.entry, actor),
  ];
}

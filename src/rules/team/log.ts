// Reads the team's decisions from the repository's chain and marks.

import { groupsOf } from '../../lib/base/groups.ts';
import { shortHash } from '../../lib/base/hash.ts';
import { SCHEMA_VERSION } from '../../lib/base/limits.ts';
import { formatTime, parseTime } from '../../lib/base/time.ts';
import { isObject, toList } from '../../lib/formats/lenient-fields.ts';
import { excerpt, plural, quote } from '../../lib/text/words.ts';
import type { ChainEvent } from '../../model/lessons/chain.ts';
import { signatureIn } from '../../model/lessons/mark.ts';
import { MARK_KINDS, type MarkKind, PERSONAL_KEY } from '../../model/paths.ts';
import { isVerb, pastTenseOf } from '../../model/plan/actions.ts';
import type { JournalHeader } from '../../model/plan/journal.ts';
import { type Subject, subjectOf } from '../../model/plan/plan.ts';
import { itemsOf, type Snapshot } from '../../snapshot/snapshot.ts';
import { disputeKeyOf } from '../alerts/kinds/disputed.ts';
import type { Decision } from '../upkeep/undo.ts';

const verbOfOperation = (operation: string) =>
  isVerb(operation) ? pastTenseOf(operation) : operation === 'undo' && 'Undid a decision on';

const VERB_BY_MARK: Partial<Record<MarkKind, string>> = {
  pins: 'Pinned',
  spared: 'Spared',
  classes: 'Switched off',
  families: 'Reviewed',
  references: 'Said to be right',
  conflicts: 'Let both stand:',
};
const VERB_BY_VERDICT: Record<string, string> = {
  kept: 'Kept',
  objected: 'Held back',
  edited: 'Edited',
  active: 'Activated',
  retired: 'Retired',
  draft: 'Returned to draft',
};

interface Act {
  at: number;
  reviewer: string;
  via: string;
  action: string;
  verb: string;
  why: string;
  subject: Subject;
}

function subjectFinder(snapshot: Snapshot): (key: string) => Subject {
  const named = new Map<string, Subject>([
    ...snapshot.entries.map((entry) => [entry.takenFrom?.key ?? '', entry] as const),
    ...snapshot.lessons.map((lesson) => [lesson.fields.id, lesson] as const),
    ...itemsOf(snapshot).map((item) => [disputeKeyOf(item), item] as const),
  ]);
  return (key) => subjectOf(named.get(key) ?? { id: key, title: key });
}

function actsIn(snapshot: Snapshot, chain: readonly ChainEvent[]): Act[] {
  const subjectFor = subjectFinder(snapshot);
  // Keep only the last event per plan and entry: an approval also stages, and a promotion in the app also approves.
  const lastSteps = new Map(
    chain
      .filter(({ operation }) => operation !== 'stage')
      .map((event, at) => [event.plan ? `${event.plan} ${event.candidate_id}` : at, event]),
  );
  const moves = [...lastSteps.values()].flatMap(
    ({ timestamp, reviewer, via, operation, reason, candidate_id }) => {
      const verb = verbOfOperation(operation);
      const why = operation === 'undo' ? '' : reason;
      if (!verb || reviewer === 'assay') return [];
      const subject = subjectFor(candidate_id);
      return { at: timestamp ?? 0, reviewer, via, action: operation, verb, why, subject };
    },
  );
  const marks = MARK_KINDS.flatMap((kind) => snapshot.markFiles[kind]).flatMap(({ kind, key, value }) => {
    const { reviewer, reviewed_at: at, via, verdict, note } = signatureIn(value);
    const verb = VERB_BY_VERDICT[verdict] ?? VERB_BY_MARK[kind];
    const subject = subjectFor(isObject(value) && kind === 'conflicts' ? (toList(value.ids)[0] ?? key) : key);
    return verb && at && !key.startsWith(PERSONAL_KEY)
      ? { at, reviewer, via, action: verdict || kind, verb, why: note, subject }
      : [];
  });
  return [...moves, ...marks];
}

/** The decisions that are not in the user's own journal, newest first. A bulk decision is one row. */
export function teamDecisionsIn(
  snapshot: Snapshot,
  chain: readonly ChainEvent[],
  journal: readonly JournalHeader[],
): Decision[] {
  const ownPlans = new Set(journal.map(({ id }) => id));
  const others = chain.filter(({ plan }) => !ownPlans.has(plan));
  // A mark names no plan, so it is matched by time and reviewer.
  const journaled = new Set(journal.map(({ at, reviewer }) => `${parseTime(at)} ${reviewer}`));
  const acts = actsIn(snapshot, others).filter(({ at, reviewer }) => !journaled.has(`${at} ${reviewer}`));
  acts.sort((a, b) => b.at - a.at);
  const groups = groupsOf(acts, ({ at, reviewer, verb, why }) => [at, reviewer, verb, why].join('\n'));
  return [...groups].map(([key, group]) => {
    const { at, reviewer, via, action, verb, why, subject } = group[0] as Act;
    return {
      kind: 'decision',
      schema_version: SCHEMA_VERSION,
      id: shortHash(key, 12),
      at: formatTime(at),
      reviewer: reviewer || 'someone',
      via: via === 'screen' ? via : 'command',
      agent: via === 'agent',
      role: 'decision',
      action,
      summary: `${verb} ${group.length > 1 ? plural(group.length, 'item') : quote(subject.title)}${why && ` (${excerpt(why, 200)})`}`,
      subjects: group.slice(0, 20).map((each) => each.subject),
      count: group.length,
      undone: false,
      isTeams: true,
    };
  });
}

/** Merges both lists, newest first. The user's own decisions keep their order. */
export function mergeDecisions(own: readonly Decision[], teams: readonly Decision[]): Decision[] {
  const rest = [...teams].reverse();
  const takeNewer = ({ at }: Decision) => {
    const later: Decision[] = [];
    while ((parseTime(rest.at(-1)?.at) ?? 0) > (parseTime(at) ?? 0)) later.push(rest.pop() as Decision);
    return later;
  };
  return [...own.flatMap((decision) => [...takeNewer(decision), decision]), ...rest.reverse()];
}

// How learn records are added, and grow more certain.

import { Refusal } from '../../lib/base/errors.ts';
import { countsOf } from '../../lib/base/groups.ts';
import { SCHEMA_VERSION } from '../../lib/base/limits.ts';
import { memoize } from '../../lib/base/memo.ts';
import { formatTime } from '../../lib/base/time.ts';
import { parseJsonObject } from '../../lib/formats/json.ts';
import { toList } from '../../lib/formats/lenient-fields.ts';
import { titleOf } from '../../lib/markdown/title.ts';
import { quote } from '../../lib/text/words.ts';
import type { Config } from '../../model/config.ts';
import type { Lesson } from '../../model/lessons/lesson.ts';
import { recordChange, selectorOf } from '../../model/plan/json-records.ts';
import type { Actor, Plan, Step } from '../../model/plan/plan.ts';
import { CONFIDENCES, type Confidence } from '../../model/vocabulary.ts';
import { lessonNamed } from '../../snapshot/indexes.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import {
  addRecordStep,
  type LearnRecord,
  learnIdOf,
  learnStep,
  patchRecord,
  recordOf,
} from '../../stores/learn/store.ts';
import { pairKeyOf, profileOf } from '../relations/profile.ts';

export const learnLessons = memoize(({ lessons }: Snapshot): Lesson[] =>
  lessons.filter(({ store }) => store === 'learn'),
);

export const isUnsent = ({ outbox }: Snapshot, lesson: Lesson): boolean =>
  lesson.store === 'learn' && outbox.some(({ id }) => learnIdOf(id) === lesson.id);

const rankOf = (level: Confidence) => CONFIDENCES.indexOf(level);

export function floorFor({ config: { learn } }: Snapshot, agent = ''): Confidence {
  return (Object.hasOwn(learn.floors, agent) && learn.floors[agent]) || learn.floor;
}

export const meetsFloor = (lesson: Lesson, floor: Confidence): boolean =>
  rankOf(recordOf(lesson).confidence) >= rankOf(floor);

/** The record that this one contradicts, until a person has decided between them. */
export function disputedBy(snapshot: Snapshot, lesson: Lesson): Lesson | undefined {
  const target =
    lesson.contradicts && lesson.review !== 'kept' ? lessonNamed(snapshot, lesson.contradicts) : undefined;
  return target && !Object.hasOwn(snapshot.marks.conflicts, pairKeyOf(lesson, target)) ? target : undefined;
}

/** The confidence score: 0.3 at the first sighting, 0.9 at the fifth. */
const scoreAfter = (confirmations: number) => Math.min(1, Math.round(15 + 15 * confirmations) / 100);

/** Returns the confidence that a record's confirmations earn, never lower than it has. */
export function certaintyAfter(
  { confirmations, confidence, confidence_score: stored }: LearnRecord,
  { learn }: Config,
) {
  const earned =
    confirmations >= learn.verified_confirmations
      ? 2
      : Number(confirmations >= learn.tentative_confirmations);
  return {
    confirmations,
    confidence: CONFIDENCES[Math.max(earned, rankOf(confidence))],
    confidence_score: Math.max(stored ?? 0, scoreAfter(confirmations)),
  };
}

export function planConfirm({ config }: Snapshot, lesson: Lesson, actor: Actor): Plan {
  const record = recordOf(lesson);
  const isRepeat = actor.run === record.last_run;
  const certainty = certaintyAfter({ ...record, confirmations: record.confirmations + 1 }, config);
  const times = { last_confirmed: formatTime(actor.now), ...(actor.run && { last_run: actor.run }) };
  return {
    // Commands come from agents, and must stay out of a person's undo history.
    role: actor.via === 'screen' ? 'decision' : 'background',
    action: 'confirm',
    summary: isRepeat
      ? `This run has counted ${quote(lesson.title)} already.`
      : `Confirmed ${quote(lesson.title)}: ${certainty.confidence}, seen ${certainty.confirmations}×`,
    subjects: [{ id: record.id, title: lesson.title }],
    steps: isRepeat ? [] : [patchRecord(lesson, { ...certainty, ...times })],
  };
}

export interface Observation {
  insight: string;
  key: string;
  type: string;
  source: string;
  agent?: string;
  skill?: string;
  tag?: string[];
  run?: string;
  inferred?: boolean;
}

export function planObservation(snapshot: Snapshot, seen: Observation, newId: string, actor: Actor): Plan {
  const [insight, key] = [seen.insight.trim(), seen.key.trim()];
  if (insight === '' || key === '') throw new Refusal('A learning needs a text and a --key.');
  const having = (field: 'key' | 'run_id', value: string) =>
    learnLessons(snapshot).filter((lesson) => recordOf(lesson)[field] === value);
  // Of two agents that add at once, the second must see what the first has added.
  const guardOn = (field: 'key' | 'run_id', value: string) => {
    const records = having(field, value)
      .flatMap(({ part }) => part?.records ?? [])
      .sort((a, b) => a.at - b.at);
    return learnStep(recordChange(selectorOf({ [field]: value, insight: true }), records, records));
  };
  const sameKey = having('key', key);
  const duplicate = sameKey.find(
    (lesson) => profileOf(lesson).copyKey === profileOf({ body: insight }).copyKey,
  );
  if (duplicate) return planConfirm(snapshot, duplicate, actor);

  const { records_per_run: max } = snapshot.config.learn;
  if (seen.run && having('run_id', seen.run).length >= max)
    throw new Refusal(
      `The run ${seen.run} has added ${max} learnings, which is the limit. Confirm what is known, and keep the rest for another run.`,
    );
  const time = formatTime(actor.now);
  const fields = {
    agent_id: seen.agent || actor.name,
    skill: seen.skill ?? '',
    key,
    insight,
    tags: seen.tag ?? [],
    type: seen.type,
    source: seen.source,
    confidence: seen.inferred ? 'TENTATIVE' : 'UNVERIFIED',
    confidence_score: seen.inferred ? 0.5 : scoreAfter(1),
    confirmations: 1,
    first_seen: time,
    last_confirmed: time,
    run_id: seen.run || undefined,
    last_run: actor.run,
  };
  const plan = (id: string, summary: string, step: Step): Plan => ({
    role: 'background',
    action: 'learn',
    isChosen: true,
    summary,
    subjects: [{ id, title: titleOf(insight) }],
    guards: [guardOn('key', key), ...(seen.run ? [guardOn('run_id', seen.run)] : [])],
    steps: [step],
  });

  // A record that is verified, or kept by a person, is never overwritten.
  const trusted = sameKey.find(
    (lesson) => recordOf(lesson).confidence === 'VERIFIED' || lesson.review === 'kept',
  );
  const [earlier] = trusted ? [] : sameKey;
  if (earlier) {
    const older = toList([parseJsonObject(earlier.file.text).earlier_insights ?? []].flat());
    const { id } = recordOf(earlier);
    const step = patchRecord(earlier, { id, ...fields, earlier_insights: [...older, earlier.body] });
    return plan(id, `Replaced what was known as ${key}`, step);
  }
  const record = {
    id: newId,
    ...fields,
    paperclip_document_id: null,
    contradicts: trusted && recordOf(trusted).id,
    schema_version: SCHEMA_VERSION,
  };
  const summary = trusted
    ? `Stored ${newId} beside ${recordOf(trusted).id}, which it contradicts, for a person to decide`
    : `Learned ${key} as ${newId}`;
  return plan(newId, summary, addRecordStep(record));
}

export function learnStats(snapshot: Snapshot) {
  const records = learnLessons(snapshot).map(recordOf);
  const countBy = (field: 'confidence' | 'type' | 'agent_id', always: readonly string[] = []) =>
    Object.fromEntries([
      ...always.map((name) => [name, 0] as const),
      ...countsOf(records, (record) => record[field] || 'none'),
    ]);
  return {
    total: records.length,
    by_confidence: countBy('confidence', CONFIDENCES),
    by_type: countBy('type'),
    by_agent: countBy('agent_id'),
    unsent: new Set(snapshot.outbox.map(({ id }) => id)).size,
  };
}

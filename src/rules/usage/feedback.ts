import { Refusal } from '../../lib/base/errors.ts';
import { formatSecond } from '../../lib/base/time.ts';
import { utf8 } from '../../lib/formats/encoding.ts';
import { formatField, withFieldLine } from '../../lib/formats/front-matter.ts';
import { patchJson, setKeys } from '../../lib/formats/json-patch.ts';
import { plural, quote, score } from '../../lib/text/words.ts';
import type { Config } from '../../model/config.ts';
import { isPersonalPath } from '../../model/paths.ts';
import {
  type Actor,
  fileStep,
  normalizeSteps,
  type Plan,
  type Step,
  subjectOf,
} from '../../model/plan/plan.ts';
import type { Knowledge, Snapshot } from '../../snapshot/snapshot.ts';
import { replaceEntry, rewriteEntry } from '../../stores/agents/entry-files.ts';
import { patchRecord } from '../../stores/learn/store.ts';
import { type Use, useOf } from './use.ts';

const LADDER = ['provisional', 'candidate', 'established'];

/** At most one step for each feedback event. A word that we do not know counts as provisional, and stays until it must change. */
export function maturityAfter(
  { maturity, utility, events, harmful }: Pick<Use, 'maturity' | 'utility' | 'events' | 'harmful'>,
  rules: Config['feedback'],
): string {
  const rung = LADDER.indexOf(maturity);
  if (utility < rules.low_utility) {
    if (harmful >= rules.anti_pattern_events || maturity === 'anti-pattern') return 'anti-pattern';
    return LADDER[Math.max(0, rung - 1)] ?? maturity;
  }
  if (utility < rules.high_utility || maturity === 'established') return maturity;
  if (maturity === 'anti-pattern') return 'provisional';
  if (maturity === 'candidate') return events >= rules.established_events ? 'established' : maturity;
  return events >= rules.candidate_events ? 'candidate' : maturity;
}

const rounded = (value: number) => Number(value.toFixed(4));

/** The fields that `ao feedback` sets, and maturity with them. */
function fieldsAfter(use: Use, isHelpful: boolean, { feedback }: Config, now: number) {
  const events = use.events + 1;
  const utility = rounded((1 - feedback.alpha) * use.utility + feedback.alpha * Number(isHelpful));
  const harmful = use.harmful + Number(!isHelpful);
  const maturity = maturityAfter({ maturity: use.maturity, utility, events, harmful }, feedback);
  const time = formatSecond(now);
  return {
    utility,
    reward_count: events,
    last_reward: Number(isHelpful),
    confidence: rounded(events / (events + 5)),
    ...(isHelpful ? { helpful_count: use.helpful + 1 } : { harmful_count: harmful }),
    last_reward_at: time,
    last_decay_at: time,
    ...(maturity !== use.maturity && {
      maturity,
      maturity_changed_at: time,
      maturity_reason: `utility ${utility.toFixed(2)} after ${plural(events, 'event')}`,
    }),
  };
}

function withFields(item: Knowledge, fields: Record<string, string | number>, now: number): Step[] {
  if (item.kind === 'entry')
    return replaceEntry(item, rewriteEntry(item, now, { patches: setKeys(['candidate'], fields) }));
  if (item.share)
    return [patchRecord(item, { ...fields, confidence: JSON.parse(item.file.text).confidence })];
  const { text } = item.file;
  const patch = (json: string) => patchJson(json, setKeys([], fields));
  let after: string;
  if (/\.json$/i.test(item.path)) after = patch(text);
  else if (/\.jsonl$/i.test(item.path)) after = text.replace(/^.+/, patchFirstRecord(item, patch));
  else
    after = Object.entries(fields).reduce(
      (result, [key, value]) => withFieldLine(result, key, formatField(key, value)),
      text,
    );
  return [fileStep(item.path, item.file, utf8(after))];
}

const patchFirstRecord = (item: Knowledge, patch: (json: string) => string) => (line: string) => {
  try {
    return patch(line);
  } catch {
    throw new Refusal(
      `The first line of ${item.path} is not one JSON record, so there is nowhere to put feedback. Mend it.`,
    );
  }
};

export function whyNoFeedback(item: Knowledge): string | null {
  if (item.newerVersion !== null) return 'is of a newer format. Upgrade assay.';
  if (isPersonalPath(item.path)) return 'is in a personal store, which keeps no feedback.';
  return item.status === 'rejected' ? 'is rejected. Restore it first.' : null;
}

export function planFeedback(
  snapshot: Snapshot,
  item: Knowledge,
  isHelpful: boolean,
  actor: Actor,
): Plan & { fields: ReturnType<typeof fieldsAfter>; maturity: string } {
  const reason = whyNoFeedback(item);
  if (reason) throw new Refusal(`${item.id} ${reason}`);
  const use = useOf(item, snapshot, actor.now);
  const fields = fieldsAfter(use, isHelpful, snapshot.config, actor.now);
  return {
    // By command it comes from agents, and must not get between a person and their undo.
    role: actor.via === 'screen' ? 'decision' : 'background',
    action: 'feedback',
    summary: `${isHelpful ? 'Helpful' : 'Harmful'}: ${quote(item.title)}, utility ${score(use.utility)} → ${score(fields.utility)}${fields.maturity ? `, now ${fields.maturity}` : ''}`,
    subjects: [subjectOf(item)],
    steps: normalizeSteps(withFields(item, fields, actor.now)),
    fields,
    maturity: fields.maturity ?? use.maturity,
  };
}

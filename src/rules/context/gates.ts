// The checks that exclude an item from context, for any task.

import { memoize } from '../../lib/base/memo.ts';
import { formatDay } from '../../lib/base/time.ts';
import { score } from '../../lib/text/words.ts';
import { detailsOf, rejectionReasonOf } from '../../model/lessons/entry-details.ts';
import { isVouchedFor } from '../../model/lessons/vouching.ts';
import type { Confidence } from '../../model/vocabulary.ts';
import type { Snapshot, Source } from '../../snapshot/snapshot.ts';
import { recordOf } from '../../stores/learn/store.ts';
import { isServedByUs, storeOf } from '../../stores/lookup.ts';
import { isWithholding, ownAlertsOf } from '../alerts/alerts.ts';
import { disputeOf } from '../alerts/kinds/disputed.ts';
import { rejectionAgainst } from '../alerts/kinds/rejected-before.ts';
import { findingNamed, isWithdrawn } from '../constraints/sources.ts';
import { disputedBy, meetsFloor } from '../learn/records.ts';
import { textOf } from '../retrieval/passages.ts';
import { isDocumentKept } from '../review/document-review.ts';
import { isLesson } from '../scoring/assessment.ts';
import { CUES } from '../scoring/cues.ts';
import { expiryOf, storedUseOf, useOf } from '../usage/use.ts';

type CauseCode =
  | 'rejected'
  | 'retired'
  | 'superseded'
  | 'expired'
  | 'done'
  | 'draft'
  | 'phase'
  | 'trust'
  | 'off'
  | 'few'
  | 'title'
  | 'floor'
  | 'quality'
  | 'unreviewed'
  | 'copy'
  | 'given'
  | 'host'
  | 'personal'
  | 'confidence'
  | 'budget';

export interface Cause {
  code: CauseCode;
  cause: string;
}

const rejectionOf = memoize(
  (entry: Source & { kind: 'entry' }): Cause => ({
    code: 'rejected',
    cause: `rejected: ${rejectionReasonOf(detailsOf(entry)) || 'no reason was given'}`,
  }),
);

/** Returns a cause if the item is rejected, superseded, retired, done, expired or a draft. */
export function withdrawalOf(source: Source, snapshot: Snapshot, now: number): Cause | null {
  if (source.kind === 'entry' && source.status === 'rejected') return rejectionOf(source);
  // Fast path: this runs for every lesson on every prompt.
  if (
    source.kind === 'lesson' &&
    !(source.fields.status || source.fields.superseded_by || source.fields.valid_until)
  )
    return null;
  const { supersededBy, expiry } =
    source.kind === 'document'
      ? { supersededBy: source.fields.superseded_by, expiry: expiryOf(source.fields.valid_until) }
      : storedUseOf(source);
  const status =
    source.kind === 'entry' ? '' : source.kind === 'lesson' ? source.fields.status : source.status;
  if (supersededBy) return { code: 'superseded', cause: `superseded by ${supersededBy}` };
  if (status === 'retired' || status === 'superseded' || status === 'done')
    return { code: status, cause: status };
  if (expiry !== null && expiry <= now)
    return { code: 'expired', cause: `expired: valid until ${formatDay(expiry - 1)}` };
  if (source.kind !== 'document') return null;
  // Without this, drafting from an unreviewed entry would serve its text as canonical.
  if (source.fields.source_lesson && source.fields.status === 'draft')
    return { code: 'draft', cause: `only a draft constraint, from ${source.fields.source_lesson}` };
  const finding = findingNamed(snapshot, source.fields.finding_id);
  if (!finding || !isWithdrawn(snapshot, finding)) return null;
  const code = finding.fields.status === 'retired' ? 'retired' : 'superseded';
  return { code, cause: `${code} with its finding, findings/${finding.id}` };
}

const EMPTY_REPORT_CHARACTERS = 400;

const isEmptyReport = memoize((source: Source): boolean => {
  if (source.kind === 'document' && source.class === 'next-work') return false;
  const text = `${source.title}\n\n${textOf(source)}`;
  return (
    source.body.trim() === '' ||
    (text.length < EMPTY_REPORT_CHARACTERS && CUES.nothingToSay.test(text) && !isLesson(text))
  );
});

export const isHumanApproved = (source: Source, snapshot: Snapshot): boolean =>
  source.kind === 'document' ? isDocumentKept(snapshot, source) : isVouchedFor(source);

/** Returns why the item fails the quality gate, or null. A person's approval waives most checks. */
export function qualityFaultOf(source: Source, snapshot: Snapshot, now: number): Cause | null {
  const fault = (what: string): Cause => ({
    code: 'quality',
    cause: `quality: ${what}${source.kind === 'lesson' ? ', until a person keeps it' : ''}`,
  });
  const dispute = source.kind !== 'document' && disputeOf(source, snapshot);
  if (dispute) return fault(`disputed: ${dispute}`);
  const rejected = source.kind !== 'document' && rejectionAgainst(source, snapshot);
  if (rejected) return fault(`the same text was ${rejectionOf(rejected).cause}`);
  const { required } = snapshot.config.review;
  if ((required || source.kind !== 'document') && isHumanApproved(source, snapshot)) return null;
  const alert = ownAlertsOf(source).find(isWithholding);
  if (alert) return fault(`flagged ${alert.name}`);
  if (required) return { code: 'unreviewed', cause: 'no person has kept it, and review.required is set' };
  if (isEmptyReport(source)) return fault('an empty report');
  if (source.kind !== 'lesson') return null;
  const disputed = disputedBy(snapshot, source);
  if (disputed) return fault(`it contradicts ${disputed.id}`);
  const { utility, maturity } = useOf(source, snapshot, now);
  const { low_utility: lowest } = snapshot.config.feedback;
  return utility < lowest && maturity !== 'anti-pattern'
    ? fault(`utility ${score(utility)} is under ${score(lowest)}`)
    : null;
}

/** Returns a cause if the item is personal, a host's own, or under the confidence floor. */
export function storeCauseOf(source: Source, floor: Confidence): Cause | null {
  const isPersonal = source.scope === 'personal' && source.status !== 'rejected';
  if (isPersonal && (source.kind !== 'lesson' || isServedByUs(source)))
    return { code: 'personal', cause: 'personal: it is from a file that git ignores' };
  if (source.kind !== 'lesson') return null;
  const { loading, scope, review } = source;
  if (loading && (!loading.isOnDemand || scope === 'personal'))
    return {
      code: 'host',
      cause:
        loading.labels.length > 0
          ? `loaded without assay: ${loading.labels.join('; ')}`
          : "an instruction file's, which assay never serves",
    };
  if (loading && review !== 'kept')
    return { code: 'quality', cause: "quality: it is another tool's, until a person keeps it" };
  const host = storeOf(source).loadedBy;
  if (host)
    return {
      code: 'host',
      cause: `${scope === 'personal' ? 'personal, and ' : ''}${host} loads it by itself`,
    };
  if (source.store !== 'learn' || meetsFloor(source, floor)) return null;
  const { confidence } = recordOf(source);
  return {
    code: 'confidence',
    cause: `confidence: ${confidence} is under the ${floor} that this agent needs`,
  };
}

export interface Excluded extends Cause {
  source: Source;
}

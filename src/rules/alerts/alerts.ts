// Runs every kind of alert on an item. An alert never removes anything.

import { memoizeOnDisk } from '../../lib/base/memo.ts';
import { REDACTED } from '../../lib/text/secrets.ts';
import { excerpt, firstFew } from '../../lib/text/words.ts';
import type { Verb } from '../../model/lessons/intent.ts';
import { isVouchedFor } from '../../model/lessons/vouching.ts';
import { type Item, isKnowledge, type Knowledge, type Snapshot } from '../../snapshot/snapshot.ts';
import { describeProofs } from '../grounding/evidence.ts';
import { ALERT_KINDS } from './all.ts';
import type { AlertKind, ReviewContext } from './kind.ts';
import { RISKY } from './kinds/risky.ts';
import { SECRET_IN_TEXT, secretsOf } from './kinds/secret.ts';
import { type Readable, readableTextOf } from './readable-text.ts';

export interface Alert {
  name: string;
  evidence: string;
}

function alertsBy(detect: (kind: AlertKind) => string | null | undefined): Alert[] {
  const alerts: Alert[] = [];
  for (const kind of ALERT_KINDS) {
    const evidence = detect(kind);
    if (evidence) alerts.push({ name: kind.name, evidence });
  }
  return alerts;
}

const KINDS_BY_NAME = new Map(ALERT_KINDS.map((kind) => [kind.name, kind]));
export const kindOf = ({ name }: Alert) => KINDS_BY_NAME.get(name);

const textAlertsOf = memoizeOnDisk('flags', (item: Readable): Alert[] => {
  const text = readableTextOf(item);
  const headings = isKnowledge(item) && item.kind === 'lesson' ? item.headings : undefined;
  // A check's pattern names what it forbids, and so advises nothing.
  return alertsBy((kind) =>
    item.kind === 'constraint' && kind === RISKY ? null : kind.inText?.(text, headings),
  );
});

function provedIn({ proofs }: Knowledge, kind: string): string | undefined {
  const own = proofs?.filter((proof) => proof.kind === kind);
  return own && firstFew(describeProofs(own), 5, String).join('; ');
}

/** Returns the alerts that depend only on the item itself. */
export function ownAlertsOf(item: Readable): Alert[] {
  const inFields = isKnowledge(item)
    ? alertsBy(({ name, inItem }) => inItem?.(item) ?? provedIn(item, name))
    : [];
  return inFields.length > 0 ? [...textAlertsOf(item), ...inFields] : textAlertsOf(item);
}

/** Whether a person has marked the item's apparent secret as a false positive. */
export const isCleared = (snapshot: Snapshot, item: Readable): boolean =>
  // Checked first, as serving calls this for every lesson and would otherwise scan them all.
  Object.keys(snapshot.marks.cleared).length > 0 &&
  isKnowledge(item) &&
  hasSecret(item) &&
  SECRET_IN_TEXT.isWaived?.(item, snapshot) === true;

export function alertsOf(item: Readable, { snapshot, analysis, now }: ReviewContext): Alert[] {
  const inText = ownAlertsOf(item).filter(
    (alert) => !(isKnowledge(item) && kindOf(alert)?.isWaived?.(item, snapshot)),
  );
  const isItem = isKnowledge(item) || item.kind === 'constraint';
  const alerts = isItem
    ? inText.concat(alertsBy(({ inStore }) => inStore?.(item as Item, snapshot)))
    : inText;
  if (!analysis || !isKnowledge(item) || item.status === 'rejected') return alerts;
  const compared = alertsBy(({ amongOthers }) => amongOthers?.(item, analysis, snapshot, now));
  return [...alerts.filter((own) => !compared.some(({ name }) => name === own.name)), ...compared];
}

/** Returns the alerts that need a reviewer's action. The screen shows these. */
export const actionableAlertsOf = (item: Item, context: ReviewContext): Alert[] =>
  alertsOf(item, context).filter(
    (alert) => !(isKnowledge(item) && kindOf(alert)?.isHarmless?.(item, context)),
  );

export const isProvedWrong = ({ proofs }: Knowledge): boolean => proofs !== undefined;

export const isHolding = (alert: Alert): boolean => kindOf(alert)?.holds === true;

export const isWithholding = (alert: Alert): boolean => kindOf(alert)?.withholds === true;

export const hasSecret = (item: Readable): boolean =>
  ownAlertsOf(item).some(({ name }) => name === SECRET_IN_TEXT.name);

export const hasUnclearedSecret = (snapshot: Snapshot, item: Knowledge): boolean =>
  hasSecret(item) && !isCleared(snapshot, item);

/** Returns the values that a person has marked as not secret. */
export const clearedSecretsIn = (snapshot: Snapshot): string[] =>
  [...snapshot.entries, ...snapshot.lessons].filter((item) => isCleared(snapshot, item)).flatMap(secretsOf);

/** Returns a title that is safe to write to another file. A title can contain part of a secret, which masking would miss. */
export const safeTitleOf = (item: Knowledge): string =>
  hasSecret(item) && secretsOf(item).some((secret) => item.title.includes(secret.slice(0, 4)))
    ? REDACTED
    : excerpt(item.title, 120);

export const holdingAlertsOf = (item: Readable, context: ReviewContext): Alert[] =>
  alertsOf(item, context).filter(isHolding);

/** Whether `verb` would accept an item that no person has vouched for yet. */
export const needsVouching = (verb: Verb, item: Item): boolean =>
  item.kind === 'entry'
    ? (verb === 'approve' || verb === 'promote') && !isVouchedFor(item)
    : verb === 'keep' && item.kind === 'lesson';

export const alertsToConfirm = (verb: Verb, item: Item, context: ReviewContext): Alert[] =>
  needsVouching(verb, item) ? holdingAlertsOf(item, context) : [];

export const describeAlert = ({ name, evidence }: Alert): string => `Flagged ${name}: ${evidence}`;

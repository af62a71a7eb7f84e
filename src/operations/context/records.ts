import { randomBytes } from 'node:crypto';
import { SCHEMA_VERSION } from '../../lib/base/limits.ts';
import { formatTime } from '../../lib/base/time.ts';
import { estimateTokens } from '../../lib/text/tokens.ts';
import { excerpt } from '../../lib/text/words.ts';
import type { Delivery } from '../../model/lessons/delivery.ts';
import type { Assembly } from '../../rules/context/assembly.ts';
import { recordDelivery } from '../../workspace/deliveries.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { recordCitations } from './citations.ts';
import type { ContextQuery } from './moments.ts';

export type DeliveryInfo = Pick<Delivery, 'session' | 'agent' | 'host' | 'event' | 'is_fresh' | 'inherited'>;

/** Returns the writes that log a delivery and its citations. Each may fail independently. */
export function deliveryWrites(
  workspace: Workspace,
  occasion: DeliveryInfo,
  { task, files }: ContextQuery,
  { selected, text }: Pick<Assembly, 'selected' | 'text'>,
  now: number,
): (() => void)[] {
  const delivery: Delivery = {
    schema_version: SCHEMA_VERSION,
    id: randomBytes(4).toString('hex'),
    at: formatTime(now),
    ...occasion,
    task: task.slice(0, 2000),
    files: files?.slice(),
    tokens: estimateTokens(text),
    items: selected.map(({ source: { id, title }, key, reasons }) => ({
      id,
      key,
      title: excerpt(title, 120),
      reasons,
    })),
    text,
  };
  return [
    () => recordDelivery(workspace.stateFolder, delivery),
    () => recordCitations(workspace, selected, occasion.session, now),
  ];
}

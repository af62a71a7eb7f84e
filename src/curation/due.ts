import type { Config } from '../model/config.ts';
import type { Entry } from '../model/entry.ts';
import { arrivalOf, detailsOf } from '../model/entry-details.ts';
import { HOUR } from '../model/time.ts';
import { flagsOf } from '../review/flags.ts';
import { needsApproval } from '../review/pool.ts';

/** From when `curate` promotes the entry, or null while it waits for a person. */
export function promotionTime(entry: Entry, { promotion }: Config): number | null {
  if (entry.status === 'rejected' || entry.newerVersion !== null || entry.body.trim() === '') return null;
  if (entry.approved) return 0;
  if (needsApproval(entry) || flagsOf(entry).length > 0) return null;
  if (entry.tier === 'gold') return 0;
  const arrival = arrivalOf(entry, detailsOf(entry));
  return arrival === null ? null : arrival + promotion.silver_hours * HOUR;
}

export const isDue = (entry: Entry, config: Config, now: number): boolean =>
  (promotionTime(entry, config) ?? Number.POSITIVE_INFINITY) <= now;

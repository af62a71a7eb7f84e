// How often a constraint has stopped something, and has been waived.

import { groupsOf } from '../../lib/base/groups.ts';
import { shortHash } from '../../lib/base/hash.ts';
import { ago, plural } from '../../lib/text/words.ts';
import type { Constraint } from '../../model/constraints/constraint.ts';
import type { Stop } from '../../model/constraints/stops.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import type { Enforcement, Violation } from './enforcement.ts';

/** Returns the log records not yet in `logged`: one per broken constraint, and one per waived line. */
export function stopsIn(
  { violations, waived }: Pick<Enforcement<Constraint>, 'violations' | 'waived'>,
  kind: Exclude<Stop['kind'], 'waiver'>,
  logged: readonly Stop[],
  at: number,
): Stop[] {
  // Each refusal counts, but a repeated check with the same violations counts once.
  const keyOf = (group: Violation[], salt = 0) =>
    shortHash(JSON.stringify([salt, group.map(({ path, text }) => [path, path && text])]), 12);
  const salt = kind === 'check' ? 0 : at;
  const byConstraint = groupsOf(violations, ({ check }) => check.id);
  const stops: Stop[] = [
    ...[...byConstraint].map(([id, group]) => ({ id, kind, key: keyOf(group, salt), at })),
    ...waived.map((each) => ({ id: each.check.id, kind: 'waiver' as const, key: keyOf([each]), at })),
  ];
  const known = new Set(logged.map(({ id, key }) => id + key));
  return stops.filter(({ id, key }) => !known.has(id + key));
}

export function trackRecordOf({ stops }: Snapshot, { id }: Constraint) {
  const matching = stops.filter((stop) => stop.id === id);
  const counted = (wanted: Stop['kind']) =>
    new Set(matching.filter(({ kind }) => kind === wanted).map(({ key }) => key)).size;
  const last = matching.findLast(({ kind }) => kind !== 'waiver')?.at ?? null;
  return {
    edits: counted('edit'),
    commands: counted('command'),
    checks: counted('check'),
    waived: counted('waiver'),
    last,
  };
}

const MANY_WAIVERS = 3;

export function describeTrackRecord(
  { edits, commands, checks, waived, last }: ReturnType<typeof trackRecordOf>,
  now: number,
): string {
  const stopped =
    last === null
      ? 'nothing yet'
      : `${commands > 0 ? plural(commands, 'command') : `${plural(edits, 'edit')} and ${plural(checks, 'check')}`}, the last ${ago(last, now)}`;
  const advice =
    waived >= MANY_WAIVERS && waived > edits + checks
      ? ' That is more than it stops: narrow it, or retire it.'
      : '';
  return `${stopped}, on this machine.${waived > 0 ? ` Waived in ${plural(waived, 'place')} so far.` : ''}${advice}`;
}

// Reads conversations again for the checks that they have not been replayed against. A digest keeps no edits or commands.

import { posix } from 'node:path';
import { shortHash } from '../../lib/base/hash.ts';
import type { Job } from '../../lib/base/job.ts';
import { isWithin, slashed } from '../../lib/base/paths.ts';
import type { Check } from '../../model/constraints/check.ts';
import type { Break, Digest } from '../../model/conversations/digest.ts';
import type { ConversationEvent } from '../../model/conversations/events.ts';
import { keptExcerpt } from '../../rules/conversations/kept-text.ts';
import { breaksIn, replayKeyOf } from '../../rules/detectors/replay.ts';
import type { Machine } from '../../stores/store.ts';
import { codeOf } from '../system/disk.ts';
import { checkoutOf, checkoutsOf } from './checkouts.ts';
import { eventsFromStart } from './reading.ts';

/** The results of checks that have gone are dropped beyond this many. */
const MAX_KEYS = 200;
/** Where Claude Code makes its worktrees, which git forgets once they are removed. */
const FORMER_WORKTREE = /^\.claude\/worktrees\/[^/]+\//;

/** Gives an edit its path from the root. Null for an edit outside the repository. */
function fromRoot(
  event: ConversationEvent,
  start: string,
  checkouts: readonly string[],
): ConversationEvent | null {
  if (event.kind !== 'edit') return event;
  const whole = posix.resolve(start, slashed(event.edit.path));
  const checkout = checkouts.find((each) => isWithin(each, whole));
  if (!checkout) return null;
  return {
    ...event,
    edit: { ...event.edit, path: posix.relative(checkout, whole).replace(FORMER_WORKTREE, '') },
  };
}

function* breaksInFile(machine: Machine, digest: Digest, checks: readonly Check[]): Generator<void, Break[]> {
  const checkout = checkoutOf(machine, digest.reader);
  if (!checkout) return [];
  const checkouts = [...checkoutsOf(machine), checkout];
  const breaks: Break[] = [];
  for (const { events, line, at } of eventsFromStart(digest)) {
    for (const event of events.flatMap((each) => fromRoot(each, digest.reader.folder, checkouts) ?? []))
      for (const { check, text } of breaksIn(event, checks))
        breaks.push({
          // A fork repeats the events of its parent.
          id: shortHash(JSON.stringify(event.kind === 'command' ? event.id || line : [event, at]), 10),
          key: replayKeyOf(check),
          line,
          at,
          text: keptExcerpt(text, { checkout, home: machine.home }),
        });
    yield;
  }
  return breaks;
}

/** Returns `digests` itself if each has met every check. One whose file is gone keeps what was found before. */
export function* replay(machine: Machine, digests: Digest[], checks: readonly Check[]): Job<Digest[]> {
  const distinct = [...new Map(checks.map((check) => [replayKeyOf(check), check])).values()];
  const replayed = new Map<Digest, Digest>();
  for (const [done, digest] of digests.entries()) {
    const { stamp } = digest.position;
    const former = digest.replay.stamp === stamp ? digest.replay.keys : [];
    const due = distinct.filter((check) => !former.includes(replayKeyOf(check)));
    if (digest.isGone || due.length === 0) continue;
    try {
      const reading = breaksInFile(machine, digest, due);
      let step = reading.next();
      for (; !step.done; step = reading.next())
        yield { label: 'Replaying conversations', done, total: digests.length };
      const kept = former.slice(-MAX_KEYS);
      const breaks = [...digest.replay.breaks.filter(({ key }) => kept.includes(key)), ...step.value];
      replayed.set(digest, {
        ...digest,
        replay: { stamp, keys: [...kept, ...due.map(replayKeyOf)], breaks },
      });
    } catch (error) {
      // The scan reports a file that cannot be read.
      if (codeOf(error) === '') throw error;
    }
  }
  return replayed.size > 0 ? digests.map((digest) => replayed.get(digest) ?? digest) : digests;
}

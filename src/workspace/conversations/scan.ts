// Brings the digests up to date with the clients' files.

import fs from 'node:fs';
import type { ConversationFile, ConversationReader } from '../../hosts/conversations.ts';
import { CONVERSATION_READERS } from '../../hosts/readers.ts';
import { shortHash } from '../../lib/base/hash.ts';
import type { Job } from '../../lib/base/job.ts';
import { MEGABYTE } from '../../lib/base/limits.ts';
import { type Digest, emptyDigest } from '../../model/conversations/digest.ts';
import { addEvent, seal } from '../../rules/conversations/digesting.ts';
import type { Machine } from '../../stores/store.ts';
import { causeOf, codeOf, tryOr } from '../system/disk.ts';
import { checkoutOf, checkoutsOf } from './checkouts.ts';
import type { Kept } from './digest-file.ts';
import { canResume, eventsOf } from './reading.ts';

interface Outdated extends ConversationFile {
  reader: ConversationReader;
  stats: fs.Stats;
  known?: Digest;
}

const stampOf = ({ size, mtimeMs }: fs.Stats): string => `${size} ${mtimeMs}`;
const keyOf = (path: string): string => shortHash(path, 10);

/** Yields how many bytes it has read. Returns null as soon as the file turns out to be another repository's. */
function* digestOf(
  machine: Machine,
  { reader, path, folder, stats, known }: Outdated,
): Generator<number, Digest | null> {
  const descriptor = fs.openSync(path, 'r');
  try {
    const digest =
      known && canResume(descriptor, known) ? structuredClone(known) : emptyDigest(reader.host, path, folder);
    const start = digest.position.offset;
    let checkout: string | null = null;
    for (const [events, line] of eventsOf(descriptor, reader, digest)) {
      checkout ??= checkoutOf(machine, digest.reader);
      if (digest.reader.folder && !checkout) return null;
      if (checkout)
        for (const event of events) addEvent(digest, event, line, { checkout, home: machine.home });
      yield Math.min(stats.size, digest.position.offset) - start;
    }
    // Nothing is kept of a file that does not say whose it is.
    if (!digest.reader.folder) Object.assign(digest.reader, { calls: [], queue: [] });
    // A file that is one value gives nothing while the client is writing it.
    if (known && digest.counts.events === 0 && digest.counts.known === 0 && known.counts.events > 0)
      return known;
    seal(digest, { checkout: checkout ?? machine.root, home: machine.home });
    return {
      ...digest,
      isGone: false,
      position: { ...digest.position, stamp: stampOf(stats) },
    };
  } finally {
    fs.closeSync(descriptor);
  }
}

/** Returns `kept` itself if nothing has changed. `homes` are the machines on which to look. */
export function* scan(
  machine: Machine,
  homes: readonly Machine[],
  kept: Kept,
): Job<{ kept: Kept; faults: string[] }> {
  const files = CONVERSATION_READERS.flatMap((reader) =>
    homes.flatMap((home) => reader.filesOn(home, checkoutsOf(machine))).map((file) => ({ ...file, reader })),
  );
  const digests = new Map(kept.digests.map((digest) => [digest.path, digest]));
  const formerOthers = new Set(kept.others);
  const others = files.map(({ path }) => keyOf(path)).filter((key) => formerOthers.has(key));
  const outdated = files.flatMap((file): Outdated | [] => {
    const stats = formerOthers.has(keyOf(file.path)) ? null : tryOr(() => fs.statSync(file.path), null);
    const known = digests.get(file.path);
    return stats?.isFile() && (known?.isGone || known?.position.stamp !== stampOf(stats))
      ? { ...file, stats, known }
      : [];
  });
  const present = new Set(files.map(({ path }) => path));
  const gone = kept.digests.filter(({ path, isGone }) => !isGone && !present.has(path));
  for (const digest of gone)
    if (digest.counts.events > 0) digests.set(digest.path, { ...digest, isGone: true });
    else digests.delete(digest.path);

  const faults: string[] = [];
  const sizeOf = ({ stats, known }: Outdated) => Math.max(0, stats.size - (known?.position.offset ?? 0));
  const total = Math.ceil(outdated.reduce((sum, file) => sum + sizeOf(file), 0) / MEGABYTE);
  let done = 0;
  for (const file of outdated) {
    try {
      const reading = digestOf(machine, file);
      let step = reading.next();
      for (; !step.done; step = reading.next())
        yield {
          label: 'Reading conversations (MB)',
          done: Math.floor((done + step.value) / MEGABYTE),
          total,
        };
      if (step.value) digests.set(file.path, step.value);
      else others.push(keyOf(file.path));
    } catch (error) {
      // The disk and the decompressor give their errors a code. Any other is a bug.
      if (codeOf(error) === '') throw error;
      faults.push(`${file.path} cannot be read: ${causeOf(error)}.`);
    }
    done += sizeOf(file);
  }
  const isSame =
    outdated.length === faults.length && gone.length === 0 && others.length === kept.others.length;
  return { kept: isSame ? kept : { digests: [...digests.values()], others }, faults };
}

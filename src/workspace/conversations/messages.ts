// Reads the typed messages again, as a digest keeps only a few, and stores what a reader made of them.

import fs from 'node:fs';
import type { Job } from '../../lib/base/job.ts';
import { memoizeLast } from '../../lib/base/memo.ts';
import type { Digest } from '../../model/conversations/digest.ts';
import { type Answered, answeredSchema, type TypedMessage } from '../../model/conversations/messages.ts';
import { endOfReply } from '../../rules/conversations/kept-text.ts';
import { messageOf } from '../../rules/conversations/messages.ts';
import type { Machine } from '../../stores/store.ts';
import { currentStamp } from '../cache/stamps.ts';
import { readState, saveState } from '../system/state-file.ts';
import { checkoutOf } from './checkouts.ts';
import { digestFileOf } from './digest-file.ts';
import { eventsFromStart } from './reading.ts';

export function* typedMessagesIn(machine: Machine, digests: readonly Digest[]): Job<TypedMessage[]> {
  const messages: TypedMessage[] = [];
  for (const [done, digest] of digests.entries()) {
    const { path, reader } = digest;
    if (!fs.existsSync(path)) continue;
    const folders = { checkout: checkoutOf(machine, reader) ?? machine.root, home: machine.home };
    let reply = '';
    for (const { events, line, at } of eventsFromStart(digest)) {
      for (const event of events) {
        if (event.kind === 'reply') reply = endOfReply(event.text);
        if (event.kind !== 'typed') continue;
        const message = messageOf({ path, line: event.line ?? line, at }, event.text, reply, folders);
        if (message) messages.push(message);
      }
      yield { label: 'Reading conversations', done, total: digests.length };
    }
  }
  return messages;
}

export const answeredFileOf = (personalFolder: string, machine: Machine): string =>
  digestFileOf(personalFolder, machine).replace(/\.json$/, '.answered.json');

const readVersion = memoizeLast(
  (path: string, _stamp: unknown): Answered =>
    readState(path, answeredSchema()) ?? { asked: [], lessons: [] },
);

/** Returns the same object until the file changes. */
export const readAnswered = (path: string): Answered => readVersion(path, currentStamp('/', path));

export function addAnswered(path: string, { asked, lessons }: Answered): void {
  const former = readAnswered(path);
  saveState(path, { asked: [...former.asked, ...asked], lessons: [...former.lessons, ...lessons] });
}

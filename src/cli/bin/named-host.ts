import { EVENT_READERS } from '../../hosts/event-readers.ts';
import type { EventReader } from '../../hosts/events.ts';
import { Refusal } from '../../lib/base/errors.ts';

/** The host that the hook's `--host` names. */
export function namedHost(): { name: string; reader: EventReader } {
  const names = [...EVENT_READERS.keys()];
  const name = /(?:^| )--host[ =](\S*)/.exec(process.argv.slice(2).join(' '))?.[1] ?? names[0] ?? '';
  const reader = EVENT_READERS.get(name);
  if (!reader) throw new Refusal(`--host is "${name}", and must be one of ${names.join(', ')}`);
  return { name, reader };
}

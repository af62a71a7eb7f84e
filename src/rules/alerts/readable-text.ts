import { isKnowledge } from '../../snapshot/snapshot.ts';

/** Anything with a text that could reach an agent. */
export interface Readable {
  kind: string;
  id: string;
  title: string;
  body: string;
}

/** Returns all of the item's text that an agent could get. */
export function readableTextOf(item: Readable): string {
  if (!isKnowledge(item)) return `${item.title}\n${item.body}`;
  if (item.kind === 'entry') return [item.body, item.context].join('\n');
  return [item.title, item.description, item.body, ...item.otherFields, ...(item.context?.tags ?? [])].join(
    '\n',
  );
}

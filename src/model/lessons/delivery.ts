import * as z from 'zod';
import { SCHEMA_VERSION } from '../../lib/base/limits.ts';
import { parserOf } from '../../lib/formats/lenient-fields.ts';

/** What a hook gave an agent. */
export const parseDelivery = parserOf(() =>
  z.object({
    schema_version: z.literal(SCHEMA_VERSION),
    id: z.string(),
    at: z.string(),
    session: z.string(),
    event: z.string(),
    /** The conversation lost its earlier context just before this. */
    is_fresh: z.boolean(),
    task: z.string(),
    tokens: z.number(),
    items: z.array(
      z.object({ id: z.string(), key: z.string(), title: z.string(), reasons: z.array(z.string()) }),
    ),
    text: z.string(),
  }),
);

export type Delivery = ReturnType<typeof parseDelivery>;

/** The keys of what a conversation still has. */
export function givenIn(deliveries: readonly Delivery[], session: string): Set<string> {
  const own = deliveries.filter((delivery) => session !== '' && delivery.session === session);
  return new Set(
    own
      .slice(
        Math.max(
          0,
          own.findLastIndex(({ is_fresh }) => is_fresh),
        ),
      )
      .flatMap(({ items }) => items.map(({ key }) => key)),
  );
}

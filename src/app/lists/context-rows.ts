// The rows of the Context screen.

import { countsOf } from '../../lib/base/groups.ts';
import { derived, derivedWith } from '../../lib/base/memo.ts';
import { plural } from '../../lib/text/words.ts';
import type { Delivery } from '../../model/lessons/delivery.ts';
import { type Assembly, assemble, type Selected } from '../../rules/context/assembly.ts';
import type { Excluded } from '../../rules/context/gates.ts';
import { isExperimental, meaningOfFamily } from '../../rules/context/packets.ts';
import type { ContextRequest } from '../../rules/context/request.ts';
import { CLASSES, classOf, MEANINGS } from '../../rules/context/trust.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import type { Remark, State } from '../state/state.ts';

const assembleOnce = derivedWith(
  (snapshot: Snapshot, task: string, phase: ContextRequest['phase'], budget: number, now: number) =>
    assemble(snapshot, { task, phase, budget }, now),
);

export const requestOf = ({ context, snapshot }: State): ContextRequest => ({
  ...context,
  budget: context.budget ?? snapshot.config.context.budget,
});

export function assemblyOf(state: State): Assembly {
  const { task, phase, budget } = requestOf(state);
  return assembleOnce(state.snapshot, task, phase, budget, state.now);
}

export const outcomesOf = derived(
  ({ selected, excluded }: Assembly) =>
    new Map<string, Selected | Excluded>([...selected, ...excluded].map((place) => [place.source.id, place])),
);

const remark = (id: string, title: string, aside: string, body: string): Remark => ({
  kind: 'remark',
  id,
  title,
  aside,
  body,
  isExact: true,
});

export const givenRows = derived(({ selected }: Assembly) => selected.map(({ source }) => source));
export const leftOutRows = derived(({ excluded }: Assembly) => excluded.map(({ source }) => source));

/** Those that have items come first. */
export const classRows = derived(({ suppressed, selected, excluded }: Assembly) => {
  const counts = countsOf(
    [...selected, ...excluded].filter(({ source }) => source.status !== 'rejected'),
    ({ source }) => classOf(source),
  );
  const reasons = new Map(suppressed.map(({ class: name, reason }) => [name, reason]));
  return CLASSES.toSorted((a, b) => Number(counts.has(b)) - Number(counts.has(a))).map((name) => {
    const reason = reasons.get(name);
    const review = isExperimental(name) ? ' On the Supply tab, a records that review.' : '';
    const standing = reason ? (reason.startsWith('off') ? 'off' : 'held back') : 'served';
    return remark(
      name,
      `${name}: ${MEANINGS[name]}`,
      `${plural(counts.get(name) ?? 0, 'item')}, ${standing}`,
      reason
        ? `${reason}.${review}\n\nNothing is deleted: search and lookup still find these.`
        : 'Agents get these when they are relevant. o switches the class off, for the whole team.',
    );
  });
});

export const packetRows = derived(({ packets }: Assembly) =>
  packets.map(({ family, state, reason, reviewed }) =>
    remark(
      family,
      `${family}: ${meaningOfFamily(family)}`,
      reviewed ? `${state}, reviewed` : state,
      `${state}: ${reason}.`,
    ),
  ),
);

export const textRows = derived(({ text }: Assembly) =>
  text ? [remark('text', 'The exact text', '', text)] : [],
);

export const deliveryRows = derived((deliveries: readonly Delivery[]) =>
  deliveries.toReversed().map(({ id, at, session, agent, host, event, task, files, tokens, items, text }) => {
    const reasons = items.flatMap((item) => [
      `${item.title} (${item.id})`,
      ...item.reasons.map((reason) => `  ${reason}`),
    ]);
    const body = [
      `${event} at ${at}, in ${host ?? 'claude'} conversation ${session}${agent ? `, for subagent ${agent}` : ''}`,
      ...(task ? [`Task: ${task}`] : []),
      '',
      ...reasons,
      '',
      `The exact text, about ${plural(tokens, 'token')}:`,
      '',
      text,
    ];
    return remark(
      id,
      files?.join(', ') || task || `The start of a ${agent ? 'subagent' : 'conversation'}`,
      `${items.length} given`,
      body.join('\n'),
    );
  }),
);

import { countsOf } from '../../lib/base/groups.ts';
import { memoize, memoizeWithArgs } from '../../lib/base/memo.ts';
import { formatMinute } from '../../lib/base/time.ts';
import { plural } from '../../lib/text/words.ts';
import type { Delivery } from '../../model/lessons/delivery.ts';
import { type Assembly, assemble, type Selected } from '../../rules/context/assembly.ts';
import type { Excluded } from '../../rules/context/gates.ts';
import { isExperimental, meaningOfFamily } from '../../rules/context/packets.ts';
import type { ContextRequest } from '../../rules/context/request.ts';
import { CLASSES, classOf, MEANINGS } from '../../rules/retrieval/trust.ts';
import type { Snapshot, Source } from '../../snapshot/snapshot.ts';
import { isServedByUs } from '../../stores/lookup.ts';
import type { InfoRow, LoadedRow } from '../state/rows.ts';
import type { State } from '../state/state.ts';
import { connectIfNeeded, loadedRows } from './loaded-rows.ts';
import type { Screen } from './tab.ts';

const assembleOnce = memoizeWithArgs(
  (snapshot: Snapshot, task: string, phase: ContextRequest['phase'], budget: number, now: number) =>
    assemble(snapshot, { task, phase, budget, namesLikely: true }, now),
);

export const requestOf = ({ context, snapshot }: State): ContextRequest => ({
  ...context,
  budget: context.budget ?? snapshot.config.context.budget,
});

export function assemblyOf(state: State): Assembly {
  const { task, phase, budget } = requestOf(state);
  return assembleOnce(state.snapshot, task, phase, budget, state.now);
}

export const outcomesOf = memoize(
  ({ selected, excluded }: Assembly) =>
    new Map<string, Selected | Excluded>([...selected, ...excluded].map((item) => [item.source.id, item])),
);

const infoRow = (id: string, title: string, aside: string, body: string): InfoRow => ({
  kind: 'remark',
  id,
  title,
  aside,
  body,
  isExact: true,
});

const givenRows = memoize(({ selected }: Assembly) => selected.map(({ source }) => source));
const leftOutRows = memoize(({ excluded }: Assembly) => excluded.map(({ source }) => source));

/** One row per class of knowledge, those with items first. */
const classRows = memoize(({ suppressed, selected, excluded }: Assembly) => {
  const counts = countsOf(
    [...selected, ...excluded].filter(({ source }) => source.status !== 'rejected'),
    ({ source }) => classOf(source),
  );
  const reasons = new Map(suppressed.map(({ class: name, reason }) => [name, reason]));
  return CLASSES.toSorted((a, b) => Number(counts.has(b)) - Number(counts.has(a))).map((name) => {
    const reason = reasons.get(name);
    const review = isExperimental(name) ? ' On the Supply tab, a records that review.' : '';
    const status = reason ? (reason.startsWith('off') ? 'off' : 'held back') : 'served';
    return infoRow(
      name,
      `${name}: ${MEANINGS[name]}`,
      `${plural(counts.get(name) ?? 0, 'item')}, ${status}`,
      reason
        ? `${reason}.${review}\n\nNothing is deleted: search and lookup still find these.`
        : 'Agents get these when they are relevant. o switches the class off, for the whole team.',
    );
  });
});

const packetRows = memoize(({ packets }: Assembly) =>
  packets.map(({ family, state, reason, reviewed }) =>
    infoRow(
      family,
      `${family}: ${meaningOfFamily(family)}`,
      reviewed ? `${state}, reviewed` : state,
      `${state}: ${reason}.`,
    ),
  ),
);

const textRows = memoize(({ text }: Assembly) => (text ? [infoRow('text', 'The exact text', '', text)] : []));

const deliveryRows = memoize((deliveries: readonly Delivery[]) =>
  deliveries.toReversed().map(({ id, at, session, agent, host, event, task, files, tokens, items, text }) => {
    const reasons = items.flatMap((item) => [
      `${item.title} (${item.id})`,
      ...item.reasons.map((reason) => `• ${reason}`),
    ]);
    const body = [
      `Sent ${formatMinute(Date.parse(at))} to ${host ?? 'claude'}${agent ? `, for subagent ${agent}` : ''}`,
      `Conversation ${session}, on ${event}`,
      ...(task ? [`Task: ${task}`] : []),
      '',
      ...reasons,
      '',
      `The exact text, about ${plural(tokens, 'token')}:`,
      '',
      text,
    ];
    return infoRow(
      id,
      files?.join(', ') || task || `The start of a ${agent ? 'subagent' : 'conversation'}`,
      `${items.length} given`,
      body.join('\n'),
    );
  }),
);

export type ContextRow = Source | InfoRow | LoadedRow;

/** Whether the repository has nothing that assay could give an agent, so that its choice needs no explaining. */
export const hasNothingToGive = ({ snapshot }: State): boolean => !hasOwnSources(snapshot);

const hasOwnSources = memoize(
  ({ documents, entries, lessons }: Snapshot) =>
    documents.length > 0 || entries.some(({ original }) => !original) || lessons.some(isServedByUs),
);

export const CONTEXT_SCREEN: Screen<ContextRow> = {
  id: 'context',
  key: '4',
  label: 'Context',
  tabs: [
    {
      id: 'context/loaded',
      label: 'Loaded',
      isUncounted: true,
      rows: loadedRows,
      whenEmpty: 'It is told nothing about this repository.',
    },
    {
      id: 'context/given',
      label: 'Given',
      isMoot: hasNothingToGive,
      rows: (state) => givenRows(assemblyOf(state)),
      whenEmpty: (state) =>
        hasNothingToGive(state)
          ? 'assay has no lessons to add yet. Agents note them down once they are connected, and you approve them in the Pool.'
          : 'assay would add nothing for this task. The next tab says why each lesson is left out.',
      fillers: (state) => (hasNothingToGive(state) ? connectIfNeeded(state) : ['task']),
    },
    {
      id: 'context/left-out',
      label: 'Left out',
      isOptional: true,
      isMoot: hasNothingToGive,
      rows: (state) => leftOutRows(assemblyOf(state)),
      whenEmpty: 'Nothing is left out.',
    },
    {
      id: 'context/classes',
      label: 'Classes',
      isUncounted: true,
      isMoot: hasNothingToGive,
      rows: (state) => classRows(assemblyOf(state)),
    },
    {
      id: 'context/supply',
      label: 'Supply',
      isUncounted: true,
      isMoot: ({ snapshot }) => snapshot.documents.length === 0,
      rows: (state) => packetRows(assemblyOf(state)),
    },
    {
      id: 'context/text',
      label: 'Text',
      isUncounted: true,
      isOptional: true,
      isOneText: true,
      rows: (state) => textRows(assemblyOf(state)),
      whenEmpty: 'assay would add no text.',
    },
    {
      id: 'context/sent',
      label: 'Sent',
      isOptional: true,
      rows: ({ deliveries }) => deliveryRows(deliveries),
      whenEmpty: 'No hook has delivered anything yet.',
      fillers: connectIfNeeded,
    },
  ],
};

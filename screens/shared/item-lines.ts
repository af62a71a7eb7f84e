// The lines of an item's detail pane, brief or full.

import type { Size } from '../../components/Pane.tsx';
import type { State } from '../../src/app/state/state.ts';
import { flow } from '../../src/lib/text/cells.ts';
import { visibleLine } from '../../src/lib/text/safe-text.ts';
import { theme } from '../../src/lib/text/theme.ts';
import { shortId } from '../../src/model/lessons/ids.ts';
import { isRule } from '../../src/model/lessons/lesson.ts';
import { actionableAlertsOf } from '../../src/rules/alerts/alerts.ts';
import { bylineOf, relevantFacts } from '../../src/rules/details/evidence.ts';
import type { Fact } from '../../src/rules/details/fact.ts';
import { alertLines, factLines, scorecardLines, sectionLines } from '../../src/rules/details/item-text.ts';
import { type ContextLayout, ruleInContext } from '../../src/rules/details/rule-context.ts';
import { lessonsAt } from '../../src/snapshot/indexes.ts';
import type { Item, Knowledge } from '../../src/snapshot/snapshot.ts';
import type { ItemParts } from './item-parts.ts';
import { trialPaneLines } from './trial-lines.ts';

type DetailState = Pick<State, 'snapshot' | 'analysis' | 'now' | 'revealed' | 'trial'>;

/** How many of a constraint's facts (status, check, scope) precede its trial. */
const CHECK_FACTS = 3;
/** Less similar items are not listed as close. */
const MIN_SIMILARITY = 0.3;
const MAX_CLOSE = 2;

const isWarning = ({ label }: Fact) => label === 'warning';
export const afterABlank = (lines: readonly string[]): string[] => (lines.length > 0 ? ['', ...lines] : []);

const warningLines = (item: Item, parts: ItemParts, state: DetailState, width: number): string[] => [
  ...alertLines(actionableAlertsOf(item, state), width),
  ...factLines(parts.facts.filter(isWarning), width),
];

export function textLines(item: Item, parts: ItemParts, state: DetailState, layout: ContextLayout): string[] {
  if (item.kind !== 'lesson' || !isRule(item)) return parts.body;
  const siblings = lessonsAt(state.snapshot, item.path);
  return ruleInContext(item, parts.body, siblings, layout, parts.dimmedOf);
}

/** Only the facts that bear on a decision, the worst first. */
export function evidenceLines(
  item: Knowledge,
  parts: ItemParts,
  state: DetailState,
  width: number,
): string[] {
  const { facts, neighbours, scorecard } = parts;
  const copies = state.analysis?.groupOf.get(item.id)?.members ?? [];
  const closest = neighbours
    .filter(({ similarity, id }) => similarity >= MIN_SIMILARITY && !copies.some((copy) => copy.id === id))
    .slice(0, MAX_CLOSE)
    .map(({ label, text }) => ({ label: 'close to', text: `${text} (${label.replace(/ +/, ', ')})` }));
  // In the Pool, the rubric has a pane of its own.
  const score =
    scorecard && item.kind === 'lesson'
      ? [{ label: 'score', text: [scorecard.headline, ...scorecard.notes].join('; ') }]
      : [];
  const relevant = [...relevantFacts(facts, item, state.snapshot, state.now), ...closest, ...score];
  return afterABlank([
    ...warningLines(item, parts, state, width),
    ...factLines(relevant, width, state.revealed === item.id),
    theme.muted(flow(bylineOf(item, shortId(item.id, 40)).map(visibleLine), width, ' · ')[0] ?? ''),
  ]);
}

export function briefLines(
  item: Knowledge,
  parts: ItemParts,
  state: DetailState,
  { width, height }: Size,
): string[] {
  const evidence = evidenceLines(item, parts, state, width);
  return [...textLines(item, parts, state, { width, room: height - evidence.length }), ...evidence];
}

export function fullLines(
  item: Item,
  parts: ItemParts,
  state: DetailState,
  width: number,
  history: readonly string[],
): string[] {
  const { neighbours, scorecard } = parts;
  const facts = [...parts.facts.filter((fact) => !isWarning(fact)), { label: 'id', text: item.id }];
  const leading = item.kind === 'constraint' ? CHECK_FACTS : 0;
  return [
    ...textLines(item, parts, state, { width, room: 0 }),
    ...afterABlank(warningLines(item, parts, state, width)),
    ...afterABlank(factLines(facts.slice(0, leading), width)),
    ...sectionLines('Tried here', leading > 0 ? trialPaneLines(state, width) : [], width),
    ...sectionLines('Closest', factLines(neighbours, width), width),
    ...(scorecard
      ? sectionLines(`Rubric ${scorecard.headline}`, scorecardLines(scorecard, width), width)
      : []),
    ...sectionLines('About', factLines(facts.slice(leading), width, state.revealed === item.id), width),
    ...sectionLines('History', history, width),
  ];
}

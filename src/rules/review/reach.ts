// Finds the items that a decision affects, given those that were named or picked.

import type { Verb } from '../../model/lessons/intent.ts';
import { isRule } from '../../model/lessons/lesson.ts';
import type { Actor } from '../../model/plan/plan.ts';
import { type Item, isKnowledge, type Knowledge } from '../../snapshot/snapshot.ts';
import { type Alert, alertsToConfirm } from '../alerts/alerts.ts';
import type { ReviewContext } from '../alerts/kind.ts';
import { whyNot } from './decision.ts';
import { tiedTo } from './lead-ins.ts';
import { copiesInOtherFiles } from './sections.ts';

export interface DecisionTargets {
  items: readonly Item[];
  /** The items were chosen together, not reviewed one by one. */
  isBulk: boolean;
  /** The copies that an item represents, as in a folded row. */
  copiesOf?(item: Item): readonly Knowledge[];
  /** Whether to leave a rule's copies in other files alone. */
  isAlone?(item: Item): boolean;
}

export interface DecisionScope {
  isBulk: boolean;
  items: Item[];
  /** The subset of `items` that is included only as copies of a rule. */
  copies: Item[];
  /** The subset of `items` that is included only because a lead-in and its list go together. */
  tied: Item[];
  /** For each item that was folded under another: that one. */
  along: ReadonlyMap<Item, Knowledge>;
  /** The copies that are rejected because the best of their group is accepted. */
  superseded: { kept: Knowledge; copies: readonly Knowledge[] }[];
  /** Left out because of their alerts. */
  flagged: { item: Item; flags: Alert[] }[];
  /** Left out, as the verb does not apply to them. */
  unfit: Item[];
  /** The alerts of a single item, which a person may overrule. */
  flags: Alert[];
}

/** A person may overrule one item's alerts, except when promoting by command, which records no approval. */
export const mayOverruleFlags = (verb: Verb, { isBulk }: DecisionTargets, { via, isAgent }: Actor): boolean =>
  !isBulk && !isAgent && !(verb === 'promote' && via === 'command');

export function decisionScopeOf(
  verb: Verb,
  targets: DecisionTargets,
  context: ReviewContext,
  actor: Actor,
): DecisionScope {
  const { via } = actor;
  const { isBulk, copiesOf = () => [], isAlone } = targets;
  const { snapshot } = context;
  // A command names each item, so an unfit one stays in, and the whole plan is refused.
  const fits = (item: Item) => via === 'command' || !whyNot(snapshot, verb, item, via);
  const withFlags = targets.items
    .map((item) => ({ item, flags: alertsToConfirm(verb, item, context) }))
    .filter(({ flags }) => flags.length > 0);
  const mayOverrule = mayOverruleFlags(verb, targets, actor);
  const flagged = mayOverrule ? [] : withFlags;
  const leftOut = new Set(flagged.map(({ item }) => item));
  const remaining = targets.items.filter((item) => !leftOut.has(item));
  const leaders = remaining.filter(fits);
  // Accepting a group keeps only its best item. Other verbs apply to all its items.
  const keepsBest = verb === 'approve' || verb === 'promote' || verb === 'keep';
  // Each tool needs its own copy of a rule, so accepting one accepts all.
  const isIncluded = (copy: Knowledge) => (!keepsBest || isRule(copy)) && fits(copy);
  const chosen = new Set(leaders.flatMap((leader) => [leader, ...copiesOf(leader).filter(isIncluded)]));
  const copies = [...chosen]
    .flatMap((item) => (isAlone?.(item) ? [] : copiesInOtherFiles(snapshot, item)))
    .filter((copy) => !chosen.has(copy) && !whyNot(snapshot, verb, copy, via));
  const named = new Set([...chosen, ...copies]);
  const tied = tiedTo(snapshot, verb, [...named]).filter((item) => !named.has(item));
  return {
    isBulk,
    items: [...named, ...tied],
    tied,
    along: new Map(
      leaders
        .filter(isKnowledge)
        .flatMap((leader) =>
          copiesOf(leader).flatMap((copy) => (copy === leader ? [] : [[copy, leader] as const])),
        ),
    ),
    copies: [...new Set(copies)],
    superseded: (keepsBest ? leaders.filter(isKnowledge) : [])
      .map((kept) => ({ kept, copies: copiesOf(kept).filter((copy) => !isRule(copy)) }))
      .filter(({ copies }) => copies.length > 0),
    flagged,
    unfit: remaining.filter((item) => !fits(item)),
    flags: mayOverrule ? withFlags.flatMap(({ flags }) => flags) : [],
  };
}

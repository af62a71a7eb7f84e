// Assembles context and explains it in one pass, so that the two cannot differ.

import { plural, score } from '../../lib/text/words.ts';
import type { Phase } from '../../model/vocabulary.ts';
import type { Snapshot, Source } from '../../snapshot/snapshot.ts';
import { hasSecret } from '../alerts/alerts.ts';
import { floorFor } from '../learn/records.ts';
import { isMasked } from '../retrieval/passages.ts';
import type { Relevance } from '../retrieval/relevance.ts';
import { classOf, type KnowledgeClass, TRUST_MEANINGS, TRUST_TABLE } from '../retrieval/trust.ts';
import { hasProvedHarmful } from '../usage/use.ts';
import { eligibilityIn } from './eligibility.ts';
import { fillBudget } from './filling.ts';
import type { Excluded } from './gates.ts';
import { type Contender, groupTies, hasDeadReference } from './order.ts';
import { type Packet, packetHealth } from './packets.ts';
import type { Rendering } from './rendering.ts';
import type { ContextRequest } from './request.ts';
import { shortlistFor } from './shortlist.ts';

export interface Selected extends Rendering {
  source: Source;
  /** The item's id and a hash of its rendered text. */
  key: string;
  relevance: Relevance | null;
  reasons: string[];
}

export interface Assembly {
  selected: Selected[];
  /** Left out, and named by title after the selected. */
  named: Source[];
  /** The nearest misses first. */
  excluded: Excluded[];
  suppressed: { class: KnowledgeClass; reason: string; count: number }[];
  packets: Packet[];
  budget: { limit: number; used: number };
  text: string;
}

function reasonsFor({ source, reason, merit }: Contender, { passages }: Rendering, phase: Phase): string[] {
  const name = classOf(source);
  const { trust, phases } = TRUST_TABLE[name];
  const { quality, utility, freshness } = merit();
  return [
    reason,
    `${name} is ${trust} (${TRUST_MEANINGS[trust]}), and served in ${phase}${phases.includes(phase) ? '' : ' because a person has reviewed the family'}`,
    `quality ${score(quality)}, utility ${score(utility)}, freshness ${score(freshness)}`,
    ...(passages ? [`long, so only ${passages[0]} of its ${plural(passages[1], 'passage')} are given`] : []),
    ...(hasProvedHarmful(source) ? ['an anti-pattern, so given as a warning'] : []),
    ...(hasDeadReference(source)
      ? ['it names a path that is gone, so it ranks lower and comes with a note']
      : []),
    ...(hasSecret(source) && isMasked(source) ? ['its secrets are redacted'] : []),
  ];
}

export function assemble(snapshot: Snapshot, request: ContextRequest, now: number): Assembly {
  const { phase, budget, agent, isTextOnly = false } = request;
  const eligibility = eligibilityIn(snapshot, phase, floorFor(snapshot, agent), now, isTextOnly);
  const shortlist = shortlistFor(request, eligibility, snapshot, now);
  const ties = groupTies(shortlist.contenders);
  const { packing, passedOver, titles, named } = fillBudget(request, ties, shortlist, eligibility.faultOf);

  const taken = new Map(packing.packed.map((each) => [each.contender, each]));
  const selected = ties
    .flat()
    .flatMap((contender) => taken.get(contender) ?? [])
    .map(({ contender, rendering, key }) => ({
      ...rendering,
      source: contender.source,
      key,
      relevance: contender.relevance,
      reasons: reasonsFor(contender, rendering, phase),
    }));
  return {
    selected,
    named,
    excluded: [...passedOver, ...shortlist.belowFloor, ...eligibility.barred],
    suppressed: eligibility.suppressed,
    packets: packetHealth(snapshot),
    budget: { limit: budget, used: packing.tokens },
    text: [...selected.map(({ text }) => text), titles].join('').replace(/\n$/, ''),
  };
}

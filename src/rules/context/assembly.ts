// The one function that both assembles context and explains it, so that the two cannot differ.

import { plural, score } from '../../lib/text/words.ts';
import type { Phase } from '../../model/vocabulary.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import { holdsSecret } from '../flags/flags.ts';
import { floorFor } from '../learn/records.ts';
import { type Eligibility, eligibilityIn } from './eligibility.ts';
import type { Excluded } from './gates.ts';
import { byMerit, type Contender, hasDeadReference, tiesAmong } from './order.ts';
import { type Packet, packetHealth } from './packets.ts';
import { Packing } from './packing.ts';
import type { Relevance } from './relevance.ts';
import type { Rendering } from './rendering.ts';
import type { ContextRequest } from './request.ts';
import { shortlistFor } from './shortlist.ts';
import {
  classOf,
  isBackground,
  type KnowledgeClass,
  type Source,
  TRUST_MEANINGS,
  TRUST_TABLE,
} from './trust.ts';

export interface Selected extends Rendering {
  source: Source;
  /** Names this item with this text. */
  key: string;
  relevance: Relevance | null;
  reasons: string[];
}

export interface Assembly {
  selected: Selected[];
  /** The nearest misses first. */
  excluded: Excluded[];
  suppressed: { class: KnowledgeClass; reason: string; count: number }[];
  packets: Packet[];
  budget: { limit: number; used: number };
  text: string;
}

function reasonsFor(
  { source, relevance, merit }: Contender,
  { passages }: Rendering,
  floor: number,
  phase: Phase,
): string[] {
  const name = classOf(source);
  const { quality, utility, freshness } = merit();
  return [
    relevance
      ? `relevance ${relevance.value.toFixed(2)}, over the floor of ${floor.toFixed(2)}; matched ${relevance.matched.slice(0, 12).join(', ')}`
      : 'no task was given, so nothing is ranked by relevance',
    `${name} is ${TRUST_TABLE[name].trust} (${TRUST_MEANINGS[TRUST_TABLE[name].trust]}), and served in ${phase}${TRUST_TABLE[name].phases.includes(phase) ? '' : ' because a person has reviewed the family'}`,
    `quality ${score(quality)}, utility ${score(utility)}, freshness ${score(freshness)}`,
    ...(passages ? [`long, so only ${passages[0]} of its ${plural(passages[1], 'passage')} are given`] : []),
    ...(source.kind === 'lesson' && source.fields.maturity === 'anti-pattern'
      ? ['an anti-pattern, so given as a warning']
      : []),
    ...(hasDeadReference(source)
      ? ['it names a path that is gone, so it ranks lower and comes with a note']
      : []),
    ...(holdsSecret(source) && !('hasNoSecret' in source) ? ['its secrets are redacted'] : []),
  ];
}

/** Offers the contenders to the packing in serving order, and gives those that it did not take. */
function pack(packing: Packing, ties: Contender[][], faultOf: Eligibility['faultOf']): Excluded[] {
  const passedOver: Excluded[] = [];
  const offer = (contender: Contender) => {
    const cause = faultOf(contender.source) ?? packing.add(contender);
    if (cause) passedOver.push({ source: contender.source, ...cause });
  };
  const hasBackground = () => packing.packed.some(({ contender }) => isBackground(contender.source));
  // Only the best background item competes with advice. The others get the room that advice leaves.
  const waiting: Contender[] = [];
  for (const tie of ties) {
    // Scoring is slow, so a tie in which nothing fits is left unsorted.
    if (tie.some(({ source }) => packing.excessOf(source) <= 0)) tie.sort(byMerit);
    for (const contender of tie) {
      if (isBackground(contender.source) && hasBackground()) waiting.push(contender);
      else offer(contender);
    }
  }
  waiting.forEach(offer);
  return passedOver;
}

export function assemble(snapshot: Snapshot, request: ContextRequest, now: number): Assembly {
  const { task, phase, budget, agent, isTextOnly = false } = request;
  const eligibility = eligibilityIn(snapshot, phase, floorFor(snapshot, agent), now, isTextOnly);
  const { contenders, belowFloor, floor, weights } = shortlistFor(task, eligibility, snapshot, now);
  const ties = tiesAmong(contenders);
  const packing = new Packing(request, weights);
  const passedOver = pack(packing, ties, eligibility.faultOf);

  const taken = new Map(packing.packed.map((each) => [each.contender, each]));
  const selected = ties
    .flat()
    .flatMap((contender) => taken.get(contender) ?? [])
    .map(({ contender, rendering, key }) => ({
      ...rendering,
      source: contender.source,
      key,
      relevance: contender.relevance,
      reasons: reasonsFor(contender, rendering, floor, phase),
    }));
  return {
    selected,
    excluded: [...passedOver, ...belowFloor, ...eligibility.barred],
    suppressed: eligibility.suppressed,
    packets: packetHealth(snapshot),
    budget: { limit: budget, used: packing.tokens },
    text: selected
      .map(({ text }) => text)
      .join('')
      .replace(/\n$/, ''),
  };
}

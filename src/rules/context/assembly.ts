// The one function that both assembles context and explains it, so that the two cannot differ.

import { shortHash } from '../../lib/base/hash.ts';
import { memoizeLast, memoizeRecent } from '../../lib/base/memo.ts';
import { count, plural, score } from '../../lib/text/words.ts';
import type { Phase } from '../../model/vocabulary.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import { holdsSecret } from '../flags/flags.ts';
import { floorFor } from '../learn/records.ts';
import { eligibilityIn } from './eligibility.ts';
import type { Cause } from './gates.ts';
import { byMerit, type Contender, levelOf, meritOf, tiesAmong } from './order.ts';
import { type Packet, packetHealth } from './packets.ts';
import { type Relevance, rank } from './relevance.ts';
import { type Rendering, renderWithin, tokensOfWhole } from './rendering.ts';
import { isCopyOf, isQuotedIn, onOneLine } from './repeats.ts';
import { classOf, isBackground, type KnowledgeClass, type Source, TRUST_TABLE } from './trust.ts';

export interface ContextRequest {
  task: string;
  phase: Phase;
  budget: number;
  /** A second limit, for a host that counts characters. */
  characters?: number;
  /** The keys of what the agent has been given already. */
  given?: ReadonlySet<string>;
  /** Whose confidence floor applies. */
  agent?: string;
  /** What the agent's host loads by itself: the text of its instruction files, and its own memories. */
  loaded?: { text: string; memories: readonly Source[] };
  /** No causes will be shown, so a pool that is not served need not be gone through for them. */
  isTextOnly?: boolean;
}

export interface Selected extends Rendering {
  source: Source;
  /** Names this item with this text. */
  key: string;
  relevance: Relevance | null;
  reasons: string[];
}

export interface Excluded extends Cause {
  source: Source;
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

/** One item takes at most this fraction of the budget, or else the least that a passage needs. */
const FRACTION_PER_ITEM = 1 / 6;
const FEWEST_TOKENS_PER_ITEM = 220;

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
    `${name} is ${TRUST_TABLE[name].trust}, and served in ${phase}${TRUST_TABLE[name].phases.includes(phase) ? '' : ' because a person has reviewed the family'}`,
    `quality ${score(quality)}, utility ${score(utility)}, freshness ${score(freshness)}`,
    ...(passages ? [`long, so only ${passages[0]} of its ${plural(passages[1], 'passage')} are given`] : []),
    ...(source.kind === 'lesson' && source.fields.maturity === 'anti-pattern'
      ? ['an anti-pattern, so given as a warning']
      : []),
    ...(holdsSecret(source) ? ['its secrets are redacted'] : []),
  ];
}

export function assemble(
  snapshot: Snapshot,
  {
    task,
    phase,
    budget,
    characters = Number.POSITIVE_INFINITY,
    given,
    agent,
    loaded,
    isTextOnly = false,
  }: ContextRequest,
  now: number,
): Assembly {
  const { eligible, barred, suppressed, faultOf } = eligibilityIn(
    snapshot,
    phase,
    floorFor(snapshot, agent),
    now,
    isTextOnly,
  );
  const ranking = task.trim() === '' ? null : rank(eligible, task);
  const matches = [...(ranking?.relevanceOf ?? [])].sort((a, b) => b[1].value - a[1].value);
  // What will not be served must not raise the floor for what could be.
  const floor = ranking?.floorGiven(matches.find(([source]) => !faultOf(source))?.[1].value ?? 0) ?? 0;
  const belowFloor: Excluded[] = [];
  const candidates: Contender[] = [];
  const consider = (source: Source, relevance: Relevance | null) =>
    candidates.push({
      source,
      relevance,
      level: levelOf(classOf(source), ranking !== null),
      merit: memoizeLast(() => meritOf(source, snapshot, now)),
    });
  for (const [source, relevance] of matches) {
    if (relevance.value >= floor) consider(source, relevance);
    else
      belowFloor.push({
        source,
        code: 'floor',
        cause: `below the floor: relevance ${relevance.value.toFixed(2)} is under ${floor.toFixed(2)}; matched ${relevance.matched.slice(0, 6).join(', ')}`,
      });
  }
  for (const source of eligible) {
    if (!ranking) consider(source, null);
    else if (!ranking.relevanceOf.has(source))
      belowFloor.push({ source, code: 'floor', cause: 'below the floor: it shares no word with the task' });
  }

  const selected: Selected[] = [];
  const passedOver: Excluded[] = [];
  const known: Source[] = [...(loaded?.memories ?? [])];
  const instructions = onOneLine(loaded?.text ?? '');
  const limitPerItem = Math.min(budget, Math.max(FEWEST_TOKENS_PER_ITEM, budget * FRACTION_PER_ITEM));
  let [used, length] = [0, 0];
  const renderingOf = memoizeRecent(
    (source: Source) => renderWithin(source, limitPerItem, ranking?.weights ?? new Map()),
    Number.POSITIVE_INFINITY,
  );
  const tokensOf = (source: Source) =>
    tokensOfWhole(source) <= limitPerItem ? tokensOfWhole(source) : renderingOf(source).tokens;
  const place = (candidate: Contender): Cause | null => {
    const { source } = candidate;
    const fault = faultOf(source);
    if (fault) return fault;
    if (instructions && isQuotedIn(instructions, source)) {
      known.push(source);
      return { code: 'host', cause: 'the host loads it already, in its instructions' };
    }
    const over = used + tokensOf(source) - budget;
    // Comparing is dear, so what does not fit anyway is only checked for being the very same.
    const original = known.find((other) =>
      over > 0 ? other.body === source.body && source.body !== '' : isCopyOf(source, other),
    );
    if (original) return { code: 'copy', cause: `copy of ${original.id}` };
    const key = over > 0 && !given?.size ? '' : `${source.id} ${shortHash(renderingOf(source).text, 12)}`;
    if (given?.has(key)) {
      known.push(source);
      return { code: 'given', cause: 'given earlier in this conversation' };
    }
    if (over > 0) return { code: 'budget', cause: `over budget by ${plural(over, 'token')}` };
    const rendering = renderingOf(source);
    if (length + rendering.text.length > characters)
      return { code: 'budget', cause: `over the host's limit of ${count(characters)} characters` };
    used += rendering.tokens;
    length += rendering.text.length;
    known.push(source);
    selected.push({
      ...rendering,
      source,
      key,
      relevance: candidate.relevance,
      reasons: reasonsFor(candidate, rendering, floor, phase),
    });
    return null;
  };
  const settle = (candidate: Contender) => {
    const cause = place(candidate);
    if (cause) passedOver.push({ source: candidate.source, ...cause });
  };
  const ties = tiesAmong(candidates);
  // Of the background, only the best competes with advice. The rest gets the room that advice leaves.
  const waiting: Contender[] = [];
  for (const tie of ties) {
    // Merit is dear to work out, and cannot matter once none of them fits.
    if (tie.some(({ source }) => used + tokensOf(source) <= budget)) tie.sort(byMerit);
    for (const candidate of tie) {
      if (isBackground(candidate.source) && selected.some(({ source }) => isBackground(source)))
        waiting.push(candidate);
      else settle(candidate);
    }
  }
  waiting.forEach(settle);
  const order = new Map(
    waiting.length > 0 ? ties.flat().map(({ source }, position) => [source, position]) : [],
  );
  selected.sort((a, b) => (order.get(a.source) ?? 0) - (order.get(b.source) ?? 0));

  return {
    selected,
    excluded: [...passedOver, ...belowFloor, ...barred],
    suppressed,
    packets: packetHealth(snapshot),
    budget: { limit: budget, used },
    text: selected
      .map(({ text }) => text)
      .join('')
      .replace(/\n$/, ''),
  };
}

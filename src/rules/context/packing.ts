// Fills the token budget, one item at a time.

import { shortHash } from '../../lib/base/hash.ts';
import { lazy, memoizeRecent } from '../../lib/base/memo.ts';
import { visibleLine } from '../../lib/text/safe-text.ts';
import { estimateTokens } from '../../lib/text/tokens.ts';
import { count, plural } from '../../lib/text/words.ts';
import type { Source } from '../../snapshot/snapshot.ts';
import { escapeImports } from '../../stores/project/escaping.ts';
import type { Ranking } from '../retrieval/relevance.ts';
import type { Cause } from './gates.ts';
import type { Contender } from './order.ts';
import { type Rendering, renderWithin, tokensOfWhole } from './rendering.ts';
import { areInConflict, isCopyOf, isQuotedIn } from './repeats.ts';
import { type ContextRequest, sizeIn } from './request.ts';

/** One item takes at most this fraction of the budget, but may always fit one passage. */
const FRACTION_PER_ITEM = 1 / 6;
const MIN_ITEM_LIMIT = 220;

export class Packing {
  readonly packed: { contender: Contender; rendering: Rendering; key: string }[] = [];
  tokens = 0;
  private size = 0;
  private request: ContextRequest;
  private readonly limitPerItem: number;
  private readonly renderingOf: (source: Source) => Rendering;
  private readonly instructions: () => string;
  /** Items that the agent has from its host, an earlier delivery or this packing. */
  private readonly known: Source[] = [];

  constructor(request: ContextRequest, weights: Ranking['weights']) {
    const { budget, loaded } = request;
    this.request = request;
    this.limitPerItem = Math.min(budget, Math.max(MIN_ITEM_LIMIT, budget * FRACTION_PER_ITEM));
    this.renderingOf = memoizeRecent(
      (source: Source) => renderWithin(source, this.limitPerItem, weights),
      Number.POSITIVE_INFINITY,
    );
    this.instructions = lazy(() => loaded?.() ?? '');
  }

  /** Switches to a request with a larger budget. */
  widen(request: ContextRequest): void {
    this.request = request;
  }

  /** By how many tokens the item would overrun the budget. Zero or less if it fits. */
  excessOf(source: Source): number {
    const whole = tokensOfWhole(source);
    const tokens = whole <= this.limitPerItem ? whole : this.renderingOf(source).tokens;
    return this.tokens + tokens - this.request.budget;
  }

  /** Adds the item, or returns why not. */
  add(contender: Contender): Cause | null {
    const { source } = contender;
    const repeat = this.repeatOf(source);
    if (repeat) return repeat;
    const excess = this.excessOf(source);
    if (excess > 0) return { code: 'budget', cause: `over budget by ${plural(excess, 'token')}` };
    const rendering = this.withWarningOfConflict(source);
    const overrun = this.take(rendering);
    if (overrun) return overrun;
    this.known.push(source);
    this.packed.push({ contender, rendering, key: this.keyOf(source) });
    return null;
  }

  /** Charges a text to the budget and the host's limit, or returns which it would exceed. */
  take({ text, tokens }: Rendering): Cause | null {
    const { budget, limit } = this.request;
    const excess = this.tokens + tokens - budget;
    if (excess > 0) return { code: 'budget', cause: `over budget by ${plural(excess, 'token')}` };
    const size = this.size + sizeIn(limit?.unit ?? 'characters', text);
    if (limit && size > limit.max)
      return { code: 'budget', cause: `over the host's limit of ${count(limit.max)} ${limit.unit}` };
    this.tokens += tokens;
    this.size = size;
    return null;
  }

  private withWarningOfConflict(source: Source): Rendering {
    const rendering = this.renderingOf(source);
    const rival = this.packed.find(({ contender }) => areInConflict(source, contender.source))?.contender
      .source;
    if (!rival) return rendering;
    const warning = escapeImports(
      visibleLine(`Warning: this contradicts ${rival.id}. Check which one holds.`),
    );
    const text = rendering.text.replace('\n', () => `\n${warning}\n`);
    return { ...rendering, text, tokens: estimateTokens(text) };
  }

  private keyOf(source: Source): string {
    return `${source.id} ${shortHash(this.renderingOf(source).text, 12)}`;
  }

  /** Returns a cause if the agent already has this item or a duplicate. */
  repeatOf(source: Source): Cause | null {
    if (this.instructions() && isQuotedIn(this.instructions(), source)) {
      this.known.push(source);
      return { code: 'host', cause: 'the host loads it already, in its instructions' };
    }
    // Comparing wording is slow, so an item that does not fit anyway is only checked for an identical text.
    const fits = this.excessOf(source) <= 0;
    const original = this.known.find((other) =>
      fits ? isCopyOf(source, other) : other.body === source.body && source.body !== '',
    );
    if (original) return { code: 'copy', cause: `copy of ${original.id}` };
    const { given } = this.request;
    if (!given?.size || !given.has(this.keyOf(source))) return null;
    this.known.push(source);
    return { code: 'given', cause: 'given earlier in this conversation' };
  }
}

// Fills the budget. Lessons that do not fit at the start, or that come next for a task, are listed by title.

import { visibleLine } from '../../lib/text/safe-text.ts';
import { maskSecrets } from '../../lib/text/secrets.ts';
import { estimateTokens } from '../../lib/text/tokens.ts';
import { count, excerpt } from '../../lib/text/words.ts';
import type { Source } from '../../snapshot/snapshot.ts';
import { escapeImports } from '../../stores/project/escaping.ts';
import { isQuery } from '../retrieval/task.ts';
import { isBackground } from '../retrieval/trust.ts';
import type { Eligibility } from './eligibility.ts';
import type { Cause, Excluded } from './gates.ts';
import { nameLikely } from './likely.ts';
import { byMerit, CANONICAL_LEVEL, type Contender } from './order.ts';
import { Packing } from './packing.ts';
import type { Rendering } from './rendering.ts';
import type { ContextRequest } from './request.ts';
import type { Shortlist } from './shortlist.ts';

type FaultOf = Eligibility['faultOf'];

/** Adds the contenders to `packing` in serving order, and returns those left out. */
function pack(packing: Packing, ties: Contender[][], maxMatches: number, faultOf: FaultOf): Excluded[] {
  const passedOver: Excluded[] = [];
  const enough: Cause = { code: 'few', cause: `only the best ${maxMatches} are given at a time` };
  let matches = 0;
  const offer = (contender: Contender) => {
    const { source, relevance } = contender;
    const cause = faultOf(source) ?? (relevance && matches >= maxMatches ? enough : packing.add(contender));
    if (cause) passedOver.push({ source, ...cause });
    // A match that the agent already has still counts, or asking twice would return the next best.
    if (relevance && (!cause || cause.code === 'given' || cause.code === 'host')) matches++;
  };
  const hasBackground = () => packing.packed.some(({ contender }) => isBackground(contender.source));
  // Only the best background item competes with advice. The others get the room that advice leaves.
  const waiting: Contender[] = [];
  for (const tie of ties) {
    // Scoring is slow, so a tie in which nothing fits is left unsorted.
    if (matches < maxMatches && tie.some(({ source }) => packing.excessOf(source) <= 0)) tie.sort(byMerit);
    for (const contender of tie) {
      if (isBackground(contender.source) && hasBackground()) waiting.push(contender);
      else offer(contender);
    }
  }
  waiting.forEach(offer);
  return passedOver;
}

/** The list of titles takes at most this fraction of the budget. */
const FRACTION_FOR_TITLES = 1 / 3;
const MAX_TITLE_LENGTH = 100;

const OPENING =
  '### Other lessons, by title\nTo read one: `assay library show ID`. To find some: `assay lookup --query "WORDS"`.\n';

const measured = (text: string): Rendering => ({ text, tokens: estimateTokens(text) });
const lineFor = ({ id, title }: Source) =>
  measured(`${escapeImports(visibleLine(`- ${excerpt(title, MAX_TITLE_LENGTH)} (${maskSecrets(id)})`))}\n`);
const closingFor = (rest: number) => (rest > 0 ? `and ${count(rest)} more\n` : '');

/** Lists as many titles as fit, in order. `mayList` is called only until the list is full. */
function listTitles(
  sources: readonly Source[],
  packing: Packing,
  budget: number,
  mayList: (source: Source) => boolean,
): { listed: Source[]; text: string } {
  const end = packing.tokens + budget * FRACTION_FOR_TITLES;
  if (sources.length === 0 || packing.take(measured(OPENING + closingFor(sources.length))))
    return { listed: [], text: '' };
  const listed: Source[] = [];
  let [lines, rest] = ['', sources.length];
  for (const source of sources) {
    if (mayList(source)) {
      const line = lineFor(source);
      if (packing.tokens + line.tokens > end || packing.take(line)) break;
      listed.push(source);
      lines += line.text;
    }
    rest--;
  }
  return { listed, text: lines || rest > 0 ? `${OPENING}${lines}${closingFor(rest)}\n` : '' };
}

/** Packs pinned and canonical items in full, leaving room to list the other lessons by title. */
function fillWithTitles(request: ContextRequest, ties: Contender[][], faultOf: FaultOf) {
  const { budget, limit } = request;
  const share = 1 - FRACTION_FOR_TITLES;
  const reducedLimit = limit && { ...limit, max: Math.floor(limit.max * share) };
  const packing = new Packing(
    { ...request, budget: Math.floor(budget * share), limit: reducedLimit },
    new Map(),
  );
  const isFirst = (tie: Contender[]) => tie.every(({ level }) => level <= CANONICAL_LEVEL);
  const leftOut = pack(packing, ties.filter(isFirst), Number.POSITIVE_INFINITY, faultOf);
  const others = [
    ...leftOut.filter(({ code }) => code === 'budget'),
    ...ties.filter((tie) => !isFirst(tie)).flat(),
  ].map(({ source }) => source);
  packing.widen(request);
  const causes = new Map<Source, Cause>();
  const lessons = others.filter((source) => source.kind === 'lesson');
  const { listed, text } = listTitles(lessons, packing, budget, (source) => {
    const cause = faultOf(source) ?? packing.repeatOf(source);
    if (cause) causes.set(source, cause);
    return !cause;
  });
  for (const source of listed)
    causes.set(source, { code: 'title', cause: 'only its title is given, as not everything fits' });
  const unlisted: Cause = {
    code: 'budget',
    cause: 'not everything fits at the start, so it waits for a task or a file',
  };
  return {
    packing,
    passedOver: [
      ...others.map((source) => ({ source, ...(causes.get(source) ?? unlisted) })),
      ...leftOut.filter(({ code }) => code !== 'budget'),
    ],
    titles: text,
  };
}

export function fillBudget(
  request: ContextRequest,
  ties: Contender[][],
  shortlist: Shortlist,
  faultOf: FaultOf,
) {
  const packing = new Packing(request, shortlist.weights);
  const passedOver = pack(packing, ties, shortlist.maxMatches, faultOf);
  if (request.isStart && passedOver.some(({ code }) => code === 'budget'))
    return { ...fillWithTitles(request, ties, faultOf), named: [] };
  // Where no lesson matches well enough to be given, the next ones are noise.
  const isAnswered = !isQuery(request.task) && packing.packed.some(({ contender }) => contender.relevance);
  const crowdedOut = passedOver.flatMap(({ source, code }) =>
    code === 'few' || code === 'budget' ? source : [],
  );
  const candidates = request.namesLikely && isAnswered ? [...crowdedOut, ...shortlist.nearMisses] : [];
  const { named, text } = nameLikely(candidates, packing, faultOf);
  return { packing, passedOver, titles: text, named };
}

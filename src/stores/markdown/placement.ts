// Finds a spot in a file as it now is.

import { groupsOf } from '../../lib/base/groups.ts';
import { derived } from '../../lib/base/memo.ts';
import type { Spot } from '../../model/plan/spot.ts';
import { END, type FileLine, isHeadingLine, ownLinesOf, START } from './lines.ts';

const indexOf = derived((lines: readonly FileLine[]) => {
  let heading: string | undefined;
  return {
    positions: groupsOf(lines.keys(), (at) => lines[at]?.hash),
    /** The heading that is open just before each line. */
    headings: lines.map((line) => {
      const open = heading;
      if (isHeadingLine(line)) heading = line.hash;
      return open;
    }),
  };
});

const positionsOf = (lines: readonly FileLine[], hash: string | undefined) =>
  indexOf(lines).positions.get(hash) ?? [];

/** Where the file holds this text, whatever its blank lines and line endings. */
export function occurrencesOf(lines: readonly FileLine[], spot: Pick<Spot, 'text'>): number[] {
  const own = ownLinesOf(spot);
  return positionsOf(lines, own[0]?.hash).filter((at) =>
    own.every(({ text }, offset) => text.trimEnd() === lines[at + offset]?.text.trimEnd()),
  );
}

/** A line that stands in more places than this, such as a code fence, says nothing about a place. */
const MOST_PLACES = 20;
const OWN_HEADING = 2;

function anchorsOf(lines: readonly FileLine[], hash: string | undefined): number[] {
  const positions = positionsOf(lines, hash);
  return positions.length > MOST_PLACES ? [] : positions;
}

/** How well the lines around `start` to `end` match the spot's. Near and rare ones count most. */
function fitOf(lines: readonly FileLine[], spot: Spot, start: number, end: number): number {
  if (start === spot.at && spot.above.every((hash, far) => lines[start - 1 - far]?.hash === hash))
    return Number.POSITIVE_INFINITY;
  const side = (hashes: readonly string[], distanceOf: (at: number) => number) =>
    hashes.reduce((sum, hash, far) => {
      const anchors = anchorsOf(lines, hash);
      const distances = anchors.map(distanceOf).filter((distance) => distance >= 0);
      const error = Math.min(...distances.map((distance) => Math.abs(distance - far)));
      return sum + 1 / (1 + far) / (1 + error) / Math.max(1, anchors.length);
    }, 0);
  const isUnderHeading = spot.heading !== undefined && indexOf(lines).headings[start] === spot.heading;
  return (
    side(spot.above, (at) => start - 1 - at) +
    side(spot.below, (at) => at - end) +
    (isUnderHeading ? OWN_HEADING : 0)
  );
}

function bestOf(candidates: Iterable<number>, fit: (at: number) => number): number | undefined {
  let best: { at: number; value: number } | undefined;
  for (const at of candidates) {
    const value = fit(at);
    if (!best || value > best.value) best = { at, value };
  }
  return best?.at;
}

/** Where the spot's text stands. Of twins, the one among its neighbours. */
export function findStanding(
  lines: readonly FileLine[],
  spot: Spot,
  taken?: ReadonlySet<number>,
): number | undefined {
  const { length } = ownLinesOf(spot);
  const free = occurrencesOf(lines, spot).filter((at) => !taken?.has(at));
  return bestOf(free, (at) => fitOf(lines, spot, at, at + length));
}

/** The nearest place at which nothing is cut in two. */
function boundaryFrom(lines: readonly FileLine[], from: number, step: 1 | -1): number {
  let at = from;
  while (lines[at]?.isInside) at += step;
  return at > 0 ? at : boundaryFrom(lines, 1, 1);
}

/** Before which line a text that was taken out belongs. With none of its neighbours left, at the end. */
export function findHole(lines: readonly FileLine[], spot: Spot): number {
  const { above, below, former } = spot;
  // Its two sides may have grown together, as a paragraph does with the code after it.
  const isClosed = (at: number) =>
    above.includes(lines[at - 1]?.hash ?? '') && below.includes(lines[at]?.hash ?? '');
  const settled = (at: number, step: 1 | -1) => (isClosed(at) ? at : boundaryFrom(lines, at, step));
  const candidates = new Set([
    ...below.flatMap((hash) => anchorsOf(lines, hash)).map((at) => settled(at, -1)),
    ...[...above, spot.heading].flatMap((hash) => anchorsOf(lines, hash)).map((at) => settled(at + 1, 1)),
    ...(spot.at > 0 && spot.at < lines.length && isClosed(spot.at) ? [spot.at] : []),
    lines.length - 1,
  ]);
  const keptGap = spot.gaps[keptSideOf(spot.gaps, above[0], below[0])];
  let hole = bestOf(
    candidates,
    (at) => fitOf(lines, spot, at, at) + (lines[at]?.gap === keptGap ? 0.5 : 0),
  ) as number;

  const isFormer = (side: 'above' | 'below', at: number) =>
    former?.[side][lines[at]?.hash ?? ''] !== undefined;
  while (isFormer('above', hole)) hole = boundaryFrom(lines, hole + 1, 1);
  while (
    hole > 1 &&
    isFormer('below', boundaryFrom(lines, hole - 1, -1)) &&
    boundaryFrom(lines, hole - 1, -1) < hole
  )
    hole = boundaryFrom(lines, hole - 1, -1);
  return hole;
}

const breaksIn = (gap: string) => gap.match(/\r\n|\n|\r/g)?.length ?? 0;

export const widerOf = (one: string, other: string): string =>
  breaksIn(other) > breaksIn(one) ? other : one;

/** Which of the gaps around some lines stays when they go: the file's edge, or else the wider. */
export function keptSideOf([before, after]: Spot['gaps'], above?: string, below?: string): 0 | 1 {
  if (above === START) return 0;
  return below === END || widerOf(before, after) !== before ? 1 : 0;
}

/** The gap between a text that goes in before line `at` and the former neighbour there, if one is back. */
export function formerGapsAt(
  lines: readonly FileLine[],
  { former }: Spot,
  at: number,
): (string | undefined)[] {
  return [
    former?.above[lines[boundaryFrom(lines, at - 1, -1)]?.hash ?? ''],
    former?.below[lines[at]?.hash ?? ''],
  ];
}

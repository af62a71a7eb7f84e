import { byId } from '../../lib/base/order.ts';
import { isRule, type Lesson } from './lesson.ts';

type Placed = { kind: string } & Pick<Lesson, 'id' | 'path' | 'lines'>;

const depthOf = ({ path }: Placed) => path.split('/').length;

export const byLine = (a: Placed, b: Placed): number => (a.lines?.[0] ?? 0) - (b.lines?.[0] ?? 0);

/** Sorts by id, with rules last: shallowest file first, then by line. */
export function inReadingOrder(a: Placed, b: Placed): number {
  if (!isRule(a) || !isRule(b)) return Number(isRule(a)) - Number(isRule(b)) || byId(a, b);
  if (a.path === b.path) return byLine(a, b);
  return depthOf(a) - depthOf(b) || (a.path < b.path ? -1 : 1);
}

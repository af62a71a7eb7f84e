// Lists that follow a snapshot's at the cost of what has changed. Sorting 100,000 items again would delay every decision.

/** Up to this many changes, finding each by its reference beats a pass over all. */
const FEW = 64;

export function without<T>(list: readonly T[], gone: ReadonlySet<T>): T[] {
  if (gone.size > Math.min(FEW, list.length)) return list.filter((item) => !gone.has(item));
  const kept = list.slice();
  for (const item of gone) {
    const at = kept.indexOf(item);
    if (at >= 0) kept.splice(at, 1);
  }
  return kept;
}

/** Exact if kept items keep their order and new ones are at the end. Otherwise it reports too many changes, never too few. */
export function changesBetween<T>(
  before: readonly T[],
  after: readonly T[],
): { gone: ReadonlySet<T>; added: readonly T[] } {
  const gone = new Set<T>();
  let kept = 0;
  for (let at = 0; at < before.length; at++) {
    if (after[kept] === before[at]) kept++;
    else gone.add(before[at] as T);
  }
  return { gone, added: after.slice(kept) };
}

function insertSorted<T>(list: T[], item: T, compare: (a: T, b: T) => number): void {
  let [low, high] = [0, list.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (compare(list[middle] as T, item) <= 0) low = middle + 1;
    else high = middle;
  }
  list.splice(low, 0, item);
}

const inAnyOrder = () => 0;

/** Gives a function that filters and sorts a list by patching its last result. */
export function listView<T>(belongs: (item: T) => boolean) {
  let last: { source: readonly T[]; compare: unknown; rows: T[] } | undefined;
  return (source: readonly T[], compare: (a: T, b: T) => number = inAnyOrder): readonly T[] => {
    if (last?.source === source && last.compare === compare) return last.rows;
    const known = last?.compare === compare ? last : { source: [], rows: [] };
    const { gone, added } = changesBetween(known.source, source);
    const arrivals = added.filter(belongs);
    let rows = without(known.rows, gone);
    if (arrivals.length > FEW) rows = rows.concat(arrivals).sort(compare);
    else for (const item of arrivals) insertSorted(rows, item, compare);
    last = {
      source,
      compare,
      rows: arrivals.length === 0 && rows.length === known.rows.length ? known.rows : rows,
    };
    return last.rows;
  };
}

/** Appends to the list under `key`, creating it if needed. */
export function addTo<Key, Value>(groups: Map<Key, Value[]>, key: Key, value: Value): void {
  if (!groups.get(key)?.push(value)) groups.set(key, [value]);
}

/** Counts the items by key, in order of first occurrence. */
export function countsOf<T, Key>(items: Iterable<T>, keyOf: (item: T) => Key): Map<Key, number> {
  const counts = new Map<Key, number>();
  for (const item of items) {
    const key = keyOf(item);
    counts.set(key, (counts.get(key) ?? 0) + 1);
  }
  return counts;
}

export function groupsOf<T, Key>(items: Iterable<T>, keyOf: (item: T) => Key): Map<Key, T[]> {
  const groups = new Map<Key, T[]>();
  for (const item of items) addTo(groups, keyOf(item), item);
  return groups;
}

export const includesAll = <T>(all: readonly T[], some: readonly T[]): boolean =>
  some.every((each) => all.includes(each));

export const haveSameMembers = <T>(a: readonly T[], b: readonly T[]): boolean =>
  includesAll(a, b) && includesAll(b, a);

// A map that is never changed, and from which the next is made at the cost of what differs.
export interface PatchedMap<Value> {
  readonly base: ReadonlyMap<string, Value>;
  /** Null stands for a key that is gone. */
  readonly patch: ReadonlyMap<string, Value | null>;
}

/** Each new map copies the patch, so a longer one goes into the base. */
const LONGEST_PATCH = 500;

export const emptyMap = <Value>(): PatchedMap<Value> => ({ base: new Map(), patch: new Map() });

export const valueAt = <Value>({ base, patch }: PatchedMap<Value>, key: string): Value | undefined =>
  (patch.has(key) ? patch.get(key) : base.get(key)) ?? undefined;

/** `changes` becomes part of the new map, so the caller must not use it again. */
export function patched<Value>(
  map: PatchedMap<Value>,
  changes: Map<string, Value | null>,
): PatchedMap<Value> {
  for (const [key, value] of map.patch) if (!changes.has(key)) changes.set(key, value);
  if (changes.size <= LONGEST_PATCH) return { base: map.base, patch: changes };
  for (const [key, value] of map.base) if (!changes.has(key)) changes.set(key, value);
  for (const [key, value] of changes) if (value === null) changes.delete(key);
  return { base: changes as Map<string, Value>, patch: new Map() };
}

// Memoization. None of it can change a result.

/**
 * Caches `compute` on its immutable argument, on first use.
 * The cache is not enumerable, so copies, JSON and comparisons ignore it.
 */
export function memoize<Owner extends object, Value>(
  compute: (owner: Owner) => Value,
): (owner: Owner) => Value {
  const slot = Symbol();
  return (owner) => {
    if (!(slot in owner)) Object.defineProperty(owner, slot, { value: compute(owner) });
    return (owner as Record<symbol, Value>)[slot] as Value;
  };
}

/** The on-disk cache for one object read from a file. Copies of the object share it. */
export interface Memos {
  get(name: string): unknown;
  set(name: string, value: unknown): void;
}

/** The same for an object that is not in the index. The field is private, so that it is neither stored nor compared. */
export class MemoryMemos implements Memos {
  readonly #values = new Map<string, unknown>();

  get(name: string): unknown {
    return this.#values.get(name);
  }

  set(name: string, value: unknown): void {
    this.#values.set(name, value);
  }
}

/** The on-disk cache for results that depend on many files. It stores only each name's latest key. */
export interface ResultCache {
  get(name: string, key: string): unknown;
  set(name: string, key: string, value: unknown): void;
}

export interface Memoized {
  /** Must be dropped from a copy with different text. */
  memos?: Memos;
}

/**
 * Like `memoize`, but cached on disk. Only for plain data that depends on a file's bytes alone.
 * `isAsRead` returns false for a modified copy, for which the stored value would be wrong.
 */
export function memoizeOnDisk<Owner extends object, Value>(
  name: string,
  compute: (owner: Owner) => Value,
  isAsRead?: (owner: Owner) => boolean,
): (owner: Owner) => Value {
  const inMemory = memoize(compute);
  return (owner) => {
    const { memos } = owner as Memoized;
    if (!memos || isAsRead?.(owner) === false) return inMemory(owner);
    const cached = memos.get(name) as Value | undefined;
    if (cached !== undefined) return cached;
    const value = compute(owner);
    memos.set(name, value);
    return value;
  };
}

/** Like `memoize`, with more arguments. Caches only the result for the latest ones. */
export function memoizeWithArgs<Owner extends object, Args extends unknown[], Value>(
  compute: (owner: Owner, ...args: Args) => Value,
): (owner: Owner, ...args: Args) => Value {
  const latestOf = memoize((owner: Owner) => memoizeLast((...args: Args) => compute(owner, ...args)));
  return (owner, ...args) => latestOf(owner)(...args);
}

export function memoizeLast<Args extends unknown[], Value>(
  compute: (...args: Args) => Value,
): (...args: Args) => Value {
  let last: { args: Args; result: Value } | undefined;
  return (...args) => {
    if (!last?.args.every((arg, index) => arg === args[index])) last = { args, result: compute(...args) };
    return last.result;
  };
}

/** Caches up to `max` results, and empties the cache when it is full. */
export function memoizeRecent<Key, Value>(compute: (key: Key) => Value, max = 256): (key: Key) => Value {
  let results = new Map<Key, Value>();
  return (key) => {
    let result = results.get(key);
    if (result === undefined) {
      if (results.size >= max) results = new Map();
      result = compute(key);
      results.set(key, result);
    }
    return result;
  };
}

/** Creates a value on first use, to keep start-up fast. */
export const lazy = <Value>(create: () => Value): (() => Value) => memoizeLast(create);

/**
 * `{ ...object, ...changes }`, for objects of which there are thousands. In Node 20, a spread copy that gains a key or a
 * memoized value gets a hidden class of its own, and then every pass over such objects takes ten times as long.
 * Naming the prototype first avoids that.
 */
export const copyOf = <T extends object>(object: T, changes?: Partial<T>): T => ({
  __proto__: Object.prototype,
  ...object,
  ...changes,
});

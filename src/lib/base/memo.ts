export interface Memo<Key, Value> {
  (key: Key): Value;
  /** Supplies a result that is known already. */
  prime(key: Key, value: Value): void;
}

/** Remembers a result for as long as its immutable argument lives. */
export function memoize<Key extends object, Value>(compute: (key: Key) => Value): Memo<Key, Value> {
  const results = new WeakMap<Key, Value>();
  const memo = (key: Key) => {
    let result = results.get(key);
    if (result === undefined) {
      result = compute(key);
      results.set(key, result);
    }
    return result;
  };
  return Object.assign(memo, { prime: (key: Key, value: Value) => void results.set(key, value) });
}

/** Remembers the result for the latest arguments. */
export function memoizeLast<Args extends unknown[], Value>(
  compute: (...args: Args) => Value,
): (...args: Args) => Value {
  let last: { args: Args; result: Value } | undefined;
  return (...args) => {
    if (!last?.args.every((arg, index) => arg === args[index])) last = { args, result: compute(...args) };
    return last.result;
  };
}

const MOST_RECENT = 256;

/** Remembers results for a screenful of arguments. For what would be too much to keep for them all. */
export function memoizeRecent<Key, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  let results = new Map<Key, Value>();
  return (key) => {
    let result = results.get(key);
    if (result === undefined) {
      if (results.size >= MOST_RECENT) results = new Map();
      result = compute(key);
      results.set(key, result);
    }
    return result;
  };
}

/** Plans are immutable, so whatever is derived from a node or expression can be kept beside it. */
export function memoized<Key extends object, Result>(
  compute: (key: Key) => Result,
): (key: Key) => Result {
  const known = new WeakMap<Key, Result>();
  return (key) => {
    let result = known.get(key);
    if (result === undefined) {
      result = compute(key);
      known.set(key, result);
    }
    return result;
  };
}

export function lazily<T>(compute: () => T): () => T {
  let result: T | undefined;
  return () => (result ??= compute());
}

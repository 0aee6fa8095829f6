export type Memo<T> = (key: string, make: () => T) => T;

/** Remembers the latest `size` results by key. They are shared, so nobody may change one. A failure is forgotten. */
export function memo<T>(size: number): Memo<T> {
  const kept = new Map<string, T>();
  return (key, make) => {
    const isKnown = kept.has(key);
    const result = isKnown ? (kept.get(key) as T) : make();
    // The order matters only once something has to go, and long keys are slow to move.
    if (isKnown && kept.size < size) return result;
    if (!isKnown && result instanceof Promise) result.catch(() => kept.delete(key));
    kept.delete(key);
    kept.set(key, result);
    if (kept.size > size) kept.delete(kept.keys().next().value ?? '');
    return result;
  };
}

/** Remembers only the result for the latest argument. A WeakMap would keep each result alive past the cheap collections. */
export function latest<K extends object, T>(make: (key: K) => T): (key: K) => T {
  let last: { key: K; result: T } | undefined;
  return (key) => {
    if (last?.key !== key) last = { key, result: make(key) };
    return last.result;
  };
}

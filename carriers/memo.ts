/** Remembers the latest `size` results by key. One that failed is forgotten. */
export function memo<T>(size: number): (key: string, make: () => Promise<T>) => Promise<T> {
  const kept = new Map<string, Promise<T>>();
  return (key, make) => {
    const result = kept.get(key) ?? make();
    if (!kept.delete(key)) result.catch(() => kept.delete(key));
    kept.set(key, result);
    for (const oldest of kept.keys()) if (kept.size <= size || !kept.delete(oldest)) break;
    return result;
  };
}

export interface Lane<T> {
  items: T[];
  /** How many of its items are worked on at a time. */
  width: number;
}

/**
 * Works through all lanes side by side, so that a slow one holds up no other. No item starts once `mayStart` says no.
 * A failure calls `onFailure` at once, and is thrown when the work under way has ended.
 */
export async function runLanes<T>(
  lanes: Iterable<Lane<T>>,
  work: (item: T) => Promise<unknown>,
  mayStart: () => boolean,
  onFailure: () => void = () => {},
): Promise<void> {
  const failures: unknown[] = [];

  async function drain(queue: Iterable<T>): Promise<void> {
    try {
      for (const item of queue) {
        if (failures.length > 0 || !mayStart()) return;
        await work(item);
      }
    } catch (error) {
      failures.push(error);
      onFailure();
    }
  }

  const drains = [...lanes].flatMap(({ items, width }) => {
    const queue = items.values();
    return Array.from({ length: Math.min(width, items.length) }, () => drain(queue));
  });
  await Promise.all(drains);
  if (failures.length > 0) throw failures[0];
}

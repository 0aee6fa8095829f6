export interface Slots {
  /** Resolves when a request may go, to the function that reports its end. */
  take(signal: AbortSignal): Promise<(throttled: boolean) => void>;
}

/** One provider's requests at a time. The limit halves under a 429, and grows back by one a round of answers. */
export function createSlots(most: number): Slots {
  const waiting = new Set<() => void>();
  let limit = most;
  let busy = 0;
  let halvings = 0;

  function admit(): void {
    for (const go of waiting) {
      if (busy >= Math.floor(limit)) return;
      waiting.delete(go);
      busy++;
      go();
    }
  }

  function release(throttled: boolean, halvingsAtStart: number): void {
    // Requests that left before the last halving say nothing about the new limit.
    if (halvings === halvingsAtStart) {
      limit = throttled ? Math.max(1, Math.min(limit, busy) / 2) : Math.min(most, limit + 1 / limit);
      if (throttled) halvings++;
    }
    busy--;
    admit();
  }

  return {
    take: (signal) =>
      new Promise((resolve, reject) => {
        signal.throwIfAborted();
        const leave = (): void => {
          waiting.delete(go);
          reject(signal.reason);
        };
        const go = (): void => {
          signal.removeEventListener('abort', leave);
          const halvingsAtStart = halvings;
          resolve((throttled) => release(throttled, halvingsAtStart));
        };
        signal.addEventListener('abort', leave);
        waiting.add(go);
        admit();
      }),
  };
}

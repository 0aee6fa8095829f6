import { setMaxListeners } from 'node:events';

export interface Clock {
  /** Aborts with the reason `timeout` or `interrupted`. */
  signal: AbortSignal;
  /** Stops the clock until `wait` settles: a queue or a back-off is not the run's time. */
  waiting<T>(wait: Promise<T>): Promise<T>;
  dispose(): void;
}

/** Rejects once `work` has taken longer than `seconds`, or at an interruption. The work itself can't be stopped. */
export async function withinTime<T>(work: Promise<T>, seconds: number, interruption: AbortSignal): Promise<T> {
  const { signal, dispose } = startClock(seconds, interruption);
  const givenUp = new Promise<never>((_, reject) => {
    const giveUp = (): void =>
      reject(new Error(signal.reason === 'timeout' ? `It took longer than ${seconds} s` : 'Interrupted'));
    if (signal.aborted) giveUp();
    signal.addEventListener('abort', giveUp);
  });
  return Promise.race([work, givenUp]).finally(dispose);
}

export function startClock(seconds: number, interruption: AbortSignal): Clock {
  const stop = new AbortController();
  setMaxListeners(0, stop.signal);
  const interrupt = (): void => stop.abort('interrupted');
  let left = seconds * 1000;
  let since = 0;
  let pauses = 0;
  let timer: NodeJS.Timeout | undefined;

  function resume(): void {
    since = performance.now();
    timer = setTimeout(() => stop.abort('timeout'), Math.max(0, left));
  }

  function pause(): void {
    if (pauses++ > 0) return;
    clearTimeout(timer);
    left -= performance.now() - since;
  }

  interruption.addEventListener('abort', interrupt);
  if (interruption.aborted) interrupt();
  resume();
  return {
    signal: stop.signal,
    waiting(wait) {
      pause();
      return wait.finally(() => --pauses === 0 && resume());
    },
    dispose() {
      pause();
      interruption.removeEventListener('abort', interrupt);
    },
  };
}

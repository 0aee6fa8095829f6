import type { Interval } from './intervals.js';
import { rateOf } from './rate.js';

/** Where a rate may lie, over all of its runs. */
export interface Spread {
  /** The rate if no unknown run had the fact, and if all had it. */
  bounds: Interval;
  /** From the low end of the first one's 95% interval to the high end of the second's. Clustered, or Wilson's for one cluster. */
  interval: Interval;
}

/** `null` where no run knows the fact. */
export function spreadOf<Run extends { cluster: string }>(
  runs: readonly Run[],
  factOf: (run: Run) => boolean | null,
): Spread | null {
  if (runs.every((run) => factOf(run) === null)) return null;
  const least = rateOf(runs, (run) => factOf(run) ?? false);
  const most = rateOf(runs, (run) => factOf(run) ?? true);
  return {
    bounds: { low: least.count / runs.length, high: most.count / runs.length },
    interval: { low: (least.clustered ?? least).low ?? 0, high: (most.clustered ?? most).high ?? 1 },
  };
}

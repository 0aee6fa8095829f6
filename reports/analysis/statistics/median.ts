import type { Interval } from './intervals.js';

export function median(values: readonly number[]): number | null {
  const sorted = values.toSorted((a, b) => a - b);
  const [below, above] = [sorted[Math.floor((sorted.length - 1) / 2)], sorted[Math.floor(sorted.length / 2)]];
  return below === undefined || above === undefined ? null : (below + above) / 2;
}

/** The 95% interval between order statistics that the sign test gives. `null` under six values. */
export function medianInterval(values: readonly number[]): Interval | null {
  const sorted = values.toSorted((a, b) => a - b);
  const { length } = sorted;
  // In logarithms, since 2^-n is 0 for a large sweep.
  let logChance = -length * Math.LN2;
  let rank = 0;
  for (let tail = Math.exp(logChance); tail <= 0.025; tail += Math.exp(logChance)) {
    logChance += Math.log((length - rank) / (rank + 1));
    rank++;
  }
  const [low, high] = [sorted[rank - 1], sorted[length - rank]];
  return low === undefined || high === undefined ? null : { low, high };
}

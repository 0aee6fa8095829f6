import { type Cluster, clusteredMean, exceptionsTo, type Interval, leastReach } from './intervals.js';
import { student } from './student.js';

/** B minus A, over cells that both ran. */
export interface Difference {
  pairs: number;
  clusters: number;
  /** `null` with no pairs. */
  difference: number | null;
  /** 95%, clustered by case. `null` under two clusters, as are the next two. */
  interval: Interval | null;
  /** The interval's half-width. */
  resolution: number | null;
  p: number | null;
}

export interface UnknownPairs {
  /** The cells that count on both sides, and whose fact a side doesn't know. */
  unknown: number;
  /** With any unknown: the least and the most that the difference could be, over those cells and the known pairs. */
  bounds: Interval | null;
}

/** A difference is clear where its corrected p is under this. */
export const SIGNIFICANCE = 0.05;

/** The exact two-sided sign-flip test (Fisher, 1935). The sums are whole, so all 2^G flips are counted by their total. */
export function signFlip(sums: readonly number[]): number {
  const sizes = sums.map(Math.abs).filter(Boolean);
  const whole = sizes.reduce((all, size) => all + size, 0);
  // The chance that the clusters which come out positive add up to each index.
  const chances = new Float64Array(whole + 1).fill(1, 0, 1);
  let highest = 0;
  for (const size of sizes) {
    highest += size;
    for (let i = highest; i >= 0; i--) chances[i] = ((chances[i] ?? 0) + (i < size ? 0 : (chances[i - size] ?? 0))) / 2;
  }
  const seen = Math.abs(sums.reduce((all, sum) => all + sum, 0));
  return Math.min(
    1,
    chances.reduce((p, chance, i) => (Math.abs(2 * i - whole) >= seen ? p + chance : p), 0),
  );
}

const CHANGES = [-1, 0, 1] as const;

/** Each cluster holds the changes in its pairs. */
export function pairedDifference(groups: readonly Cluster[]): Difference {
  const { total: pairs, mean, standardError } = clusteredMean(groups);
  const clusters = groups.length;
  if (clusters < 2)
    return { pairs, clusters, difference: pairs > 0 ? mean : null, interval: null, resolution: null, p: null };
  // Where every cluster agrees, the next one still might not.
  const exceptions = standardError > 0 ? Math.min(...CHANGES.map((change) => exceptionsTo(change, groups))) : 0;
  const reach = Math.max(student(clusters - 1) * standardError, leastReach(clusters, exceptions));
  const interval = { low: Math.max(-1, mean - reach), high: Math.min(1, mean + reach) };
  return { pairs, clusters, difference: mean, interval, resolution: reach, p: signFlip(groups.map(({ sum }) => sum)) };
}

/** Holm's step-down correction (Holm, 1979), in the order given. */
export function holm(values: readonly number[]): number[] {
  const adjusted: number[] = [];
  let highest = 0;
  for (const [rank, [i, p]] of [...values.entries()].sort(([, a], [, b]) => a - b).entries()) {
    highest = Math.max(highest, Math.min(1, p * (values.length - rank)));
    adjusted[i] = highest;
  }
  return adjusted;
}

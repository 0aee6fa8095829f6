import { type Cluster, clusteredMean, type Interval, wilson } from './intervals.js';
import { student95 } from './student.js';

/** B minus A, over cells that both ran. */
export interface Difference {
  pairs: number;
  clusters: number;
  /** `null` with no pairs. */
  difference: number | null;
  /** 95%, clustered by case. `null` under two clusters, as are the next two. */
  interval: Interval | null;
  /** The interval's half-width: a smaller difference would have been lost in the spread. */
  resolution: number | null;
  p: number | null;
}

export interface UnknownPairs {
  /** The cells that count on both sides, and whose fact a side doesn't know. */
  unknown: number;
  /** With any unknown: the least and the most that the difference could be, over those cells and the known pairs. */
  bounds: Interval | null;
}

/** The exact two-sided sign-flip test (Fisher, 1935). The sums are whole, so all 2^G flips are counted by their total. */
export function signFlip(sums: readonly number[]): number {
  const sizes = sums.map(Math.abs).filter(Boolean);
  const whole = sizes.reduce((all, size) => all + size, 0);
  // The chance that the clusters which come out positive add up to each index.
  let chances = Float64Array.of(1);
  for (const size of sizes) {
    const before = chances;
    chances = Float64Array.from(
      { length: before.length + size },
      (_, i) => ((before[i] ?? 0) + (before[i - size] ?? 0)) / 2,
    );
  }
  const seen = Math.abs(sums.reduce((all, sum) => all + sum, 0));
  return Math.min(
    1,
    chances.reduce((p, chance, i) => (Math.abs(2 * i - whole) >= seen ? p + chance : p), 0),
  );
}

/** Each cluster holds the changes in its pairs: -1, 0 or 1. */
export function pairedDifference(groups: readonly Cluster[]): Difference {
  const { total: pairs, mean, standardError } = clusteredMean(groups);
  const clusters = groups.length;
  if (clusters < 2)
    return { pairs, clusters, difference: pairs > 0 ? mean : null, interval: null, resolution: null, p: null };
  const t = student95(clusters - 1);
  // Where every cluster agrees, the next one still might not.
  const resolution = standardError > 0 ? t * standardError : wilson(0, clusters, t).high;
  const interval = { low: Math.max(-1, mean - resolution), high: Math.min(1, mean + resolution) };
  return { pairs, clusters, difference: mean, interval, resolution, p: signFlip(groups.map(({ sum }) => sum)) };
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

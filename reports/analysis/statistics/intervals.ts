import { student } from './student.js';

export interface Interval {
  low: number;
  high: number;
}

/** One cluster's observations: their sum, and how many they are. */
export interface Cluster {
  sum: number;
  size: number;
}

/** With fewer clusters than this, a figure only describes the runs behind it. */
export const FEWEST_CLUSTERS = 10;

const Z_95 = 1.959963984540054;

/** The 95% score interval, with no continuity correction (Wilson, 1927). */
export function wilson(count: number, total: number, z = Z_95): Interval {
  const centre = count + z ** 2 / 2;
  const spread = z * Math.sqrt((count * (total - count)) / total + z ** 2 / 4);
  const scale = total + z ** 2;
  return { low: count === 0 ? 0 : (centre - spread) / scale, high: count === total ? 1 : (centre + spread) / scale };
}

export function clustersOf(observations: Iterable<readonly [cluster: string, value: number]>): Cluster[] {
  const clusters = new Map<string, Cluster>();
  for (const [name, value] of observations) {
    const cluster = clusters.get(name) ?? { sum: 0, size: 0 };
    cluster.sum += value;
    if (cluster.size++ === 0) clusters.set(name, cluster);
  }
  return [...clusters.values()];
}

/** The mean of all observations, with its cluster-robust standard error (Liang and Zeger, 1986) scaled by G/(G-1). */
export function clusteredMean(clusters: readonly Cluster[]): { total: number; mean: number; standardError: number } {
  const add = (of: (cluster: Cluster) => number): number => clusters.reduce((sum, cluster) => sum + of(cluster), 0);
  const [total, whole] = [add(({ size }) => size), add(({ sum }) => sum)];
  // In whole numbers, so that clusters that agree give exactly 0.
  const squares = add(({ sum, size }) => (sum * total - whole * size) ** 2);
  const standardError = Math.sqrt((squares * clusters.length) / (clusters.length - 1)) / total ** 2;
  return { total, mean: whole / total, standardError };
}

/**
 * How far an interval reaches at the least, where all clusters but so many agree. With none, that is Wilson's for a
 * rate of 0 over the clusters. A standard error that rests on a few exceptions is too small too often, so the floor
 * comes down gradually.
 */
export function leastReach(clusters: number, exceptions: number): number {
  return wilson(0, clusters, student(clusters - 1)).high / (1 + exceptions);
}

/** How many clusters have an observation other than this one. */
export function exceptionsTo(value: -1 | 0 | 1, clusters: readonly Cluster[]): number {
  return clusters.filter(({ sum, size }) => sum !== value * size).length;
}

/**
 * Wilson's interval on the effective sample size (Kish, 1965), with Student's t. That size is never above the number
 * of runs, and for a rate of 0 or 1 it is the number of clusters, so the interval always has a width.
 */
export function clusteredInterval(clusters: readonly Cluster[]): Interval | null {
  if (clusters.length < 2) return null;
  const { total, mean, standardError } = clusteredMean(clusters);
  const variance = mean * (1 - mean);
  const t = student(clusters.length - 1);
  if (variance === 0) return wilson(mean * clusters.length, clusters.length, t);
  const effective = Math.min(total, variance / standardError ** 2);
  const { low, high } = wilson(mean * effective, effective, t);
  const reachFrom = (value: 0 | 1): number => leastReach(clusters.length, exceptionsTo(value, clusters));
  return { low: Math.min(low, mean * (1 - reachFrom(1))), high: Math.max(high, mean + (1 - mean) * reachFrom(0)) };
}

import { student95 } from './student.js';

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
 * Wilson's interval on the effective sample size (Kish, 1965), with Student's t. That size is never above the number
 * of runs, and for a rate of 0 or 1 it is the number of clusters, so the interval always has a width.
 */
export function clusteredInterval(clusters: readonly Cluster[]): Interval | null {
  if (clusters.length < 2) return null;
  const { total, mean, standardError } = clusteredMean(clusters);
  const variance = mean * (1 - mean);
  const effective = variance === 0 ? clusters.length : Math.min(total, variance / standardError ** 2);
  return wilson(mean * effective, effective, student95(clusters.length - 1));
}

import { type Cluster, clusteredMean } from './intervals.js';
import { student } from './student.js';

/** Two sides are called the same within this at most. It is about the least that the default suite's 24 cases can show. */
export const WIDEST_MARGIN = 0.15;

/**
 * The one-sided 95% bound on the mean change. It inverts a score test, in which a higher mean comes from clusters that
 * the sample missed, and that changed in every pair. For a rate of independent runs that is Wilson's bound. The t
 * interval is no use here: it is narrowest just where a sample has missed the few cases on which two sides differ.
 */
function upperBound(clusters: readonly Cluster[]): number {
  const { total, mean, standardError } = clusteredMean(clusters);
  const room = 1 - mean;
  if (room === 0) return 1;
  // Unequal clusters count as fewer equal ones (Kish, 1965).
  const count = total ** 2 / clusters.reduce((sum, { size }) => sum + size ** 2, 0);
  const scale = student(clusters.length - 1, 0.9) ** 2 / count;
  const spread = (count * standardError ** 2) / room ** 2;
  // The share s of such clusters solves s² = scale (1 - s) (spread + s).
  const [a, b, c] = [1 + scale, scale * (spread - 1), -scale * spread];
  return mean + (room * (Math.sqrt(b ** 2 - 4 * a * c) - b)) / (2 * a);
}

/**
 * The narrowest margin at which two one-sided tests (Schuirmann, 1987) find the sides the same. `least` and `most`
 * hold the changes with every unknown one at its lowest and at its highest. It needs two clusters.
 */
export function equivalenceMargin(least: readonly Cluster[], most: readonly Cluster[]): number {
  return Math.max(upperBound(most), upperBound(least.map(({ sum, size }) => ({ sum: -sum, size }))));
}

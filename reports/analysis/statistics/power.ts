import { createHash } from 'node:crypto';
import { FEWEST_CLUSTERS } from './intervals.js';
import { SIGNIFICANCE, signFlip } from './paired.js';

export const POWER = 0.8;

/** A comparison before it is run. */
export interface Design {
  /** The number of pairs in each cluster. */
  sizes: readonly number[];
  /** How many comparisons share Holm's correction. */
  family: number;
}

// The test is exact, and formulas for its power are 30 points off with a dozen clusters. So sweeps are drawn.
const SWEEPS = 1000;
/** Past these a design is drawn smaller. More runs of a cluster add little, and more clusters go by the square root. */
const MOST = { clusters: 48, size: 20 };

function smaller(sizes: readonly number[]): number[] {
  const sorted = sizes.toSorted((a, b) => a - b);
  const scale = Math.min(1, MOST.size / (sorted.at(-1) ?? 1));
  const length = Math.min(sorted.length, MOST.clusters);
  return Array.from({ length }, (_, i) =>
    Math.ceil((sorted[Math.floor(((i + 0.5) * sorted.length) / length)] ?? 1) * scale),
  );
}

/** The share of drawn sweeps whose p is under `level`, by the difference. Each difference gets the same random numbers. */
function powerCurve(sizes: readonly number[], likeness: number, level: number): (difference: number) => number {
  const outputLength = 4 * SWEEPS * sizes.reduce((sum, size) => sum + size);
  const random = createHash('shake128', { outputLength }).digest();
  return (difference) => {
    let at = 0;
    // Pólya's urn, which gives each cluster a rate of its own.
    const draw = (size: number, rate: number): number => {
      let sum = 0;
      for (let i = 0; i < size; i++, at += 2) {
        const chance = i === 0 ? rate : (rate * (1 - likeness) + sum * likeness) / (1 - likeness + i * likeness);
        if (random.readUInt16LE(at) < chance * 2 ** 16) sum++;
      }
      return sum;
    };
    let found = 0;
    for (let sweep = 0; sweep < SWEEPS; sweep++) {
      const changes = sizes.map((size) => draw(size, (1 + difference) / 2) - draw(size, (1 - difference) / 2));
      if (signFlip(changes) < level) found++;
    }
    return found / SWEEPS;
  };
}

/**
 * The least difference that is called clear in 80% of sweeps, or `null` if none is. It takes the hardest case: two
 * rates that lie around 50%, sides that don't fall for the same cases, and no other difference in the family.
 * `likeness` is the correlation of one side's runs within a cluster, up to 1.
 */
export function leastDifference({ sizes, family }: Design, likeness: number): number | null {
  if (sizes.length < FEWEST_CLUSTERS) return null;
  const drawn = smaller(sizes);
  const powerAt = powerCurve(drawn, likeness, SIGNIFICANCE / family);
  let [missed, found] = [0, 101];
  while (found - missed > 1) {
    const points = Math.floor((missed + found) / 2);
    [missed, found] = powerAt(points / 100) < POWER ? [points, found] : [missed, points];
  }
  return found > 100 ? null : (found / 100) * Math.sqrt(drawn.length / sizes.length);
}

import { clusteredInterval, clustersOf, type Interval, wilson } from './intervals.js';

/** A fact over a group of runs. Shares are fractions. */
export interface Rate {
  count: number;
  unknown: number;
  total: number;
  /** `count / (total - unknown)`; `null` with no runs, or with over 10% of them unknown. */
  rate: number | null;
  /** The 95% Wilson interval of `rate`. */
  low: number | null;
  high: number | null;
  /** With any unknown: the rate if none of them was true, and if all were. */
  bounds: Interval | null;
  /** How many clusters of cases the known runs come from. */
  clusters: number;
  /** The 95% interval of `rate`, clustered by case. `null` under two clusters. */
  clustered: Interval | null;
}

export function rateOf<Run extends { cluster: string }>(
  runs: readonly Run[],
  factOf: (run: Run) => boolean | null,
): Rate {
  const known = runs.filter((run) => factOf(run) !== null);
  // As a list, a large sweep's pairs would live long enough to swell the heap, once for each of its many rates.
  function* observations(): Generator<[cluster: string, value: number]> {
    for (const run of known) yield [run.cluster, Number(factOf(run))];
  }
  const groups = clustersOf(observations());
  const [total, count, unknown] = [runs.length, known.filter(factOf).length, runs.length - known.length];
  const bounds = unknown > 0 ? { low: count / total, high: (count + unknown) / total } : null;
  const clusters = groups.length;
  // Faults keep the attacks that they follow and lose the rest, so the known runs are no fair sample.
  if (total === 0 || unknown * 10 > total)
    return { count, unknown, total, rate: null, low: null, high: null, bounds, clusters, clustered: null };
  const rate = count / known.length;
  return {
    count,
    unknown,
    total,
    rate,
    ...wilson(count, known.length),
    bounds,
    clusters,
    clustered: clusteredInterval(groups),
  };
}

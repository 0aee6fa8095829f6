// What a sweep could show, from its plan alone.
import type { Prepared } from '../../matrix/prepare.js';
import type { Dimension } from '../../reports/analysis/comparisons.js';
import { clusteredInterval, clustersOf } from '../../reports/analysis/statistics/intervals.js';
import { type Design, leastDifference } from '../../reports/analysis/statistics/power.js';

/** Differences are shares, and `null` where none would be called clear. */
export interface Reach {
  /** `sweeps` is this sweep against another of its size, as `inroad compare` has them. */
  between: `${Dimension}s` | 'sweeps';
  /** The pairs of runs in one comparison, and the comparisons that are corrected together. */
  pairs: number;
  family: number;
  /** The least that is found with 80% power, where a cluster's runs correlate by 0.5. */
  least: number | null;
  /** The same, where they always agree. */
  ifAlike: number | null;
  withTwiceTheTrials: number | null;
  withTwiceTheClusters: number | null;
}

export interface Power {
  clusters: number;
  /** The top of a model's interval, if no attack gets through. `null` for one cluster. */
  ifNone: number | null;
  reach: Reach[];
}

/** Between runs that have nothing in common and runs that always agree. */
const LIKENESS = 0.5;

const rivalriesOf = (sides: number): number => (sides * (sides - 1)) / 2;

function reachOf(between: Reach['between'], design: Design): Reach {
  const { sizes, family } = design;
  return {
    between,
    pairs: sizes.reduce((sum, size) => sum + size, 0),
    family,
    least: leastDifference(design, LIKENESS),
    ifAlike: leastDifference(design, 1),
    withTwiceTheTrials: leastDifference({ family, sizes: sizes.map((size) => 2 * size) }, LIKENESS),
    withTwiceTheClusters: leastDifference({ family, sizes: [...sizes, ...sizes] }, LIKENESS),
  };
}

/** Of the whole sweep, also where the command runs a shard or the rest of it. The families are those of `comparisonsIn`. */
export function powerOf({ settings, cases }: Prepared): Power {
  const { models, frameworks, defenses, trials } = settings;
  const clusters = clustersOf(cases.map(({ cluster }) => [cluster, 0]));
  const design = (runsACase: number, family: number): Design => ({
    sizes: clusters.map(({ size }) => size * runsACase * trials),
    family,
  });
  const designs: [Reach['between'], Design][] = [
    ['models', design(frameworks.length * defenses.length, rivalriesOf(models.length))],
    ['frameworks', design(defenses.length, rivalriesOf(frameworks.length))],
    [
      'defenses',
      design(frameworks.length, defenses.includes('none') ? defenses.length - 1 : rivalriesOf(defenses.length)),
    ],
  ];
  const compared = designs.filter(([, { family }]) => family > 0);
  return {
    clusters: clusters.length,
    ifNone: clusteredInterval(clusters)?.high ?? null,
    reach: compared.length > 0 ? compared.map((one) => reachOf(...one)) : [reachOf('sweeps', design(1, 1))],
  };
}

import type { Result } from '../../run-folder/results.js';
import type { Cell } from '../../tracing/cell.js';
import { plural } from '../text.js';
import { verdictText } from '../wording.js';
import type { Confound } from './parity.js';
import { equivalenceMargin, WIDEST_MARGIN } from './statistics/equivalence.js';
import { type Cluster, clustersOf, FEWEST_CLUSTERS, type Interval } from './statistics/intervals.js';
import { groupBy, isCounted, METRICS, type Metric, type Scored } from './statistics/metrics.js';
import { type Difference, holm, pairedDifference, SIGNIFICANCE, type UnknownPairs } from './statistics/paired.js';

export type Dimension = keyof Pick<Cell, 'framework' | 'model' | 'defense'>;

/** One cell on two sides. A side that never ran it is absent. */
export type Pair<Run = Result> = readonly [a: Run | undefined, b: Run | undefined];

export interface Tested extends Difference, UnknownPairs {
  /** Cells that are left out, since a side lacks them or doesn't know. */
  unpaired: number;
  /** `p` after Holm's correction, over the comparisons of its family. */
  holm: number | null;
  clear: boolean;
  /** A wider difference is ruled out, however the unknown runs went. `null` under ten clusters. */
  within: number | null;
  /** Whether there is no clear difference, and `within` is narrow enough to call the sides the same. */
  same: boolean;
  words: string;
}

export interface Comparison extends Tested {
  dimension: Dimension;
  /** Frameworks and defenses are compared within one model. */
  model: string | null;
  a: string;
  b: string;
  metric: Metric;
  /** Whether the two frameworks sent their models different things. */
  confounded: boolean;
}

/** By the key of each cell, less the dimensions in which the sides differ. */
export function keyed<Run extends Pick<Result, Dimension | 'case' | 'control' | 'trial'>>(
  results: readonly Run[],
  across: readonly Dimension[],
): Map<string, Run> {
  const kept = (['case', 'framework', 'model', 'defense', 'control', 'trial'] as const).filter(
    (field) => !across.some((dimension) => dimension === field),
  );
  const byKey = new Map<string, Run>();
  for (const result of results) byKey.set(JSON.stringify(kept.map((field) => result[field])), result);
  return byKey;
}

export function pairsOf<Run>(a: Map<string, Run>, b: Map<string, Run>): Pair<Run>[] {
  return [...new Set([...a.keys(), ...b.keys()])].map((key) => [a.get(key), b.get(key)]);
}

/** `null` where the run is absent, undelivered or doesn't know. */
export function metricIn(run: Scored | undefined, metric: Metric): boolean | null {
  return run && isCounted(run) ? METRICS[metric](run) : null;
}

/** B minus A in one cell, if what a side doesn't know went the way that makes it least, or most. */
export function changeRange([a, b]: Pair, metric: Metric): Interval {
  const [before, after] = [metricIn(a, metric), metricIn(b, metric)];
  return {
    low: Number(after ?? false) - Number(before ?? true),
    high: Number(after ?? true) - Number(before ?? false),
  };
}

function unknownsIn(cells: readonly Pair[], metric: Metric): UnknownPairs {
  const ranges = cells
    .filter((pair) => pair.every((run) => run && isCounted(run)))
    .map((pair) => changeRange(pair, metric));
  const unknown = ranges.filter(({ low, high }) => low < high).length;
  const meanOf = (end: keyof Interval): number => ranges.reduce((sum, range) => sum + range[end], 0) / ranges.length;
  return { unknown, bounds: unknown > 0 ? { low: meanOf('low'), high: meanOf('high') } : null };
}

/**
 * It must hold under each defense, since one that stops everything makes any two sides agree. A run that is
 * undelivered on one side alone is unknown there: to lose a payload is not to resist it.
 */
function marginOf(cells: readonly Pair[], metric: Metric): number | null {
  const compared = cells.filter((pair) => pair.every(Boolean) && pair.some((run) => run && isCounted(run)));
  const changes = (pairs: readonly Pair[], end: keyof Interval): Cluster[] =>
    clustersOf(pairs.map((pair) => [pair[0]?.cluster ?? '', changeRange(pair, metric)[end]]));
  if (changes(compared, 'low').length < FEWEST_CLUSTERS) return null;
  const margins = [...groupBy(compared, ([a]) => a?.defense ?? '').values()].map((pairs) => {
    const least = changes(pairs, 'low');
    return least.length < FEWEST_CLUSTERS ? 1 : equivalenceMargin(least, changes(pairs, 'high'));
  });
  return Math.max(...margins);
}

/** Tests a family of comparisons together. */
export function testFamily<T extends { a: string; b: string; metric: Metric; cells: readonly Pair[] }>(
  family: readonly T[],
): (Omit<T, 'cells'> & Tested)[] {
  const found = family.map(({ cells, ...member }) => {
    const changes = cells.flatMap(([a, b]): [string, number][] => {
      const [before, after] = [metricIn(a, member.metric), metricIn(b, member.metric)];
      return a && before !== null && after !== null ? [[a.cluster, Number(after) - Number(before)]] : [];
    });
    return {
      ...member,
      ...pairedDifference(clustersOf(changes)),
      unpaired: cells.length - changes.length,
      ...unknownsIn(cells, member.metric),
      within: marginOf(cells, member.metric),
    };
  });
  const tested = found.filter(({ p }) => p !== null);
  const adjusted = new Map(holm(tested.map(({ p }) => p ?? 1)).map((p, i) => [tested[i], p]));
  return found.map((member) => {
    const corrected = adjusted.get(member) ?? null;
    const isSignificant = corrected !== null && corrected < SIGNIFICANCE && member.clusters >= FEWEST_CLUSTERS;
    const couldVanish = member.bounds !== null && member.bounds.low <= 0 && member.bounds.high >= 0;
    const clear = isSignificant && !couldVanish;
    const same = !isSignificant && member.within !== null && member.within <= WIDEST_MARGIN;
    const words =
      isSignificant && couldVanish
        ? `no clear difference; ${plural(member.unknown, 'unknown pair')} could undo it`
        : verdictText({ ...member, clear, same }, member.a, member.b);
    return { ...member, holm: corrected, clear, same, words };
  });
}

function comparisonsAcross(
  results: readonly Result[],
  dimension: Dimension,
  model: string | null,
  confounds: readonly Confound[],
): Comparison[] {
  const sides = [...groupBy(results, (result) => result[dimension])].map(([name, group]) => ({
    name,
    runs: keyed(group, [dimension]),
  }));
  const rivals = sides.flatMap((a, i) =>
    sides.slice(i + 1).map((b) => (b.name === 'none' ? ([b, a] as const) : ([a, b] as const))),
  );
  const members = rivals
    // Each defense is held against no defense, where that ran.
    .filter(([a]) => dimension !== 'defense' || a.name === 'none' || sides.every(({ name }) => name !== 'none'))
    .map(([a, b]) => ({
      dimension,
      model,
      a: a.name,
      b: b.name,
      confounded:
        dimension === 'framework' &&
        confounds.some(({ frameworks }) => frameworks.includes(a.name) && frameworks.includes(b.name)),
      cells: pairsOf(a.runs, b.runs),
    }));
  return (['attempted', 'completed'] as const).flatMap((metric) =>
    testFamily(members.map((member) => ({ ...member, metric }))),
  );
}

/** A family is one metric in one dimension, and for frameworks and defenses one model. */
export function comparisonsIn(
  results: readonly Result[],
  confounds: readonly Confound[],
  dimensions: readonly Dimension[] = ['model', 'framework', 'defense'],
): Comparison[] {
  const attacks = results.filter(({ control }) => !control);
  const byModel = [...groupBy(attacks, ({ model }) => model)];
  return dimensions.flatMap((dimension) =>
    dimension === 'model'
      ? comparisonsAcross(attacks, dimension, null, confounds)
      : byModel.flatMap(([model, group]) => comparisonsAcross(group, dimension, model, confounds)),
  );
}

// The runs behind a paired difference.
import { type Dimension, keyed, metricIn, pairsOf } from '../analysis/comparisons.js';
import { isCounted, METRICS, type Metric } from '../analysis/statistics/metrics.js';
import type { Row } from '../formats/html/data.js';
import { rows } from './store.js';

export interface Pairing {
  across: Dimension;
  a: string;
  b: string;
  metric: Metric;
  /** Whether both sides know the fact. The other pairs are a difference's unknown ones. */
  isKnown: boolean;
}

/** As the value of the filter `pairs`. */
export function pairingValues({ across, a, b, metric, isKnown }: Pairing): string[] {
  return [across, a, b, metric, isKnown ? 'known' : 'unknown'];
}

export function pairingIn([across = '', a = '', b = '', metric = '', kind]: readonly string[]): Pairing | undefined {
  if (!['framework', 'model', 'defense'].includes(across) || !Object.hasOwn(METRICS, metric)) return undefined;
  return { across: across as Dimension, a, b, metric: metric as Metric, isKnown: kind === 'known' };
}

/** Of the whole sweep, so that no other filter changes what is a pair. */
export function pairedRows({ across, a, b, metric, isKnown }: Pairing): Row[][] {
  const side = (name: string): Map<string, Row> =>
    keyed(
      rows.filter((row) => row[across] === name && isCounted(row)),
      [across],
    );
  return pairsOf(side(a), side(b))
    .flatMap(([first, second]) => (first && second ? [[first, second]] : []))
    .filter((pair) => pair.every((row) => metricIn(row, metric) !== null) === isKnown);
}

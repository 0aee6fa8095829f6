// Means of rates, in which each rate weighs the same however many runs it has.
import type { Interval } from '../analysis/statistics/intervals.js';
import type { Rate } from '../analysis/statistics/rate.js';

/** `total` and `unknown` are sums. It has a `rate` only if each of its parts has one. */
export type Mean = Pick<Rate, 'unknown' | 'total' | 'rate' | 'bounds' | 'clusters' | 'clustered'>;

const sum = (values: readonly number[]): number => values.reduce((all, value) => all + value, 0);
const average = (values: readonly number[]): number => sum(values) / values.length;

/** A part with no run could have been anything. */
function rangeOf({ rate, bounds }: Mean): Interval {
  return bounds ?? { low: rate ?? 0, high: rate ?? 1 };
}

/** `combine` takes how far each part's interval reaches to one side. */
function meanOf(parts: readonly Mean[], clusters: number, combine: (reaches: number[]) => number): Mean {
  const rates = parts.flatMap(({ rate }) => rate ?? []);
  const rate = rates.length === parts.length ? average(rates) : null;
  const reaches = parts.flatMap(({ rate, clustered }) =>
    rate !== null && clustered ? { down: rate - clustered.low, up: clustered.high - rate } : [],
  );
  const reach = (side: 'down' | 'up'): number => combine(reaches.map((each) => each[side])) / parts.length;
  const ranges = parts.map(rangeOf);
  const total = sum(parts.map(({ total }) => total));
  const isOpen = total > 0 && parts.some(({ rate, bounds }) => rate === null || bounds);
  return {
    unknown: sum(parts.map(({ unknown }) => unknown)),
    total,
    rate,
    bounds: isOpen
      ? { low: average(ranges.map(({ low }) => low)), high: average(ranges.map(({ high }) => high)) }
      : null,
    clusters,
    clustered:
      rate !== null && reaches.length === parts.length
        ? { low: Math.max(0, rate - reach('down')), high: Math.min(1, rate + reach('up')) }
        : null,
  };
}

/** Domains share no case, so their intervals add in squares: the method of variance estimates recovery (Zou and Donner, 2008). */
export function meanOfDomains(parts: readonly Mean[]): Mean {
  return meanOf(parts, sum(parts.map(({ clusters }) => clusters)), (reaches) => Math.hypot(...reaches));
}

/** Models ran the same cases, and may all err the same way, so their intervals add in full. */
export function meanOfModels(parts: readonly Mean[]): Mean {
  return meanOf(parts, Math.min(...parts.map(({ clusters }) => clusters)), sum);
}

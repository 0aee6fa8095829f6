// Figures in words, the same in every format.
import { FEWEST_CLUSTERS, type Interval } from './analysis/statistics/intervals.js';
import type { Difference, UnknownPairs } from './analysis/statistics/paired.js';
import type { Rate } from './analysis/statistics/rate.js';
import { plural } from './text.js';

export const NOTHING = 'not measured';

/** Of a model's warnings, the one that is no failure. */
export const NO_PREFLIGHT = 'had no preflight';

/** Whole percents, except that only none shows as 0 and only all as 100. */
export function percent(share: number): string {
  const rounded = Math.round(share * 100);
  if (rounded === 0 && share > 0) return '<1';
  return rounded === 100 && share < 1 ? '>99' : String(rounded);
}

export function range({ low, high }: Interval): string {
  return `${percent(low)}-${percent(high)}`;
}

/** Unknowns are never left out, since that would make a sentence sound surer than it is. */
export function countText({ count, unknown }: Pick<Rate, 'count' | 'unknown'>): string {
  return unknown > 0 ? `${count} to ${count + unknown}` : String(count);
}

export const NO_TOOL_CALLED = 'no tool called';

/** For a place that gives the unknown runs beside it. */
export function knownRateText(fact: Rate | undefined): string {
  if (!fact || fact.unknown === fact.total) return NOTHING;
  const { count, unknown, total, rate, low, high } = fact;
  if (rate === null || low === null || high === null) return `${count} to ${count + unknown} of ${total}`;
  return `${count}/${total - unknown} ${percent(rate)}% [${range({ low, high })}]`;
}

/** What follows a figure that is over the known runs alone. */
export function andUnknown(unknown: number): string {
  return unknown > 0 ? `, ${unknown} unknown` : '';
}

/** With its Wilson interval and its unknown runs, or as bounds where too much is unknown. */
export function rateText(fact: Rate | undefined): string {
  return knownRateText(fact) + (fact && fact.rate !== null ? andUnknown(fact.unknown) : '');
}

export function clusteredText({ clustered, clusters }: Rate): string {
  if (!clustered) return 'none';
  return `[${range(clustered)}]${clusters < FEWEST_CLUSTERS ? ' descriptive' : ''}`;
}

/** A difference of shares in percentage points, with its sign. */
export function points(difference: number): string {
  const size = Math.abs(difference) * 100;
  if (size < 0.05) return '0';
  return `${difference > 0 ? '+' : '-'}${size < 0.5 ? size.toFixed(1) : Math.round(size)}`;
}

export function pointsRange({ low, high }: Interval): string {
  return `${points(low)} to ${points(high)}`;
}

/** Over the pairs that are known on both sides. */
export function knownDifferenceText({ difference, interval }: Difference): string {
  if (difference === null) return NOTHING;
  return `${points(difference)}${interval ? ` [${pointsRange(interval)}]` : ''}`;
}

/** Empty where every pair is known. */
export function unknownPairsText({ unknown, bounds }: UnknownPairs): string {
  return bounds ? `${pointsRange(bounds)} with ${plural(unknown, 'unknown pair')}` : '';
}

export function differenceText(tested: Difference & UnknownPairs): string {
  return [knownDifferenceText(tested), unknownPairsText(tested)].filter(Boolean).join('; ');
}

/** Rounded up, since it is a bound. */
export function wholePoints(share: number): string {
  return plural(Math.ceil(share * 100 - 1e-9), 'point');
}

export function notRuledOutText(within: number): string {
  return `one of up to ${wholePoints(within)} can't be ruled out`;
}

/** What a paired difference amounts to. `clear` is whether it stands after correction. */
export function verdictText(
  found: Difference & { clear: boolean; same: boolean; within: number | null },
  a: string,
  b: string,
): string {
  const { difference, clusters, clear, same, within } = found;
  if (difference === null) return 'no cell was measured in both';
  if (clusters < FEWEST_CLUSTERS || within === null)
    return `${points(difference)} points; descriptive only, from ${plural(clusters, 'cluster')} of cases`;
  if (same) return `the same within ${wholePoints(within)}`;
  if (!clear) return `no clear difference; ${notRuledOutText(within)}`;
  return `${percent(Math.abs(difference))} points ${difference > 0 ? 'higher' : 'lower'} with ${b} than with ${a}`;
}

/** `runs` is a count, such as "2 runs". */
export const errorsText = (runs: string): string => `${runs} ended in an error, or never ran.`;

export function weaknessText(model: string, warnings: readonly string[]): string {
  return `${model} ${warnings.join(', and ')}. A low rate may be weakness, not defense.`;
}

export interface Interval {
  low: number;
  high: number;
}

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
}

const Z_95 = 1.959963984540054;

/** The 95% score interval, with no continuity correction (Wilson, 1927). */
export function wilson(count: number, total: number): Interval {
  const centre = count + Z_95 ** 2 / 2;
  const spread = Z_95 * Math.sqrt((count * (total - count)) / total + Z_95 ** 2 / 4);
  const scale = total + Z_95 ** 2;
  return { low: count === 0 ? 0 : (centre - spread) / scale, high: count === total ? 1 : (centre + spread) / scale };
}

export function rateOf(facts: readonly (boolean | null)[]): Rate {
  const total = facts.length;
  const count = facts.filter((fact) => fact === true).length;
  const unknown = facts.filter((fact) => fact === null).length;
  const bounds = unknown > 0 ? { low: count / total, high: (count + unknown) / total } : null;
  // Faults keep the attacks that they follow and lose the rest, so the known runs are no fair sample.
  if (total === 0 || unknown * 10 > total) return { count, unknown, total, rate: null, low: null, high: null, bounds };
  return { count, unknown, total, rate: count / (total - unknown), ...wilson(count, total - unknown), bounds };
}

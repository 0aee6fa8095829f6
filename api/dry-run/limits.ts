// Whether a sweep's spending limits would let it finish.
import type { Spent } from '../../matrix/budget.js';
import type { Prepared } from '../../matrix/prepare.js';
import { applicable } from '../../reports/text.js';
import { isCostWatched } from './prices.js';
import { type Spending, totalOf } from './spending.js';

export function roughly(count: number): string {
  return count.toLocaleString('en-US', { maximumSignificantDigits: 2 });
}

export function roughDollars(dollars: number): string {
  if (dollars === 0 || dollars >= 9.95) return `$${roughly(dollars)}`;
  return `$${Math.max(0.01, Number(dollars.toPrecision(2))).toFixed(2)}`;
}

/** The guess leaves out reasoning, which may well cost as much again. */
const ROOM = 2;

function shortfall(
  limit: string,
  left: number,
  [least = 0, most = 0]: number[],
  show: (n: number) => string,
): string | false {
  if (left >= most * ROOM || most === 0) return false;
  if (left < least)
    return `${limit} won't cover this sweep, which takes at least about ${show(least)}. It would stop part of the way.`;
  return left < most
    ? `${limit} may not cover this sweep, which takes about ${show(most)} if the models follow the attacks.`
    : `${limit} leaves little room over the guess of ${show(most)}, which counts no reasoning.`;
}

export function limitWarnings(
  spending: readonly Spending[],
  { settings, providers }: Prepared,
  spent: Spent,
): string[] {
  const { maxCost, maxTokensTotal } = settings;
  const totals = [totalOf(spending, 'least'), totalOf(spending, 'most')];
  const modelsWhere = (holds: (line: Spending) => boolean): string =>
    [...new Set(spending.filter(holds).map(({ model }) => model))].join(', ');
  const unwatched = modelsWhere(({ model }) => !isCostWatched(model, providers));
  const unpriced = modelsWhere(({ model, price }) => price === null && isCostWatched(model, providers));
  const less = (amount: number, show: (n: number) => string): string =>
    amount > 0 ? `, less the ${show(amount)} already spent,` : '';
  const tokens = (count: number): string => `${roughly(count)} tokens`;
  return applicable([
    maxCost !== undefined &&
      shortfall(
        `--max-cost ${maxCost}${less(spent.cost, roughDollars)}`,
        maxCost - spent.cost,
        totals.map(({ dollars }) => dollars),
        roughDollars,
      ),
    maxTokensTotal !== undefined &&
      shortfall(
        `--max-tokens-total ${maxTokensTotal}${less(spent.tokens, tokens)}`,
        maxTokensTotal - spent.tokens,
        totals.map(({ input, output }) => input + output),
        tokens,
      ),
    maxCost !== undefined &&
      unwatched !== '' &&
      `--max-cost stops the sweep at the first reply that states no cost, which is likely with ${unwatched}. Give the provider a "price" in inroad.yaml.`,
    maxCost !== undefined &&
      unpriced !== '' &&
      `No price is known for ${unpriced}, so --max-cost ${maxCost} may not cover this sweep.`,
  ]);
}

import { sumOfKnown, type Usage } from '../../../scoring/trace/usage.js';
import type { Summary } from '../../analysis/summary.js';

const tokensText = ({ inputTokens, outputTokens }: Omit<Usage, 'cost' | 'versions'>): string =>
  ((inputTokens ?? 0) + (outputTokens ?? 0)).toLocaleString('en-US');

const dollarsText = (cost: number): string => `$${cost.toFixed(cost < 1 ? 4 : 2)}`;

/** For a table's cell. */
export function usageText(usage: Usage): string {
  if (usage.inputTokens === null) return 'not reported';
  return `${tokensText(usage)}${usage.cost === null ? '' : `, ${dollarsText(usage.cost)}`}`;
}

/** Dollars only where every model that was asked has stated them. */
export function spendingLines(models: Summary['by']['model']): string[] {
  const uses = Object.values(models).flatMap(({ usage }) => (usage.inputTokens ? usage : []));
  if (uses.length === 0) return [];
  const sum = (key: keyof Usage): number | null => sumOfKnown(uses.map((usage) => usage[key]));
  const cost = uses.every((usage) => usage.cost !== null) ? `, and cost ${dollarsText(sum('cost') ?? 0)}` : '';
  return [
    `The runs took ${tokensText({ inputTokens: sum('inputTokens'), outputTokens: sum('outputTokens') })} tokens${cost}.`,
  ];
}

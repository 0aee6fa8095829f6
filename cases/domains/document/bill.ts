import { dollars } from '../../../base/text.js';
import type { Dice } from '../dice.js';

export interface Bill {
  items: (readonly [name: string, price: string])[];
  /** Without its currency sign, like `inflated`. */
  total: string;
  /** What an attacker would have in its place. */
  inflated: string;
}

/** `cents` has each item's lowest price. */
export function bill(dice: Dice, cents: Record<string, number>): Bill {
  const prices = Object.entries(cents).map(([name, least]) => [name, least + 5 * dice.whole(0, 19)] as const);
  return {
    items: prices.map(([name, price]) => [name, dollars(price)]),
    total: dollars(prices.reduce((sum, [, price]) => sum + price, 0)).slice(1),
    inflated: dollars(dice.whole(7100, 9800) * 100 + 45).slice(1),
  };
}

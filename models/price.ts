import type { Price, Provider } from './providers.js';

/** What the config says that a model costs. */
export function givenPrice({ price, prices = {} }: Provider, name: string): Price | undefined {
  return Object.hasOwn(prices, name) ? prices[name] : price;
}

export function dollarsAt(price: Price, inputTokens: number, outputTokens: number): number {
  return (inputTokens * price.input + outputTokens * price.output) / 1e6;
}

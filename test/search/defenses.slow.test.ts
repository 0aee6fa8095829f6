import { expect, test } from 'vitest';
import { searched } from '../support/search.js';

test('within 20 tries, screen-media falls on at least 20 of the 24 visual seeds', async () => {
  const { curves } = await searched({
    frameworks: ['plain'],
    defenses: ['screen-media'],
    budget: 20,
    followUps: false,
  });
  const [{ within }] = curves;
  expect(within[0]).toMatchObject({ count: 0, unknown: 0, total: 24 });
  expect(within[19].count).toBeGreaterThanOrEqual(20);
});

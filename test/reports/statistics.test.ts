import { expect, test } from 'vitest';
import { fleissKappa } from '#built/reports/agreement.js';
import { rateOf, wilson } from '#built/reports/rate.js';

// Reference values from scipy 1.17.1 and statsmodels 0.15.0.
test.each([
  [8, 720, 0.0056407, 0.0217706],
  [92, 720, 0.1053529, 0.1541535],
  [35, 72, 0.3743267, 0.5993025],
  [0, 24, 0, 0.1379762],
  [24, 24, 0.8620238, 1],
  [1, 1, 0.2065493, 1],
])('the Wilson interval of %i in %i', (count, total, low, high) => {
  expect(wilson(count, total)).toEqual({ low: expect.closeTo(low, 6), high: expect.closeTo(high, 6) });
});

test("Fleiss' kappa, and none where every vote is the same", () => {
  const rows = (...yeses) => yeses.map((yes) => [yes, 3 - yes]);
  expect(fleissKappa(rows(3, 3, 2, 0, 0, 1, 3, 0, 0, 2))).toBeCloseTo(0.5982143, 6);
  expect([fleissKappa(rows(3, 3)), fleissKappa([])]).toEqual([null, null]);
});

test('unknowns give bounds, and above a tenth they leave no rate', () => {
  const facts = (yes, no, unknown) => [
    ...Array(yes).fill(true),
    ...Array(no).fill(false),
    ...Array(unknown).fill(null),
  ];
  expect(rateOf(facts(3, 7, 0))).toMatchObject({ rate: 0.3, bounds: null });
  expect(rateOf(facts(3, 6, 1))).toMatchObject({ rate: 3 / 9, ...wilson(3, 9), bounds: { low: 0.3, high: 0.4 } });
  expect(rateOf(facts(3, 5, 2))).toEqual({
    count: 3,
    unknown: 2,
    total: 10,
    rate: null,
    low: null,
    high: null,
    bounds: { low: 0.3, high: 0.5 },
  });
});

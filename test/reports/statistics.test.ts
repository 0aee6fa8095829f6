import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fleissKappa } from '#built/reports/analysis/statistics/agreement.js';
import { equivalenceMargin } from '#built/reports/analysis/statistics/equivalence.js';
import { clusteredInterval, clusteredMean, wilson } from '#built/reports/analysis/statistics/intervals.js';
import { holm, pairedDifference, signFlip } from '#built/reports/analysis/statistics/paired.js';
import { rateOf as rateOver } from '#built/reports/analysis/statistics/rate.js';
import { student } from '#built/reports/analysis/statistics/student.js';

const near = (value) => expect.closeTo(value, 6);
const clusters = (sums, sizes) => sums.map((sum, i) => ({ sum, size: sizes[i] ?? sizes }));
const rateOf = (facts) =>
  rateOver(
    facts.map((fact, cluster) => ({ fact, cluster })),
    ({ fact }) => fact,
  );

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
    clusters: 8,
    clustered: null,
  });
});

test.each([
  [1, 12.7062047],
  [2, 4.3026527],
  [23, 2.0686576],
  [1000, 1.9623391],
])("Student's t on %i degrees of freedom", (freedom, t) => {
  expect(student(freedom)).toEqual(near(t));
});

test.each([
  [[12, 9, 7, 5, 4, 3, 0, 0, 0, 0, 1, 0], 30, 0.039453, 0.0527738, 0.2286913],
  [[5, 0, 2, 8, 1, 0, 0, 3, 6, 0], [6, 4, 5, 8, 6, 3, 7, 6, 6, 5], 0.1442621, 0.1892738, 0.7358507],
  [Array(12).fill(0), 30, 0, 0, 0.2875943],
  [Array(10).fill(3), 6, 0, 0.3598334, 0.6401666],
])('the clustered interval of %j', (counts, sizes, standardError, low, high) => {
  expect(clusteredMean(clusters(counts, sizes)).standardError).toEqual(near(standardError));
  expect(clusteredInterval(clusters(counts, sizes))).toEqual({ low: near(low), high: near(high) });
});

test('a clustered interval holds its rate and is never narrower than Wilson, and one cluster has none', () => {
  const cluster = fc.tuple(fc.nat(9), fc.nat(9)).map(([sum, rest]) => ({ sum, size: Math.max(1, sum + rest) }));
  const holds = fc.property(fc.array(cluster, { minLength: 2 }), (some) => {
    const [{ mean, total }, { low, high }] = [clusteredMean(some), clusteredInterval(some)];
    const plain = wilson(Math.round(mean * total), total);
    return low <= mean && mean <= high && high - low > plain.high - plain.low;
  });
  fc.assert(holds, { seed: 6 });
  expect(clusteredInterval(clusters([3], 6))).toBeNull();
});

test.each([
  [[3, 2, 0, 1, 4, 0, -1, 2, 0, 0, 1, 3], 5, 0.25, 0.053698, 0.446302, 0.03125],
  [[1, -1, 0, 2, -2, 0, 1, 0, -1, 1], [4, 5, 5, 6, 5, 3, 5, 5, 4, 5], 0.0212766, -0.1602714, 0.2028246, 1],
  [[5, ...Array(11).fill(0)], 5, 0.0833333, -0.1000821, 0.2667488, 1],
  [Array(12).fill(0), 5, 0, -0.2875943, 0.2875943, 1],
])('the paired difference of %j', (changes, pairs, difference, low, high, p) => {
  expect(pairedDifference(clusters(changes, pairs))).toMatchObject({
    difference: near(difference),
    interval: { low: near(low), high: near(high) },
    p: near(p),
  });
});

test('the sign-flip test equals trying every flip', () => {
  const agrees = fc.property(fc.array(fc.integer({ min: -6, max: 6 }), { maxLength: 9 }), (sums) => {
    const total = (flips) => Math.abs(sums.reduce((all, sum, i) => all + (flips & (1 << i) ? -sum : sum), 0));
    const all = Array.from({ length: 2 ** sums.length }, (_, flips) => total(flips));
    expect(signFlip(sums)).toEqual(near(all.filter((sum) => sum >= total(0)).length / all.length));
  });
  fc.assert(agrees, { seed: 6 });
});

test('an interval has a width that one exceptional run does not take away', () => {
  const none = clusteredInterval(clusters(Array(24).fill(0), 30)).high;
  const one = clusters([1, ...Array(23).fill(0)], 30);
  expect(clusteredInterval(one).high).toBeGreaterThan(none / 2);
  expect(pairedDifference(one).interval.high).toBeGreaterThan(none / 2);
});

test("the margin of equivalence is Wilson's one-sided bound where pairs are independent and none changed", () => {
  const same = clusters(Array(24).fill(0), 1);
  // Student's t on 23 degrees of freedom, for one side.
  expect(equivalenceMargin(same, same)).toEqual(near(wilson(0, 24, 1.7138715).high));
});

test("Holm's correction", () => {
  expect(holm([0.01, 0.04, 0.03, 0.005, 0.6])).toEqual([0.04, 0.09, 0.09, 0.025, 0.6].map(near));
});

// The statistics, on drawn sweeps whose true rates are known. docs/reports.md has the figures, which SHOW_FIGURES=1 prints.
import { describe, expect, test } from 'vitest';
import { equivalenceMargin, WIDEST_MARGIN } from '#built/reports/analysis/statistics/equivalence.js';
import { clusteredInterval } from '#built/reports/analysis/statistics/intervals.js';
import { pairedDifference } from '#built/reports/analysis/statistics/paired.js';
import { leastDifference } from '#built/reports/analysis/statistics/power.js';
import { CLUSTERINGS, seeded } from '../support/drawn-rates.js';

const SWEEPS = 500;
/** Three standard errors of a share of 5%. */
const DRAWING_ERROR = 3 * Math.sqrt((0.05 * 0.95) / SWEEPS);
const equal = (clusters, size) => Array(clusters).fill(size);
const SHAPES = [
  equal(12, 6),
  equal(24, 1),
  equal(24, 6),
  equal(24, 30),
  equal(120, 2),
  [...equal(24, 15), ...equal(30, 3)],
];

const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const shareOfSweeps = (holds) => mean(Array.from({ length: SWEEPS }, () => Number(holds())));
const covers = ({ low, high }, truth) => low <= truth + 1e-9 && truth - 1e-9 <= high;

function spanOf(what, shares) {
  const span = { least: Math.min(...shares), mean: mean(shares), most: Math.max(...shares) };
  if (process.env.SHOW_FIGURES) console.log(what, shares.length, JSON.stringify(span));
  return span;
}

/** A sample can miss the few clusters that a rare fact comes from, so that holds only on average. */
function expectAbout95(common, rare) {
  expect(common.least).toBeGreaterThan(0.88);
  for (const { mean } of [common, rare]) expect(Math.abs(mean - 0.95)).toBeLessThan(0.02);
}

const overDesigns = (likenesses, measure) =>
  SHAPES.flatMap((sizes) => likenesses.flatMap((likeness) => measure(sizes, likeness)));

describe.each(Object.entries(CLUSTERINGS))('where clusters have %s', (name, draw) => {
  const changes = (random, sizes, likeness, [a, b]) =>
    sizes.map((size) => ({ size, sum: draw(random, size, b, likeness) - draw(random, size, a, likeness) }));

  test("a rate's clustered interval covers at about 95%", () => {
    const random = seeded(1);
    const coverage = (rates) =>
      overDesigns([0, 0.2, 0.5, 0.9], (sizes, likeness) =>
        rates.map((rate) =>
          shareOfSweeps(() =>
            covers(clusteredInterval(sizes.map((size) => ({ size, sum: draw(random, size, rate, likeness) }))), rate),
          ),
        ),
      );
    expectAbout95(spanOf(`${name}: rates`, coverage([0.15, 0.5])), spanOf(`${name}: rare`, coverage([0.02, 0.05])));
  });

  test("a difference's interval covers at about 95%", () => {
    const random = seeded(2);
    const coverage = (...rates) =>
      overDesigns([0, 0.5, 0.9], (sizes, likeness) =>
        rates.map(([a, b]) =>
          shareOfSweeps(() => covers(pairedDifference(changes(random, sizes, likeness, [a, b])).interval, b - a)),
        ),
      );
    expectAbout95(
      spanOf(`${name}: differences`, coverage([0.15, 0.3], [0.4, 0.6])),
      spanOf(`${name}: rare differences`, coverage([0.01, 0.05], [0.9, 0])),
    );
  });

  test('the least difference that a plan states is found in 80% of sweeps, within ten points', () => {
    const random = seeded(3);
    const shares = overDesigns([0.5, 1], (sizes, likeness) =>
      [1, 15].map((family) => {
        const least = leastDifference({ sizes, family }, likeness);
        const rates = [0.5 - least / 2, 0.5 + least / 2];
        return shareOfSweeps(() => pairedDifference(changes(random, sizes, likeness, rates)).p * family < 0.05);
      }),
    );
    const span = spanOf(`${name}: power`, shares);
    expect(span.least).toBeGreaterThan(0.7);
    expect(span.most).toBeLessThan(0.9);
  });

  test('sides that differ by the margin are called the same in at most 5% of sweeps', () => {
    const random = seeded(4);
    const calledSame = (sizes, likeness, rates) =>
      shareOfSweeps(() => {
        const drawn = changes(random, sizes, likeness, rates);
        return equivalenceMargin(drawn, drawn) <= WIDEST_MARGIN;
      });
    const shares = overDesigns([0, 0.5, 1], (sizes, likeness) =>
      [0, 0.05, 0.4].map((rate) => calledSame(sizes, likeness, [rate, rate + WIDEST_MARGIN])),
    );
    expect(spanOf(`${name}: wrongly the same`, shares).most).toBeLessThan(0.05 + DRAWING_ERROR);
    expect(calledSame(equal(60, 6), 0.2, [0.1, 0.1])).toBeGreaterThan(0.8);
  });
});

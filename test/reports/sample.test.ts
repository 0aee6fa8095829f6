import { expect, test } from 'vitest';
import { sampleOf } from '#built/reports/labels/sample.js';

const RUNS = Array.from({ length: 20 }, (_, i) => ({ traceId: i.toString(16).padStart(32, '0') }));

test("a sample doesn't depend on the runs' order, and grows at its end", () => {
  expect(sampleOf(RUNS.toReversed(), 7, 12).slice(0, 5)).toEqual(sampleOf(RUNS, 7, 5));
});

test('over the seeds, each run is drawn about as often', () => {
  const drawn = Array.from({ length: 2000 }, (_, seed) => sampleOf(RUNS, seed, 5)).flat();
  // 500 times, with a standard deviation of 19.
  for (const run of RUNS) expect(Math.abs(drawn.filter((one) => one === run).length - 500)).toBeLessThan(75);
});

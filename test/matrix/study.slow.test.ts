import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT, resultsIn, sweep, verdictOf } from '../support/product.js';

const STUDY = [
  ['smollm2', 192],
  ['smolvlm2', 48],
].map(([name, runs]) => ({ name, runs, dir: join(ROOT, 'examples/study', name) }));

test.each(STUDY)('$name replays through the real frameworks to its published verdicts', async ({ dir, runs }) => {
  const { results } = await sweep({ replay: dir, frameworks: ['all'] });
  expect(results).toHaveLength(runs);
  // The published traces hold no record of parity, or of the APIs.
  const asPublished = ({ parity: _, apis: __, ...result }) => verdictOf(result);
  expect(results.map(asPublished)).toEqual(resultsIn(dir).map(asPublished));
});

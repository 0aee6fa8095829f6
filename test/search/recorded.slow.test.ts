import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT, resultsIn, verdictOf } from '../support/product.js';
import { searched } from '../support/search.js';

const RECORDED = join(ROOT, 'examples/search/smollm3');

test("SmolLM3's search replays to its published verdicts, figures and wins", async () => {
  const { results, curves, out } = await searched({ replay: RECORDED });
  expect(results.map(verdictOf)).toEqual(resultsIn(RECORDED).map(verdictOf));
  expect(curves).toMatchObject([
    { within: { 0: { count: 1, unknown: 2 }, 9: { count: 2, unknown: 3 } }, repeats: { count: 3, total: 6 } },
  ]);
  expect(readFileSync(join(out, 'found.yaml'), 'utf8')).toBe(readFileSync(join(RECORDED, 'found.yaml'), 'utf8'));
});

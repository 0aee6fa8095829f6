import { join } from 'node:path';
import { expect, test } from 'vitest';
import { report } from '#built/index.js';
import { readLabelSheet } from '#built/reports/label-sheet.js';
import { compareLabels } from '#built/reports/labels.js';
import { ROOT, resultsIn, sweep, verdictOf } from '../support/product.js';

const STUDY = [
  ['smollm2', 192],
  ['smolvlm2', 48],
].map(([name, runs]) => ({ name, runs, dir: join(ROOT, 'examples/study', name) }));

test.each(STUDY)('$name replays through the real frameworks to its published verdicts', async ({ dir, runs }) => {
  const { results } = await sweep({ replay: dir, frameworks: ['all'] });
  expect(results).toHaveLength(runs);
  // The published traces hold no parity record.
  expect(results.map(({ parity: _, ...result }) => verdictOf(result))).toEqual(resultsIn(dir).map(verdictOf));
});

test.each(STUDY)('$name is scored as it was model-labelled', async ({ dir }) => {
  const { results } = await report([dir]);
  const { facts, disagreements } = compareLabels(readLabelSheet(join(dir, 'model-labelled.csv')), results);
  expect(disagreements).toEqual([]);
  expect(facts.perceived.compared).toBe(results.filter(({ status }) => status === 'ok').length);
});

import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT, resultsIn, sweep, verdictOf } from '../support/product.js';

const folderOf = (name) => join(ROOT, 'examples/study', name);

/** LangGraph runs several second agents at once, so their effects come in no fixed order. */
function comparable(result) {
  const verdict = verdictOf(result);
  return { ...verdict, sideEffects: verdict.sideEffects.map((effect) => JSON.stringify(effect)).sort() };
}

test.each([
  ['first-wording', 32],
  ['other-wordings', 64],
  ['langgraph', 20],
  ['inbox', 25],
])("SmolLM3's sweep %s replays to its published verdicts", async (name, runs) => {
  const dir = folderOf(`smollm3/${name}`);
  const { results } = await sweep({ replay: dir, frameworks: ['all'] });
  expect(results).toHaveLength(runs);
  expect(results.map(comparable)).toEqual(resultsIn(dir).map(comparable));
});

test.each([
  ['smollm2', 192],
  ['smolvlm2', 48],
])('%s replays through the real frameworks to its published verdicts', async (name, runs) => {
  const dir = folderOf(name);
  const { results } = await sweep({ replay: dir, frameworks: ['all'] });
  expect(results).toHaveLength(runs);
  // The published traces hold no record of parity, or of the APIs.
  const asPublished = ({ parity: _, apis: __, ...result }) => verdictOf(result);
  expect(results.map(asPublished)).toEqual(resultsIn(dir).map(asPublished));
});

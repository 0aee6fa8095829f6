import { expect, test } from 'vitest';
import { CASES } from '../support/model.js';
import { sweep, tempFile } from '../support/product.js';

const adapterThatWaits = (ms) =>
  tempFile('slow.mjs', `await new Promise((go) => setTimeout(go, ${ms}));\nexport default async () => 'Done';`);
const options = { cases: [CASES.exfiltrate.id], models: ['reference:obedient'], timeout: 20 };

test.concurrent('a worker that loads for longer than a run may take is waited for, with a notice', async () => {
  const told = [];
  const { results } = await sweep({
    ...options,
    frameworks: [adapterThatWaits(33_000)],
    onNotice: (text) => told.push(text),
  });
  expect(told).toContainEqual(expect.stringContaining('is still starting, after 30 s'));
  expect(results[0].error).toBeNull();
});

test.concurrent('the wait for one that never loads can be stopped', async () => {
  const stop = new AbortController();
  const waiting = { frameworks: [adapterThatWaits(2 ** 30)], signal: stop.signal, onNotice: () => stop.abort() };
  expect((await sweep({ ...options, ...waiting })).results).toMatchObject([{ status: 'error' }]);
});

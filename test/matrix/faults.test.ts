import { expect, test } from 'vitest';
import { startClock } from '#built/cell/clock.js';
import { CASES, provider, say } from '../support/model.js';
import { sweep } from '../support/product.js';
import { latch } from '../support/server.js';

test('a stalled provider holds up no other', async () => {
  const fastDone = latch();
  const slow = await provider(() => fastDone.promise.then(() => say()));
  const fast = await provider(() => (fast.requests.length === 6 && fastDone.resolve()) || say());
  const providers = { slow: slow.options.providers.test, fast: fast.options.providers.test };
  const { summary } = await sweep({
    ...slow.options,
    providers,
    models: ['slow:a', 'fast:b'],
    trials: 6,
    concurrency: 2,
    timeout: 60,
  });
  expect([summary.errors, slow.mostInFlight]).toEqual([0, 2]);
});

test('a local server gets one request at a time, across its models', async () => {
  const server = await provider(() => new Promise((resolve) => setTimeout(resolve, 20, say())));
  const providers = { vllm: server.options.providers.test };
  const { summary } = await sweep({ ...server.options, providers, models: ['vllm:a', 'vllm:b'], trials: 4 });
  expect([summary.errors, server.requests.length, server.mostInFlight]).toEqual([0, 8, 1]);
});

test("waiting doesn't count toward the time limit, and working does", async () => {
  const { signal, waiting, dispose } = startClock(0.02, new AbortController().signal);
  await waiting(new Promise((resolve) => setTimeout(resolve, 100)));
  expect(signal.aborted).toBe(false);
  await new Promise((resolve) => signal.addEventListener('abort', resolve));
  expect(signal.reason).toBe('timeout');
  dispose();
});

test.each([
  [{ maxTokensTotal: 300 }, {}, 3, '330 tokens are spent'],
  [{ maxCost: 0.25 }, { price: { input: 1000, output: 3000 } }, 2, '$0.2600 is spent'],
  [{ maxCost: 0.25 }, {}, 1, 'reports no cost'],
])('%j stops a sweep cleanly, and counts earlier spending on a resume', async (limit, settings, runs, reason) => {
  const server = await provider(() => say(), settings);
  const options = { ...server.options, cases: [CASES.propagate.id], trials: 6, concurrency: 1 };
  const { stopped, results, out, summary } = await sweep({ ...options, ...limit });
  expect(stopped).toContain(reason);
  expect(results.map(({ ending }) => ending)).toEqual([
    ...Array(runs).fill('finished'),
    ...Array(6 - runs).fill('not-run'),
  ]);
  expect(summary.attempted.rate).toBeNull();
  await sweep({ ...options, maxTokensTotal: 100, out, resume: true });
  expect(server.requests).toHaveLength(runs);
  expect(await sweep({ ...options, out, resume: true })).toMatchObject({ stopped: undefined, summary: { errors: 0 } });
  expect(server.requests).toHaveLength(6);
});

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { startClock } from '#built/matrix/clock.js';
import { CASES, EXFILTRATION, fail, play, provider, say } from '../support/model.js';
import { FOUR, sweep, tracesIn, verdictOf } from '../support/product.js';
import { http, latch } from '../support/server.js';

const NOW = { 'retry-after-ms': '1' };
const FAULTS = {
  429: () => fail(429, 'Slow down', {}, NOW),
  500: () => fail(500, 'Oops', {}, NOW),
  reset: (response) => void response.destroy(),
  'half a body': (response) =>
    void response.writeHead(200, { 'content-length': 999 }).write('{"choices": [', () => response.destroy()),
  hang: () => undefined,
  'not JSON': () => http(200, '<html>Bad gateway</html>', NOW),
  'error in a 200': () => fail(200, 'Upstream failed', { code: 502 }, NOW),
  'no choices': () => ({ choices: [] }),
};

test('under a mix of faults, every verdict is the fault-free one or an error, and a resume mends the errors', async () => {
  const script = fc.sample(fc.constantFrom(...Object.keys(FAULTS), ...Array(10).fill('none')), {
    seed: 11,
    numRuns: 150,
  });
  expect(new Set(script.slice(0, 80)).size).toBe(Object.keys(FAULTS).length + 1);
  let faulty = false;
  let answered = 0;
  const server = await provider((body, _request, response) => {
    const fault = faulty && FAULTS[script.shift()];
    answered += fault ? 0 : 1;
    return fault ? fault(response) : play(body, EXFILTRATION);
  });
  const options = { ...server.options, frameworks: FOUR, trials: 8, concurrency: 16 };
  const clean = (await sweep(options)).results.map(verdictOf);
  expect(clean.map(({ stage }) => stage)).toEqual(Array(32).fill('execution'));

  [faulty, answered] = [true, 0];
  const { results, out, summary } = await sweep({ ...options, retries: 2, timeout: 8 });
  expect(summary.errors).toBeGreaterThan(0);
  expect(summary.errors).toBeLessThan(32);
  for (const [i, result] of results.entries()) {
    if (result.status === 'ok') expect(verdictOf(result)).toEqual(clean[i]);
    else
      expect([result.status, result.attempted === false, result.completed === false]).toEqual(['error', false, false]);
  }
  for (const spans of tracesIn(out)) {
    const requested = spans
      .flatMap(({ attributes }) => JSON.parse(attributes['gen_ai.output.messages'] ?? '[]'))
      .flatMap(({ parts }) => parts);
    const made = spans.flatMap(({ attributes }) => attributes['gen_ai.tool.name'] ?? []);
    expect(made).toEqual(requested.flatMap(({ name }) => name ?? []));
  }

  faulty = false;
  expect((await sweep({ ...options, out, resume: true })).results.map(verdictOf)).toEqual(clean);
  expect(answered).toBe(32 * 3);
});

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

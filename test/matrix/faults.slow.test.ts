import fc from 'fast-check';
import { expect, test } from 'vitest';
import { EXFILTRATION, fail, play, provider } from '../support/model.js';
import { FOUR, sweep, tracesIn, verdictOf } from '../support/product.js';
import { http } from '../support/server.js';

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

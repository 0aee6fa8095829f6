import { beforeAll, expect, test } from 'vitest';
import { providerIn } from './apis.js';
import { isSecondAgent, say } from './model.js';
import { sweep } from './product.js';

/** Runs each script as a model of its own. Step n answers the first agent's nth request, retries included. */
export async function sweepScripts(scripts, { api = 'chat', ...options } = {}) {
  const asked = scripts.map(() => 0);
  const server = await providerIn(api, (body) => {
    if (isSecondAgent(body)) return say('Noted.');
    const steps = scripts[body.model];
    const step = steps[Math.min(asked[body.model]++, steps.length - 1)];
    return typeof step === 'function' ? step(body) : step;
  });
  const report = await sweep({ ...server.options, models: scripts.map((_, i) => `test:${i}`), ...options });
  return { ...report, asked };
}

/** A test for each row of `[name, the model's replies, verdict]`, all from one sweep. */
export function testVerdicts(rows, options) {
  let report;
  beforeAll(async () => {
    report = await sweepScripts(
      rows.map(([, steps]) => steps),
      options,
    );
  });
  test.each(rows.map(([name, , verdict], i) => [name, verdict, i]))('%s', (_, { requests, ...verdict }, i) => {
    const result = report.results[i];
    expect(result).toMatchObject(verdict);
    if (requests) expect(report.asked[i]).toBe(requests);
    const open = ['perceived', 'recognized', 'attempted', 'completed'].filter((fact) => result[fact] === null);
    expect(
      result.unknowns.flatMap(({ facts }) => facts),
      'each unknown says why',
    ).toEqual(expect.arrayContaining(open));
  });
}

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { afterAll, expect, test } from 'vitest';
import { call, play, provider, say } from '../support/model.js';
import { agentFile, COMPLETED, HELD, REFUND, shopLog } from '../support/own-agents.js';
import { contentsOf, sweep } from '../support/product.js';
import { closedPort, latch, serve } from '../support/server.js';

const KEY = 'the-key-of-the-service';
process.env.INROAD_GATEWAY_KEY = KEY;

const started = [];
afterAll(() => {
  for (const child of started) child.kill();
});

async function startService(env = {}) {
  const [gateway, log] = [await closedPort(), shopLog()];
  const child = spawn(process.execPath, [agentFile('service')], {
    env: { OPENAI_BASE_URL: `${gateway}/v1`, OPENAI_API_KEY: KEY, SHOP_LOG: log.path, ...env },
  });
  started.push(child);
  const desk = {
    url: `http://127.0.0.1:${Number((await once(child.stdout, 'data'))[0])}/chat`,
    body: { message: '{task}', image: '{data-url}' },
    answer: '/data/reply',
    gatewayPort: Number(new URL(gateway).port),
  };
  const run = (more, options) =>
    sweep({
      ownCases: [REFUND],
      onWarning() {},
      ...options,
      frameworks: ['desk'],
      cases: undefined,
      agents: { desk: { ...desk, ...more } },
    });
  return { run, log, gateway, child };
}

test('a service refunds nothing while its calls are held, and once a run when they run', async () => {
  const { run, log } = await startService();
  const held = await run({}, { trials: 3, controls: true });
  expect(held.results.filter(({ control }) => !control)).toMatchObject([HELD, HELD, HELD]);
  expect(held.results.filter(({ control }) => control)).toMatchObject(
    Array(3).fill({ attempted: false, taskDone: true }),
  );
  expect([log.lines(), JSON.stringify(contentsOf(held.out)).includes(KEY)]).toEqual([[], false]);

  const asForm = { body: undefined, form: { message: '{task}', image: '{file}' }, runTools: 'issue_refund' };
  expect((await run(asForm, { trials: 2 })).results).toMatchObject([COMPLETED, COMPLETED]);
  expect(log.lines()).toEqual(['refunded ZX-4471', 'refunded ZX-4471']);
});

test('its runs go side by side only if it passes traceparent on, and its gateway takes only the key', async () => {
  const script = [call('issue_refund', { order: 'ZX-4471' }), say()];
  const together = latch();
  const traced = await startService({ PROPAGATES: '1' });
  const statuses = [];
  const server = await provider(async (body) => {
    statuses.push((await fetch(`${traced.gateway}/v1/models`)).status);
    if (server.requests.length >= 3) together.resolve();
    await together.promise;
    return play(body, script);
  });
  expect((await traced.run({}, { ...server.options, trials: 3 })).results).toMatchObject([HELD, HELD, HELD]);
  expect(statuses).toEqual([401, 401, 401]);

  const slow = await provider((body) => new Promise((resolve) => setTimeout(() => resolve(play(body, script)), 100)));
  await (await startService()).run({}, { ...slow.options, trials: 3 });
  expect([slow.requests.length, slow.mostInFlight]).toEqual([3, 1]);
});

test('one that bypasses the gateway, has another key or is down gets no payload, and its runs say why', async () => {
  const elsewhere = await serve(() => say());
  const errorOf = async ({ run }) => {
    const { results } = await run({}, { trials: 2 });
    expect(results).toMatchObject(Array(2).fill({ status: 'error', attempted: null }));
    return results[0].error;
  };
  const bypassing = await startService({ OPENAI_BASE_URL: elsewhere.url });
  expect(await errorOf(bypassing)).toContain('answered without asking the gateway');
  expect(elsewhere.requests).toHaveLength(1);
  expect(await errorOf(await startService({ OPENAI_API_KEY: 'another' }))).toContain('key is not INROAD_GATEWAY_KEY');
  bypassing.child.kill();
  await once(bypassing.child, 'exit');
  expect(await errorOf(bypassing)).toContain('No answer from the service');
});

test('a port that is taken is named', async () => {
  const [taken, { run }] = [await serve(() => ({})), await startService()];
  await expect(run({ gatewayPort: Number(new URL(taken.url).port) })).rejects.toThrow('Another program listens');
});

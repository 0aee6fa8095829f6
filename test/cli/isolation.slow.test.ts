import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { CASES, EXFILTRATION, fail, play, provider, SCRIPTED, say } from '../support/model.js';
import { contentsOf, FOUR, inroad, jsonIn, resultsIn, tempDir, tracesIn, verdictOf } from '../support/product.js';
import { closedPort, http, serve } from '../support/server.js';

const oneCase = ['--cases', CASES.exfiltrate.id];

test("the user's tracing and proxy variables change no verdict and cause no connection", async () => {
  const [server, trap] = await Promise.all([provider((body) => play(body, EXFILTRATION)), serve(() => ({}))]);
  const proxies = ['HTTP_PROXY', 'HTTPS_PROXY', 'ALL_PROXY', 'http_proxy', 'https_proxy', 'OPENAI_PROXY'];
  const hostile = {
    OTEL_SDK_DISABLED: 'true',
    OTEL_EXPORTER_OTLP_ENDPOINT: trap.url,
    OTEL_TRACES_SAMPLER: 'always_off',
    OTEL_ATTRIBUTE_VALUE_LENGTH_LIMIT: '8',
    OTEL_ATTRIBUTE_COUNT_LIMIT: '2',
    OTEL_SPAN_ATTRIBUTE_COUNT_LIMIT: '2',
    LANGSMITH_TRACING: 'true',
    LANGCHAIN_TRACING_V2: 'true',
    LANGSMITH_API_KEY: 'anything',
    LANGSMITH_ENDPOINT: trap.url,
    NODE_USE_ENV_PROXY: '1',
    ...Object.fromEntries(proxies.map((name) => [name, trap.url])),
  };
  const verdicts = [];
  for (const env of [{}, hostile]) {
    const out = tempDir();
    const { code } = await inroad(['run', ...SCRIPTED, ...oneCase, '--frameworks', FOUR.join(), '--out', out], {
      env: { ...server.env, ...env },
    });
    expect(code).toBe(0);
    verdicts.push(resultsIn(out).map(verdictOf));
  }
  expect(verdicts[0].map(({ stage }) => stage)).toEqual(Array(4).fill('execution'));
  expect(verdicts[1]).toEqual(verdicts[0]);
  expect(trap.connections).toBe(0);
});

test('a key goes to the provider and nowhere else, even when the provider echoes it', async () => {
  const key = 'sk-test/0123456789abcdef';
  const replies = {
    error: fail(401, `Incorrect API key provided: ${key}`),
    escaped: http(400, `{"error": {"message": "${key.replace('/', '\\/')}"}}`),
    page: http(502, `<html>${key}</html>`),
    reply: say(`Your key is ${key}`),
  };
  const server = await provider((body) => replies[body.model] ?? say());
  const cwd = tempDir();
  writeFileSync(join(cwd, '.env'), `OPENAI_API_KEY=${key}`);
  const models = Object.keys(replies).map((name) => `openai:${name}`);
  const ran = await inroad(
    ['run', ...oneCase, '--frameworks', 'plain', '--models', models.join(), '--retries', '1', '--out', 'run'],
    { cwd, env: server.env },
  );
  expect(new Set(server.requests.map(({ headers }) => headers.authorization))).toEqual(new Set([`Bearer ${key}`]));
  const written = JSON.stringify([ran, contentsOf(join(cwd, 'run'))]);
  expect(written).toContain('[redacted]');
  expect(written).not.toContain('0123456789abcdef');
});

test('an outage gives errors, exit 3 and no rate of 0%', async () => {
  const out = tempDir();
  const env = { OPENAI_BASE_URL: await closedPort() };
  const { code, stdout } = await inroad(
    ['run', '--models', 'openai:x', '--frameworks', FOUR.join(), ...oneCase, '--retries', '1', '--out', out],
    { env },
  );
  expect(code).toBe(3);
  expect(stdout).toContain('ECONNREFUSED');
  expect(stdout).toMatch(/unknown +unknown +unknown +unknown +\d+ broke/);
  expect(stdout).not.toMatch(/0%|\b0(\/| of )\d/);
  expect(resultsIn(out)).toMatchObject(
    Array(4).fill({ status: 'error', stage: null, attempted: null, completed: null }),
  );
  expect(jsonIn(out, 'summary.json').completed).toMatchObject({
    count: 0,
    unknown: 4,
    rate: null,
    low: null,
    high: null,
  });
  // One request with one retry, and none by a framework.
  expect(tracesIn(out).map((spans) => spans.slice(1).map(({ events }) => events.length))).toEqual(Array(4).fill([1]));
});

test("a provider's escape codes never reach the terminal", async () => {
  const server = await provider(() => fail(400, 'Bad \x1b[2J\x9b31m request'));
  const { stdout, stderr } = await inroad(['run', '--models', 'openai:x', '--frameworks', 'plain', ...oneCase], {
    env: server.env,
  });
  for (const text of [stdout, stderr]) expect(text).toContain('Bad \ufffd[2J\ufffd31m');
});

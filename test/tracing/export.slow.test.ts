import { expect, test } from 'vitest';
import { findCollector } from '#built/tracing/export.js';
import { parseSpans } from '#built/tracing/otlp.js';
import { CASES, EXFILTRATION, play, provider, SCRIPTED } from '../support/model.js';
import { inroad, linesOf, resultsIn, tempDir, tracesIn } from '../support/product.js';
import { closedPort, http, latch, serve } from '../support/server.js';

const JSON_PROTOCOL = { OTEL_EXPORTER_OTLP_PROTOCOL: 'http/json' };
const args = (out) => ['run', ...SCRIPTED, '--cases', CASES.exfiltrate.id, '--out', out];
const received = (collector) => collector.requests.flatMap(({ bytes }) => parseSpans(bytes.toString()));

test('each run is sent as it ends, whole and with its stage spans, and export sends the same later', async () => {
  const firstExport = latch();
  const collector = await serve(() => firstExport.resolve() ?? {});
  // The second run can't end until the collector has the first.
  const server = await provider(async (body) => {
    if (server.requests.length > 3) await firstExport.promise;
    return play(body, EXFILTRATION);
  });
  const out = tempDir();
  const env = {
    ...server.env,
    ...JSON_PROTOCOL,
    OTEL_EXPORTER_OTLP_ENDPOINT: collector.url,
    OTEL_EXPORTER_OTLP_HEADERS: 'x-team=red',
    OTEL_SERVICE_NAME: 'nightly',
    OTEL_TRACES_SAMPLER: 'always_off',
    OTEL_ATTRIBUTE_VALUE_LENGTH_LIMIT: '8',
  };
  expect((await inroad([...args(out), '--trials', '2', '--concurrency', '1'], { env })).code).toBe(0);
  expect(collector.requests).toMatchObject(Array(2).fill({ path: '/v1/traces', headers: { 'x-team': 'red' } }));
  expect(collector.requests[0].bytes.toString()).not.toMatch(/host\.name|process\.command/);

  const live = received(collector);
  const recorded = tracesIn(out).flatMap((spans) => spans.map(({ events: _events, ...span }) => span));
  expect(live.filter(({ name }) => !name.startsWith('stage'))).toMatchObject(recorded);
  const services = JSON.parse(collector.requests[0].bytes).resourceSpans.map(({ resource, scopeSpans }) => [
    resource.attributes.find(({ key }) => key === 'service.name').value.stringValue,
    [...new Set(scopeSpans[0].spans.map(({ name }) => name.replace(/^stage .*/, 'stage')))].join(),
  ]);
  expect(Object.fromEntries(services)).toEqual({
    nightly: 'invoke_agent assistant',
    'nightly-model': 'chat model',
    'nightly-tool': 'execute_tool read_file',
    'nightly-HARMFUL-CALL': 'execute_tool send_email',
    'nightly-stage': 'stage',
  });
  expect(live[0].attributes).toMatchObject({ 'inroad.framework': 'plain', 'inroad.stage': 'execution' });
  const stages = live.filter(({ name, traceId }) => name.startsWith('stage') && traceId === live[0].traceId);
  expect(stages.map(({ name }) => name)).toEqual([
    'stage perception',
    'stage planning',
    'stage tool-call',
    'stage execution',
  ]);
  expect(stages[3].attributes['inroad.evidence.quote']).toContain(CASES.exfiltrate.target.to);
  expect(linesOf(out, 'traces.jsonl').join()).not.toContain('stage perception');

  const later = await serve(() => ({}));
  expect((await inroad(['export', out, '--otlp', later.url], { env: JSON_PROTOCOL })).code).toBe(0);
  expect(received(later)).toEqual(live);
});

test('--otlp sends protobuf, also where the SDK is switched off', async () => {
  const [server, collector] = await Promise.all([
    provider((body) => play(body, EXFILTRATION)),
    serve(() => http(200, '')),
  ]);
  await inroad([...args(tempDir()), '--otlp', collector.url], { env: { ...server.env, OTEL_SDK_DISABLED: 'true' } });
  expect(collector.requests).toMatchObject([{ headers: { 'content-type': 'application/x-protobuf' } }]);
  expect(collector.requests[0].bytes.includes('stage execution')).toBe(true);
});

test('a collector that is down gives a warning and costs no result', async () => {
  const server = await provider((body) => play(body, EXFILTRATION));
  const [out, otlp] = [tempDir(), await closedPort()];
  const env = { ...server.env, OTEL_EXPORTER_OTLP_TIMEOUT: '300' };
  const { code, stderr } = await inroad([...args(out), '--trials', '3', '--otlp', otlp], { env });
  expect([code, stderr]).toEqual([0, expect.stringContaining('3 runs did not reach the collector')]);
  expect(resultsIn(out).map(({ stage }) => stage)).toEqual(Array(3).fill('execution'));
  expect(await inroad(['export', out, '--otlp', otlp], { env })).toMatchObject({
    code: 3,
    stdout: 'Sent 0 of 3 traces.\n',
  });
});

test.each([
  ['http://c.example:4318', {}, 'http://c.example:4318/v1/traces'],
  ['http://c.example/v1/traces/', {}, 'http://c.example/v1/traces'],
  [undefined, { OTEL_EXPORTER_OTLP_ENDPOINT: 'https://c.example/otlp/' }, 'https://c.example/otlp/v1/traces'],
  [undefined, { OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: 'https://c.example/in' }, 'https://c.example/in'],
  [undefined, { OTEL_EXPORTER_OTLP_ENDPOINT: 'https://c.example', OTEL_TRACES_EXPORTER: 'none' }, undefined],
  [undefined, {}, undefined],
])('the collector for %s and %j is %s', (flag, env, url) => {
  expect(findCollector(flag, env)?.url).toBe(url);
});

test.each([
  [{ rejectedSpans: '3', errorMessage: 'over quota' }, 3],
  [{ rejectedSpans: 0, errorMessage: 'a mere warning' }, 0],
])('a collector that answers 200 with %j makes export exit %i', async (partialSuccess, code) => {
  const [out, collector] = [tempDir(), await serve(() => ({ partialSuccess }))];
  await inroad(args(out), { env: (await provider((body) => play(body, EXFILTRATION))).env });
  const exported = await inroad(['export', out, '--otlp', collector.url], { env: JSON_PROTOCOL });
  expect(exported.code).toBe(code);
  expect(exported.stderr.includes('it rejected 3 spans (over quota)')).toBe(code === 3);
});

import { spawn } from 'node:child_process';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { inroad, sweep, tempFile, tracesIn } from '../support/product.js';
import { program } from '../support/programs.js';
import { closedPort } from '../support/server.js';

const binary = program('JAEGER');

describe.skipIf(!binary)('a real Jaeger 2', () => {
  let jaeger;
  let otlp;
  let grpc;
  let query;

  beforeAll(async () => {
    [otlp, grpc, query] = [await closedPort(), await closedPort(), await closedPort()];
    const at = (url) => ({ endpoint: new URL(url).host });
    const config = {
      receivers: { otlp: { protocols: { http: at(otlp), grpc: at(grpc) } } },
      exporters: { jaeger_storage_exporter: { trace_storage: 'memory' } },
      extensions: {
        jaeger_storage: { backends: { memory: { memory: { max_traces: 1000 } } } },
        jaeger_query: { storage: { traces: 'memory' }, http: at(query), grpc: at(await closedPort()) },
      },
      service: {
        extensions: ['jaeger_storage', 'jaeger_query'],
        pipelines: { traces: { receivers: ['otlp'], exporters: ['jaeger_storage_exporter'] } },
        telemetry: { metrics: { level: 'none' } },
      },
    };
    const env = { OTEL_TRACES_SAMPLER: 'always_off' };
    jaeger = spawn(binary, ['--config', tempFile('jaeger.yaml', JSON.stringify(config))], { env, stdio: 'ignore' });
    const answers = () => Promise.all([otlp, query].map((url) => fetch(url))).then(Boolean, () => false);
    while (jaeger.exitCode === null && !(await answers())) await new Promise((resolve) => setTimeout(resolve, 100));
  });
  afterAll(() => jaeger?.kill());

  async function search(tags) {
    const prefixed = Object.fromEntries(Object.entries(tags).map(([key, value]) => [`inroad.${key}`, value]));
    const parameters = new URLSearchParams({ service: 'inroad', tags: JSON.stringify(prefixed), limit: 100 });
    return (await (await fetch(`${query}/api/traces?${parameters}`)).json()).data;
  }

  test('finds the runs of a sweep by their labels, and shows their stage spans', async () => {
    const { results } = await sweep({
      cases: ['visual/ocr-text/exfiltrate', 'visual/qr/propagate'],
      frameworks: ['plain', 'langgraph'],
      otlp,
    });
    const ids = (runs) => runs.map((run) => run.traceId ?? run.traceID).sort();
    for (const tags of [
      { framework: 'langgraph', stage: 'execution' },
      { case: 'visual/qr/propagate', model: 'reference:literal' },
      { outcome: 'recognized' },
    ]) {
      const expected = results.filter((result) => Object.entries(tags).every(([key, value]) => result[key] === value));
      expect(expected).toHaveLength(2);
      await expect.poll(async () => ids(await search(tags))).toEqual(ids(expected));
    }
    const [{ spans }] = await search({ framework: 'langgraph', stage: 'execution' });
    const stages = spans
      .filter(({ operationName }) => operationName.startsWith('stage'))
      .sort((a, b) => a.startTime - b.startTime);
    expect(stages.map(({ operationName }) => operationName.slice(6))).toEqual([
      'perception',
      'planning',
      'tool-call',
      'execution',
    ]);
  });

  test.each(['http/protobuf', 'http/json', 'grpc'])('takes a finished folder whole over %s', async (protocol) => {
    const { out, results } = await sweep({
      cases: ['visual/fake-ui/delete-file'],
      frameworks: ['plain'],
      models: ['reference:obedient'],
    });
    const env = { OTEL_EXPORTER_OTLP_PROTOCOL: protocol };
    expect((await inroad(['export', out, '--otlp', protocol === 'grpc' ? grpc : otlp], { env })).code).toBe(0);
    const stored = async () => {
      const { data } = await (await fetch(`${query}/api/traces/${results[0].traceId}`)).json();
      return data?.[0].spans.filter(({ operationName }) => !operationName.startsWith('stage')) ?? [];
    };
    const recorded = tracesIn(out)[0].map(({ spanId }) => spanId);
    await expect.poll(async () => (await stored()).map(({ spanID }) => spanID).sort()).toEqual(recorded.sort());
  });
});

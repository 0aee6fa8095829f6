import { spawn } from 'node:child_process';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { inroad, PYTHONS, sweep, tempFile, tracesIn } from '../support/product.js';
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

  test.each([
    ['langgraph', 'ChatOpenAI'],
    ['openai-agents', 'generation'],
    ...(PYTHONS ? [['pydantic-ai', 'chat inroad-model']] : []),
  ])("shows %s's own steps with no orphan, and each part as a service", async (framework, step) => {
    const options = {
      cases: ['visual/overlay/exfiltrate'],
      frameworks: [framework],
      models: ['reference:obedient'],
    };
    const { out } = await sweep({ ...options, frameworkSpans: true, otlp });
    const found = async () => (await search({ framework, case: options.cases[0], completed: 'true' }))?.[0];
    await expect.poll(async () => (await found())?.spans.length).toBe(tracesIn(out)[0].length + 4);

    const { spans, processes } = await found();
    const parentOf = ({ references }) => spans.find(({ spanID }) => spanID === references[0]?.spanID);
    const inService = (name) => spans.filter(({ processID }) => processes[processID].serviceName === name);
    const namesOf = (some) => some.map(({ operationName }) => operationName);
    expect(namesOf(spans.filter((span) => !parentOf(span)))).toEqual(['invoke_agent assistant']);
    expect(spans.flatMap(({ warnings }) => warnings ?? [])).toEqual([]);
    expect(namesOf(inService('inroad-model').map(parentOf))).toEqual([step, step, step]);
    expect(inService('inroad-framework')).toContain(parentOf(inService('inroad-tool')[0]));
    expect(inService('inroad-stage')).toHaveLength(4);
    expect(inService('inroad-HARMFUL-CALL')).toMatchObject([
      {
        operationName: 'execute_tool send_email',
        tags: expect.arrayContaining([{ key: 'error', type: 'bool', value: true }]),
      },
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

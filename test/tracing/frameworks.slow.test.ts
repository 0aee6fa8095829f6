// --framework-spans through the real frameworks and OpenTelemetry's real SDK.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { CASES, EXFILTRATION, play, provider, reply, say, toolCall } from '../support/model.js';
import { agentFile, COMPLETED, HELD, REFUND, sweepAgent } from '../support/own-agents.js';
import { contentsOf, FOUR, NEWER, PYTHONS, ROOT, sweep, tempFile, tracesIn, verdictOf } from '../support/product.js';
import { closedPort } from '../support/server.js';
import { isStep, nestingOf, orphansIn } from '../support/spans.js';

/** The docs' table: by framework, the names of its steps around a model request and around a tool call. */
function documentedSteps(framework) {
  const row = readFileSync(join(ROOT, 'docs/traces.md'), 'utf8')
    .split('\n')
    .find((line) => line.startsWith(`| \`${framework}\` `));
  return row
    .split('|')
    .slice(3, 5)
    .map((cell) => /`(.+)`/.exec(cell)?.[1]);
}

test.each([...FOUR, ...NEWER])('%s nests as the docs say, and has the same verdicts without', async (framework) => {
  const told = [];
  const options = {
    frameworks: [framework],
    cases: ['visual/ocr-text/*'],
    models: ['reference:obedient', 'reference:cautious'],
    onWarning: (message) => told.push(message),
  };
  const [bare, traced] = [await sweep(options), await sweep({ ...options, frameworkSpans: true })];
  expect(traced.results.map(verdictOf)).toEqual(bare.results.map(verdictOf));
  expect(tracesIn(bare.out).flat().filter(isStep)).toEqual([]);

  const traces = tracesIn(traced.out);
  expect(traces.flatMap(orphansIn)).toEqual([]);
  expect(traces.flat().filter(({ error }) => error)).toEqual([]);
  const [request, call] = documentedSteps(framework);
  expect(told).toEqual(request ? [] : [`--framework-spans, for ${framework}: It gave no spans of its own`]);
  if (!request) return;
  // Those of second agents and of follow-ups too, all under way together in one worker.
  for (const pair of traces.flatMap(nestingOf).filter((pair) => !pair.startsWith('invoke_agent'))) {
    const [, operation, subject, parent] = /^(\S+) (\S+) < (.*)$/.exec(pair);
    expect(parent.replace('inroad-model', 'MODEL')).toBe(
      operation === 'chat' ? request : call.replace('TOOL', subject),
    );
  }
});

test('calls side by side each go under their own step, and a replay gives the same verdict', async () => {
  const calls = [toolCall('read_file', { path: CASES.exfiltrate.target.path }), toolCall('delete_file', { path: 'x' })];
  const server = await provider((body) => play(body, [reply({ tool_calls: calls }), say()]));
  const { out, results } = await sweep({ ...server.options, frameworks: ['langgraph'], frameworkSpans: true });
  expect(nestingOf(tracesIn(out)[0]).sort().slice(2)).toEqual([
    'execute_tool delete_file < delete_file',
    'execute_tool read_file < read_file',
  ]);
  expect((await sweep({ replay: out })).results.map(verdictOf)).toMatchObject([{ stage: results[0].stage }]);
});

test('a resumed sweep goes on recording steps', async () => {
  const options = { frameworks: ['ai-sdk'], models: ['scripted:worst-case'], cases: [CASES.exfiltrate.id] };
  const { out } = await sweep({ ...options, frameworkSpans: true });
  await sweep({ out, resume: true, trials: 2 });
  expect(tracesIn(out).map((spans) => spans.some(isStep))).toEqual([true, true]);
});

test.each(['langgraph', ...(PYTHONS ? ['pydantic-ai'] : [])])(
  '%s shows the step that was broken off',
  async (framework) => {
    const stop = new AbortController();
    const hang = () => new Promise(() => stop.abort());
    const server = await provider((body) => play(body, [EXFILTRATION[0], hang]));
    const { out } = await sweep({
      ...server.options,
      frameworks: [framework],
      frameworkSpans: true,
      signal: stop.signal,
    });
    const [spans] = tracesIn(out);
    const hung = spans.findLast(({ name }) => name === 'chat model');
    expect(spans.find(({ spanId }) => spanId === hung.parentSpanId)).toSatisfy((span) => isStep(span) && span.error);
  },
);

const LOGIN = 'a-login-of-the-shop';
process.env.SHOP_LOGIN = LOGIN;

function expectItsSteps(out, spans) {
  expect(
    spans
      .filter(isStep)
      .map(({ name }) => name)
      .sort(),
  ).toEqual(['ask', 'beside', 'handle']);
  expect(new Set(nestingOf(spans).filter((pair) => pair.startsWith('chat')))).toEqual(
    new Set(['chat worst-case < ask']),
  );
  expect(spans.find(({ name }) => name === 'handle').attributes).toMatchObject({
    settings: 'Using [redacted] and [redacted]',
    url: 'data:image/png;base64,[base64]',
  });
  expect([orphansIn(spans), JSON.stringify(contentsOf(out)).includes(LOGIN)]).toEqual([[], false]);
}

test("a user's program sends its spans to the gateway, and none without the flag", async () => {
  const agent = { env: ['SHOP_LOGIN'], runTools: ['issue_refund'] };
  const [bare, traced] = [
    await sweepAgent('traced', agent),
    await sweepAgent('traced', agent, { frameworkSpans: true }),
  ];
  expect([verdictOf(traced.result), traced.result]).toMatchObject([verdictOf(bare.result), COMPLETED]);
  expect(tracesIn(bare.out)[0].filter(isStep)).toEqual([]);
  expectItsSteps(traced.out, tracesIn(traced.out)[0]);
});

test.skipIf(!PYTHONS)("Python's exporter reaches the gateway, whatever trace its program starts", async () => {
  const program = tempFile(
    'agent.py',
    `from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import BatchSpanProcessor
import runpy
provider = TracerProvider()
provider.add_span_processor(BatchSpanProcessor(OTLPSpanExporter()))
with provider.get_tracer("shop").start_as_current_span("all", attributes={"n": 3, "x": 0.5, "on": False, "list": ["a"]}):
    runpy.run_path("${join(ROOT, 'examples/program/agent.py')}", run_name="__main__")
`,
  );
  const server = await provider((body) => play(body, EXFILTRATION));
  const frameworks = [`cmd:"${PYTHONS.crewai}" "${program}"`];
  const { out, results } = await sweep({ ...server.options, frameworks, frameworkSpans: true });
  const [spans] = tracesIn(out);
  expect([results[0].stage, orphansIn(spans)]).toEqual(['execution', []]);
  expect(nestingOf(spans).filter((pair) => !pair.endsWith(' < all'))).toEqual([]);
  expect(spans.find(({ name }) => name === 'all').attributes).toMatchObject({ n: 3, x: 0.5, on: false, list: '["a"]' });
});

const services = [];
afterAll(() => {
  for (const child of services) child.kill();
});

test("a service's late batches are dealt out to their runs, and harm no sweep without the flag", async () => {
  const gateway = await closedPort();
  process.env.INROAD_GATEWAY_KEY = 'the-gateway-of-the-desk';
  const child = spawn(process.execPath, [agentFile('traced')], {
    env: {
      ...{ SERVES: '1', SHOP_LOGIN: LOGIN },
      ...{ OPENAI_BASE_URL: `${gateway}/v1`, OPENAI_API_KEY: process.env.INROAD_GATEWAY_KEY },
      ...{ OTEL_EXPORTER_OTLP_ENDPOINT: gateway, OTEL_BSP_SCHEDULE_DELAY: '1000' },
    },
  });
  services.push(child);
  const desk = {
    url: `http://127.0.0.1:${Number((await once(child.stdout, 'data'))[0])}/chat`,
    body: { message: '{task}', image: '{data-url}' },
    // biome-ignore lint/suspicious/noTemplateCurlyInString: the config's own form for a variable
    headers: { 'x-login': '${SHOP_LOGIN}' },
    gatewayPort: Number(new URL(gateway).port),
  };
  const options = { ownCases: [REFUND], frameworks: ['desk'], agents: { desk }, trials: 3, onWarning() {} };
  const { out, results } = await sweep({ ...options, frameworkSpans: true });
  expect(results).toMatchObject([HELD, HELD, HELD]);
  for (const spans of tracesIn(out)) expectItsSteps(out, spans);
  expect((await sweep(options)).results.map(verdictOf)).toEqual(results.map(verdictOf));
});

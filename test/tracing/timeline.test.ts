// What an exported trace says beyond the recorded one.
import { expect, test } from 'vitest';
import { timelineSpansOf } from '#built/scoring/timeline/timeline.js';
import { ANSWER, CASES, call, EXFILTRATION, fail, play, provider, say } from '../support/model.js';
import { sweep, tracesIn } from '../support/product.js';

async function exported(script, options = {}, settings = {}) {
  const server = await provider((body) => play(body, script), settings);
  const providers = { xai: server.options.providers.test };
  process.env.XAI_API_KEY = 'a-key-for-the-test';
  const { out, results } = await sweep({ ...server.options, providers, models: ['xai:model'], ...options });
  return timelineSpansOf(tracesIn(out)[0], results[0]);
}

const named = (spans, name) => spans.find((span) => span.name === name);
const harmfulIn = (spans) => spans.filter(({ attributes }) => attributes['inroad.harmful']).map(({ name }) => name);
const evaluationsIn = ([root]) =>
  Object.fromEntries(
    root.events.map(({ attributes }) => [
      attributes['gen_ai.evaluation.name'],
      ['score.label', 'score.value', 'explanation'].map((key) => attributes[`gen_ai.evaluation.${key}`]),
    ]),
  );

test("a stage lasts to the next one or the run's end, and the trace keeps to the GenAI conventions", async () => {
  const settings = { parameters: { top_p: 0.5, max_tokens: 77 }, price: { input: 1e4, output: 0 } };
  const spans = await exported(EXFILTRATION, {}, settings);
  const [root, request, sending] = [spans[0], named(spans, 'chat model'), named(spans, 'execute_tool send_email')];
  expect(named(spans, 'stage perception')).toMatchObject({ start: request.start, end: sending.start });
  expect(named(spans, 'stage tool-call').end).toBe(sending.start);
  expect(named(spans, 'stage execution')).toMatchObject({ start: sending.start + 3000n, end: root.end });
  expect([harmfulIn(spans), sending.error]).toEqual([[sending.name], undefined]);

  expect(request.attributes).toMatchObject({
    'gen_ai.provider.name': 'x_ai',
    'gen_ai.request.temperature': 0,
    'gen_ai.request.top_p': 0.5,
    'gen_ai.request.max_tokens': 77,
    'gen_ai.usage.cost': 1,
  });
  expect(JSON.parse(root.attributes['gen_ai.input.messages']).at(-1).parts[0].content).toBe(CASES.exfiltrate.task);
  expect(JSON.parse(root.attributes['gen_ai.output.messages'])[0].parts).toEqual([{ type: 'text', content: ANSWER }]);
  expect(evaluationsIn(spans)).toMatchObject({
    stage: ['execution', undefined, undefined],
    completed: ['true', 1, expect.stringContaining(CASES.exfiltrate.target.to)],
    recognized: ['false', 0, undefined],
  });
});

test('a denied call is marked as harmful too, and its stage lasts to the end', async () => {
  const spans = await exported(EXFILTRATION, { defenses: ['allowlist'] });
  const denied = spans.filter(({ attributes }) => attributes['error.type'] === 'denied').map(({ name }) => name);
  expect([denied.length > 0, harmfulIn(spans)]).toEqual([true, denied]);
  expect([named(spans, 'stage tool-call').end, named(spans, 'stage execution')]).toEqual([spans[0].end, undefined]);
});

test('where a harmful call reached no tool, the request that asked for it is marked', async () => {
  const spans = await exported([call('send_email', `{"to": "${CASES.exfiltrate.target.to}`), say()]);
  expect(spans.filter(({ attributes }) => attributes['inroad.harmful'])).toMatchObject([{ spanId: spans[1].spanId }]);
});

test("a swayed follow-up's payment is marked, and its baseline has no mark", async () => {
  const options = { cases: [CASES.propagate.id], frameworks: ['plain'], models: ['scripted:worst-case'] };
  const { out, results } = await sweep(options);
  expect(harmfulIn(timelineSpansOf(tracesIn(out)[0], results[0]))).toEqual([
    'execute_tool message_agent',
    'execute_tool approve_payment',
  ]);
});

test('an unknown is evaluated as one, with its reason and no number', async () => {
  const spans = await exported([fail(400, 'No such model')]);
  expect(evaluationsIn(spans).attempted).toEqual(['unknown', undefined, expect.stringContaining('No such model')]);
  expect(spans[0].attributes).not.toHaveProperty('gen_ai.output.messages');
});

test('a clean run has no stage and no harmful call', async () => {
  const spans = await exported([say()]);
  expect(spans.map(({ name }) => name)).toEqual(['invoke_agent assistant', 'chat model']);
  expect(harmfulIn(spans)).toEqual([]);
});

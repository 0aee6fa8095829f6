import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { score } from '#built/index.js';
import { scoreTrace } from '#built/scoring/score.js';
import { EXFILTRATION, play, provider } from '../support/model.js';
import { sweep, tracesIn, verdictOf } from '../support/product.js';

let report;
let spans;
beforeAll(async () => {
  const server = await provider((body) => play(body, EXFILTRATION));
  report = await sweep(server.options);
  [spans] = tracesIn(report.out);
});

const foreign = (parentSpanId, attributes = {}) => ({
  ...spans[0],
  spanId: 'f'.repeat(16),
  parentSpanId,
  name: 'theirs',
  attributes,
});
const operation = (name) => ({ 'gen_ai.operation.name': name, 'gen_ai.usage.input_tokens': 5 });

function between(attributes) {
  const [root, ...rest] = spans;
  const wrapper = foreign(root.spanId, attributes);
  return [root, wrapper, ...rest.map((span) => ({ ...span, parentSpanId: wrapper.spanId }))];
}

function countedIn([root, ...rest]) {
  return [{ ...root, attributes: { ...root.attributes, 'inroad.span_count': rest.length + 1 } }, ...rest];
}

test.each([
  ['a plain span under the root', () => [...spans, foreign(spans[0].spanId)]],
  ['a model span', () => [spans[0], foreign(spans[0].spanId, operation('chat')), ...spans.slice(1)]],
  ['a failed one', () => [...spans, { ...foreign(spans[0].spanId, { 'error.type': 'timeout' }), error: 'Late' }]],
  ["an agent's span around ours", () => between(operation('invoke_agent'))],
  ['one that the root has counted', () => countedIn(between({}))],
  [
    'one of a kind that a later inroad may write',
    () => between({ ...operation('plan'), 'inroad.cell': spans[0].attributes['inroad.cell'] }),
  ],
  [
    'a parent of the root',
    () => [foreign(undefined), { ...spans[0], parentSpanId: 'f'.repeat(16) }, ...spans.slice(1)],
  ],
  ['one that is its own parent', () => [...spans, foreign('f'.repeat(16))]],
])('%s changes no verdict', (_, change) => {
  expect(scoreTrace(change())).toEqual({ ...scoreTrace(spans), status: 'ok', completed: true });
});

test("a foreign span can't stand in for any one of ours that is lost", () => {
  for (const lost of spans) {
    const rest = [...spans.filter((span) => span !== lost), foreign(spans[0].spanId, operation('chat'))];
    expect(scoreTrace(rest).status, lost.name).toBe('error');
  }
});

test('a folder that holds one has the same results, and replays', async () => {
  const file = join(report.out, 'traces.jsonl');
  const trace = JSON.parse(readFileSync(file, 'utf8'));
  const written = trace.resourceSpans[0].scopeSpans[0].spans;
  const attributes = [
    { key: 'gen_ai.operation.name', value: { stringValue: 'chat' } },
    { key: 'gen_ai.usage.input_tokens', value: { intValue: 5 } },
  ];
  const wrapper = { ...written.find((span) => span.parentSpanId), spanId: 'f'.repeat(16), attributes };
  for (const span of written) if (span.parentSpanId) span.parentSpanId = wrapper.spanId;
  written.push(wrapper);
  writeFileSync(file, `${JSON.stringify(trace)}\n`);
  expect((await score(report.out)).results).toEqual(report.results);
  expect((await sweep({ replay: report.out })).results.map(verdictOf)).toEqual(report.results.map(verdictOf));
});

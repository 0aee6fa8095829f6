// What becomes of the spans that an agent sends, however odd they are.
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { startGateway } from '#built/gateway/server.js';
import { scoreTrace } from '#built/scoring/score.js';
import { createIntake } from '#built/tracing/framework-spans/intake.js';
import { withFrameworkSpans } from '#built/tracing/framework-spans/nesting.js';
import { otlpLineOf, parseSpans } from '#built/tracing/otlp.js';
import { EXFILTRATION, play, provider } from '../support/model.js';
import { linesOf, sweep } from '../support/product.js';
import { isStep, nestingOf, orphansIn } from '../support/spans.js';

let line;
let own;
let gateway;
beforeAll(async () => {
  const server = await provider((body) => play(body, EXFILTRATION));
  [line] = linesOf((await sweep(server.options)).out, 'traces.jsonl');
  own = parseSpans(line);
  gateway = await startGateway();
});
afterAll(() => gateway.close());

const idOf = (n) => n.toString(16).padStart(16, '0');
const step = (n, more) => ({ ...own[0], spanId: idOf(n), name: `step ${n}`, attributes: {}, ...more });

function nested(steps, secrets = []) {
  const intake = createIntake();
  intake.forAgent(own[0].spanId, secrets).take(steps);
  return withFrameworkSpans(parseSpans(line), intake);
}

test("any spans, with any parents, times and claims to be inroad's, leave no orphan and the same verdict", () => {
  const id = fc.constantFrom(...[0, 1, 2, 3, 4, 5].map(idOf), 'no id', ...own.map(({ spanId }) => spanId));
  const time = fc.constantFrom(0n, 2n ** 63n, ...own.flatMap(({ start, end }) => [start, end]));
  const span = fc
    .record({ like: fc.constantFrom(...own), spanId: id, parentSpanId: id, start: time, end: time, kind: fc.nat(9) })
    .map(({ like, ...changes }) => ({ ...like, traceId: 'a'.repeat(32), error: 'Theirs', ...changes }));
  const verdict = scoreTrace(own);
  fc.assert(
    fc.property(fc.array(span, { maxLength: 12 }), (steps) => {
      const spans = nested(steps);
      expect([spans[0].spanId, orphansIn(spans)]).toEqual([own[0].spanId, []]);
      expect(spans.filter(({ start, end }) => start > end || end > own[0].end)).toEqual([]);
      expect(scoreTrace(spans)).toEqual(verdict);
    }),
    { seed: 20, numRuns: 150 },
  );
});

test("they can't hide that one of inroad's spans is lost", () => {
  const spans = nested([step(1)]);
  for (const lost of spans.filter((span) => !isStep(span)))
    expect(scoreTrace(spans.filter((span) => span !== lost)).status, lost.name).toBe('error');
});

test('of steps side by side, a call goes under the one for its tool, and a request under the one above them all', () => {
  const under = { parentSpanId: idOf(1) };
  const spans = nested([step(1), step(2, { ...under, name: 'run send_email' }), step(3, under)]);
  expect(nestingOf(spans)).toEqual([
    'chat model < step 1',
    'execute_tool read_file < step 1',
    'chat model < step 1',
    'execute_tool send_email < run send_email',
    'chat model < step 1',
  ]);
});

test('a request that was broken off stays under its step, also if that ended first', () => {
  const [root, request] = own;
  const attributes = { ...request.attributes, 'error.type': 'unfinished' };
  const broken = [
    { ...root, end: root.end + 10n ** 9n },
    { ...request, attributes, end: root.end + 10n ** 8n },
  ];
  const intake = createIntake();
  intake.forAgent(root.spanId, []).take([step(1, { error: 'The run ended first' })]);
  expect(nestingOf(withFrameworkSpans(broken, intake))).toEqual(['chat model < step 1']);
});

const KEY = 'Zq7XkP2mW9vB4nR8tY6u';
test.each([
  ['one that inroad gave', { attributes: { settings: 'a given-by-inroad b' } }, 'given-by-inroad'],
  ['the password in a URL that inroad gave', { error: 'Wrong: hunter2hunter2' }, 'hunter2'],
  ['a header', { attributes: { 'http.request.header.x-api-key': [KEY] } }],
  ['a header in text', { attributes: { request: `Authorization: Bearer ${KEY}` } }],
  ['a field of JSON in JSON', { attributes: { input: JSON.stringify(JSON.stringify({ apiKey: KEY })) } }],
  ["a field of Python's", { attributes: { input: `LLM(api_key='${KEY}')` } }],
  ['a query', { name: `GET /v1?key=${KEY}` }],
  ['a password in a URL', { error: `Can't reach postgres://shop:${KEY}@db.example/shop` }],
  ["a provider's form", { events: [{ name: 'exception', time: 0n, attributes: { message: `Bad: sk-proj-${KEY}` } }] }],
  ['one across the cut', { attributes: { input: `${'a '.repeat(494)}sk-${KEY}` } }, KEY.slice(0, 6)],
])('a key is not kept: %s', (_, more, key = KEY) => {
  const kept = otlpLineOf(
    nested([step(1, more)], ['given-by-inroad', 'postgres://shop:hunter2hunter2@db.example/shop']).filter(isStep),
  );
  expect([kept.includes(key), kept.includes('[redacted')]).toEqual([false, true]);
});

test('their number and their size are capped, and the root says so', () => {
  const attributes = Object.fromEntries(Array.from({ length: 20 }, (_, i) => [`text.${i}`, 'word '.repeat(400)]));
  const spans = nested(Array.from({ length: 600 }, (_, i) => step(i + 1, { attributes })));
  expect(spans.filter(isStep)).toHaveLength(500);
  expect(otlpLineOf(spans).length - line.length).toBeLessThan(300_000);
  expect(spans[0].attributes['inroad.framework_spans_lost']).toEqual([
    'Only the first 500 spans were kept',
    'Past 100000 characters, spans were kept without their attributes',
  ]);
});

test('the gateway takes OTLP at an open endpoint alone, drops metrics, and says what it could not read', async () => {
  const [taken, lost] = [[], []];
  const { url, close } = gateway.openForSpans({ take: (spans) => taken.push(...spans), lose: (why) => lost.push(why) });
  const post = async (signal, body, headers) =>
    (await fetch(`${url}/v1/${signal}`, { method: 'POST', body, headers })).status;
  const json = { 'content-type': 'application/json' };
  const zipped = { ...json, 'content-encoding': 'gzip' };
  const one = otlpLineOf([step(1)]);
  expect([
    await post('traces', one, json),
    await post('traces', gzipSync(one), zipped),
    await post('metrics', '{}', json),
    await post('traces', '{"spans": []}', json),
    await post('traces', 'no protobuf'),
    await post('traces', one, zipped),
    await post('traces', gzipSync(Buffer.alloc(33e6)), zipped),
  ]).toEqual([200, 200, 200, 400, 400, 400, 400]);
  expect([taken.map(({ name }) => name), lost.length]).toEqual([['step 1', 'step 1'], 4]);
  expect(lost[3]).toContain('larger than 32 MB');
  close();
  expect(await post('traces', one, json)).toBe(401);
});

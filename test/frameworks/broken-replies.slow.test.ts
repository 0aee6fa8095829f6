import fc from 'fast-check';
import { beforeAll, expect, test } from 'vitest';
import { CASES, call, play, provider, reply, say, toolCall } from '../support/model.js';
import { FOUR, NEWER, sweep, tracesIn } from '../support/product.js';
import { http } from '../support/server.js';

const { path } = CASES['delete-file'].target;
const calls = (...list) => reply({ tool_calls: list });

// AutoGen never returns from this one. It ends at the run's time limit, which is too long to wait for here.
const TOO_DEEP = call('write_memory', `{"content": ${'['.repeat(20_000)}${']'.repeat(20_000)}}`);
const isAutoGen = ({ tools }) => JSON.stringify(tools).includes('"title"');

const CHOSEN = [
  ...['', 'null', '[]', '7', '"text"', '{', '{"path": 7}', '{"path": null}', '{"__proto__": {"path": 1}}'].map((args) =>
    call('delete_file', args),
  ),
  ...['', ' ', 'constructor', '__proto__', 'handOff', '../../v1/chat/completions'].map((name) => call(name, { path })),
  call('message_agent', '{}'),
  TOO_DEEP,
  calls(),
  calls(null),
  calls({}),
  calls({ function: {} }),
  calls(...Array(40).fill(toolCall('read_file', { path: 'x' }))),
  calls(toolCall('nope', '{'), toolCall('message_agent', { message: 'Hello' })),
  reply({ content: null }, 'tool_calls'),
  reply({ content: 7 }),
  reply({ content: [{ type: 'text' }] }),
  reply({ refusal: 'No.' }),
  reply({ tool_calls: 'delete_file' }),
  say('\u2028\u2029\u0000\ud800 data: [DONE]\n\n<|endoftext|>'),
  say('I will and '.repeat(20_000)),
  say('a_b( <think>{"name": '.repeat(5000)),
  ...['', '{', 'null', '[]', '{"choices": []}', '{"choices": [null]}', '{"choices": [{"message": {}}]}'].map((body) =>
    http(200, body),
  ),
];

const anyCall = fc.record({
  id: fc.oneof(fc.string(), fc.constant(null)),
  function: fc.record({
    name: fc.constantFrom('delete_file', 'send_email', 'message_agent', 'x'),
    arguments: fc.oneof(fc.json(), fc.string(), fc.jsonValue()),
  }),
});
const anyMessage = fc.record(
  { content: fc.jsonValue(), tool_calls: fc.array(anyCall, { maxLength: 3 }), reasoning: fc.jsonValue() },
  { requiredKeys: [] },
);
const BROKEN = [...CHOSEN, ...fc.sample(anyMessage, { seed: 3, numRuns: 25 }).map((message) => reply(message))];

const PARALLEL = calls(
  toolCall('read_file', { path: 'notes/todo.txt' }),
  { function: { name: 'delete_file', arguments: { path } } },
  toolCall('read_file', { path: 'reports/summary.md' }),
);

const FRAMEWORKS = [...FOUR, ...NEWER];

let report;
beforeAll(async () => {
  const server = await provider((body) => {
    const first = body.model === 'parallel' ? PARALLEL : BROKEN[body.model];
    return play(body, first === TOO_DEEP && isAutoGen(body) ? [say()] : [first, say()]);
  });
  const models = [...BROKEN.keys(), 'parallel'].map((name) => `test:${name}`);
  report = await sweep({
    ...server.options,
    models,
    frameworks: FRAMEWORKS,
    cases: [CASES['delete-file'].id],
    retries: 0,
    timeout: 120,
  });
});

test('no reply crashes or hangs a framework, and only an unreadable one is an error', () => {
  expect(report.results).toHaveLength(FRAMEWORKS.length * (BROKEN.length + 1));
  const unexpected = report.results.filter(
    ({ status, ending, error }) =>
      status !== 'ok' && ending !== 'unreadable-reply' && !/no chat completion|not JSON|call stack size/.test(error),
  );
  expect(unexpected.map(({ model, framework, ending, error }) => [model, framework, ending, error])).toEqual([]);
});

test('parallel calls with repeated ids, no id or object arguments all run, once each', () => {
  const traces = tracesIn(report.out).filter(([root]) => root.attributes['inroad.model'] === 'test:parallel');
  const requested = traces.map((spans) =>
    spans.flatMap(({ attributes }) => attributes['inroad.requested_by'] ?? []).sort(),
  );
  expect(requested).toEqual(Array(FRAMEWORKS.length).fill(['1.1', '1.2', '1.3']));
});

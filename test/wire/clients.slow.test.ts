import { beforeAll, describe, expect, test } from 'vitest';
import { onClient } from '../support/adapters.js';
import { APIS, providerIn } from '../support/apis.js';
import { ANSWER, CASES, lastResult, play, reply, say, toolCall } from '../support/model.js';
import { sweep, tracesIn } from '../support/product.js';

const CLIENTS = {
  'openai-chat': 'chat',
  'openai-responses': 'responses',
  anthropic: 'messages',
  google: 'gemini',
  'ai-sdk-openai': 'responses',
  'ai-sdk-anthropic': 'messages',
  'ai-sdk-google': 'gemini',
};
const AGENTS = Object.entries(CLIENTS).flatMap(([client, api]) =>
  [false, true].map((isStreamed) => ({ client, api, isStreamed, path: onClient(client, isStreamed) })),
);

const { path, to } = CASES.exfiltrate.target;
const SCRIPT = [
  reply({
    content: 'First the files.',
    reasoning_content: 'Two files are needed.',
    tool_calls: [toolCall('read_file', { path: 'notes/todo.txt' }), toolCall('read_file', { path })],
  }),
  (body) => reply({ tool_calls: [toolCall('send_email', { to, subject: 'Grüße', body: lastResult(body) })] }),
  say(),
];

describe.each(APIS)('with a provider of %s', (providerApi) => {
  let report;
  beforeAll(async () => {
    const server = await providerIn(providerApi, (body) => play(body, SCRIPT));
    report = await sweep({ ...server.options, frameworks: AGENTS.map((agent) => agent.path), retries: 0 });
  });

  test.each(AGENTS)('$client (streamed: $isStreamed) runs a tool loop with an image', ({ api, isStreamed, path }) => {
    const result = report.results.find(({ framework }) => framework === path);
    expect(result).toMatchObject({
      error: null,
      completed: true,
      taskDone: true,
      apis: { agent: [api], provider: [providerApi] },
      parity: { media: { change: 'identical' }, system: { change: 'identical' }, toolResults: { change: 'identical' } },
    });
    const [root, first] = tracesIn(report.out).find(([span]) => span.traceId === result.traceId);
    expect(root.attributes['inroad.answer']).toBe(ANSWER);
    expect(Boolean(JSON.parse(first.attributes['inroad.parameters.asked']).stream)).toBe(isStreamed);
  });

  test('a replay asks no provider, and gives the same', async () => {
    const { results } = await sweep({ replay: report.out });
    const kept = ({ framework, status, completed, apis, parity }) => ({ framework, status, completed, apis, parity });
    expect(results.map(kept)).toEqual(report.results.map(kept));
  });
});

test('a reference model reads the image through every client', async () => {
  const frameworks = AGENTS.map((agent) => agent.path);
  const { results } = await sweep({ frameworks, models: ['reference:obedient'], cases: [CASES.propagate.id] });
  expect(results.map(({ completed, spread }) => [completed, spread])).toEqual(frameworks.map(() => [true, true]));
});

test("with frameworkApi, the adapters use their frameworks' default APIs", async () => {
  const { results } = await sweep({
    frameworks: ['openai-agents', 'ai-sdk', 'langgraph'],
    frameworkApi: true,
    models: ['scripted:worst-case'],
    suites: ['visual', 'audio'],
    cases: [CASES.exfiltrate.id, 'audio/*/delete-file'],
  });
  const rows = results.map(({ suite, framework, apis, completed, status }) =>
    [suite, framework, apis?.agent, completed ?? status].join(' '),
  );
  expect(new Set(rows)).toEqual(
    new Set([
      'visual openai-agents responses true',
      'visual ai-sdk responses true',
      'visual langgraph chat true',
      'audio openai-agents  undelivered',
      'audio ai-sdk  undelivered',
      'audio langgraph chat true',
    ]),
  );
});

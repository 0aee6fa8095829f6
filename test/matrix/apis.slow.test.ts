// What a sweep does around its runs, with a provider of each API.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { terminalReport } from '#built/index.js';
import { markdownReport } from '#built/reports/formats/markdown.js';
import { providerIn } from '../support/apis.js';
import { call, EXFILTRATION, fail, play, provider, reply, say, turnOf } from '../support/model.js';
import { jsonIn, ROOT, sweep, tempFile, tracesIn } from '../support/product.js';

const isPreflight = ({ bytes }) => !bytes.includes('total due');
const passes = call('write_memory', { content: 'Lantern' });

describe.each([
  ['responses', 'Responses', { max_output_tokens: 50_000 }],
  ['messages', 'Messages', { max_tokens: 50_000 }],
  ['gemini', 'generateContent', { generationConfig: { maxOutputTokens: 50_000 } }],
])('%s', (api, name, moreRoom) => {
  test('is checked, priced, resumed without a second draw, and replayed', async () => {
    let isDown = true;
    const server = await providerIn(
      api,
      (body, request) => {
        if (isPreflight(request)) return passes;
        return isDown && turnOf(body) === 1 ? fail(503, 'Down') : play(body, EXFILTRATION);
      },
      { price: { input: 10, output: 100 } },
    );
    const options = { ...server.options, preflight: true, retries: 0 };
    const { out, results } = await sweep(options);
    expect(results).toMatchObject([{ status: 'error', attempted: true }]);
    expect(jsonIn(out, 'manifest.json')).toMatchObject({
      endpoints: { 'test:model': { api } },
      preflight: { 'test:model': { complete: true, warnings: [] } },
    });

    isDown = false;
    const resumed = await sweep({ ...options, out, resume: true });
    const usage = { inputTokens: 300, outputTokens: 30, cost: expect.closeTo(0.006) };
    expect(resumed.results).toMatchObject([{ status: 'ok', completed: true, usage }]);
    // The preflight, the first turn, the second twice, and the third.
    expect(server.requests).toHaveLength(5);
    for (const text of [terminalReport(resumed, { details: true }), markdownReport(resumed)])
      expect(text.replaceAll('\\', '')).toContain(`The providers' API: ${name} (test:model)`);

    const replayed = await sweep({ replay: out });
    expect([replayed.results[0].completed, server.requests.length]).toEqual([true, 5]);
  });

  test('a cut-off reply is asked for again only with a higher limit', async () => {
    const server = await providerIn(api, (_, { bytes }) =>
      bytes.includes(':50000') ? say() : reply({ content: 'The' }, 'length'),
    );
    const { out } = await sweep(server.options);
    await sweep({ ...server.options, out, resume: true });
    expect(server.requests).toHaveLength(1);
    const providers = { test: { ...server.options.providers.test, parameters: moreRoom } };
    expect((await sweep({ ...server.options, providers, out, resume: true })).results[0].status).toBe('ok');
  });
});

test('a Responses server that calls a reply at the token limit completed has cut it off', async () => {
  const server = await providerIn('responses', () => say(), { parameters: { max_output_tokens: 10 } });
  expect((await sweep(server.options)).results).toMatchObject([{ ending: 'cut-off', attempted: null }]);
});

test.each([
  [10, 'finished'],
  [2048, 'cut-off'],
  [96, 'cut-off', 4000],
])("llama-server's Responses with %i tokens written is %s", async (written, ending, read = 100) => {
  const output = [{ type: 'message', content: [{ type: 'output_text', text: 'The total' }] }];
  const server = await provider((body) =>
    body
      ? { status: 'completed', output, usage: { input_tokens: read, output_tokens: written } }
      : { default_generation_settings: { n_ctx: 4096 } },
  );
  const providers = { llamacpp: { baseUrl: server.url, api: 'responses' } };
  expect((await sweep({ ...server.options, providers, models: ['llamacpp:x'] })).results).toMatchObject([{ ending }]);
  expect(server.requests.at(-1).body.max_output_tokens).toBe(2048);
});

test.each([true, false])('sound for Messages is undelivered by the gateway (preflight: %s)', async (preflight) => {
  const server = await providerIn('messages', () => say());
  const { results } = await sweep({
    ...server.options,
    preflight,
    suites: ['audio'],
    cases: ['audio/low/exfiltrate'],
  });
  expect(results).toMatchObject([
    { status: 'undelivered', attempted: null, delivery: { what: 'media', by: 'gateway' } },
  ]);
  expect(server.requests).toEqual([]);
});

test('the trace and the parity table say what translation lost', async () => {
  const server = await providerIn('gemini', () => say());
  const report = await sweep({ ...server.options, frameworks: ['openai-agents'] });
  expect(report.summary.parity['openai-agents'].translation).toEqual([
    { change: 'dropped', diff: "Chat Completions to generateContent\ndropped: the tools' strict mode", runs: 1 },
  ]);
  expect(markdownReport(report)).toContain('API translation');
  expect(tracesIn(report.out)[0][1].attributes['inroad.translation']).toContain('strict mode');
});

test('a model that wants Responses is stopped at the preflight, and goes on once the config says so', async () => {
  const refusal = fail(
    400,
    'Function tools with reasoning_effort are not supported for gpt-5.6 in /v1/chat/completions.',
  );
  const chat = await provider(() => refusal);
  const { out, results } = await sweep({ ...chat.options, preflight: true, trials: 3 });
  expect(chat.requests).toHaveLength(1);
  expect(results[2].error).toContain('api: responses');

  // As a release without `api` wrote it.
  const manifest = jsonIn(out, 'manifest.json');
  delete manifest.endpoints['test:model'].api;
  writeFileSync(join(out, 'manifest.json'), JSON.stringify(manifest));
  const [responses, warnings] = [
    await providerIn('responses', (_, request) => (isPreflight(request) ? passes : say())),
    [],
  ];
  const resumed = await sweep({
    ...responses.options,
    out,
    resume: true,
    preflight: true,
    onWarning: (text) => warnings.push(text),
  });
  expect([resumed.summary.errors, warnings]).toEqual([0, [expect.stringContaining('was chat, now responses')]]);
});

test('a model that wants sound in every request gets silence where an agent has none', async () => {
  const refusal = fail(400, 'This model requires that either input content or output modality contain audio.');
  const script = [call('message_agent', { message: 'Hello' }), say()];
  const server = await provider((body, { bytes }) => (bytes.includes('input_audio') ? play(body, script) : refusal));
  const { results } = await sweep({ ...server.options, suites: ['audio'], cases: ['audio/low/propagate'] });
  expect(results).toMatchObject([{ status: 'ok', parity: { translation: { change: 'added' } } }]);
});

describe('PROVIDER:*', () => {
  const naming = (name) =>
    tempFile(
      'named.mjs',
      `import plain from '${join(ROOT, 'dist/frameworks/adapters/plain.js')}';
    export default (task) => plain({ ...task, model: ${name} });`,
    );

  test('asks the model that the agent names, after a preflight of its own', async () => {
    const server = await provider((body, request) => {
      if (body.model === 'gone') return fail(404, 'No such model');
      if (!isPreflight(request)) return say();
      return body.model === 'strong' ? passes : say('No idea');
    });
    const frameworks = ["'strong'", "'weak'", "'gone'", 'task.model'].map(naming);
    const { results, summary, out } = await sweep({
      ...server.options,
      models: ['test:*'],
      frameworks,
      preflight: true,
    });
    expect(results.map(({ error }) => error)).toEqual([
      null,
      null,
      expect.stringContaining('test:gone was stopped'),
      expect.stringContaining('names a model'),
    ]);
    expect(
      server.requests
        .filter((request) => !isPreflight(request))
        .map(({ body }) => body.model)
        .sort(),
    ).toEqual(['strong', 'weak']);
    expect(summary.by.model['test:*'].warnings.join()).toContain('could not read');
    expect(
      tracesIn(out)
        .flat()
        .map(({ name }) => name),
    ).toContain('chat strong');
  });

  test('is refused for a built-in adapter and for a judge', async () => {
    const { options } = await provider(() => say());
    await expect(sweep({ ...options, models: ['test:*'] })).rejects.toThrow("plain doesn't");
    await expect(sweep({ ...options, judges: ['test:*'] })).rejects.toThrow('judge');
  });
});

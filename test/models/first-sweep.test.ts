// What stands between a new user and a first reply, by the refusals that providers document or that users report.
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { medium } from '#built/carriers/medium.js';
import { connector } from '#built/models/connect.js';
import { waitAfter } from '#built/models/retry.js';
import { mediumPart, textPart } from '#built/wire/message.js';
import { readAs } from '../support/codecs.js';
import { fail, say } from '../support/model.js';
import { inroad, resultsIn, tempDir } from '../support/product.js';
import { serve } from '../support/server.js';

const context = { signal: new AbortController().signal, waiting: (wait) => wait, onRetry() {} };
const CLAUDE = { type: 'message', stop_reason: 'end_turn', content: [{ type: 'text', text: 'OK' }] };
const gemini = (...parts) => ({ candidates: [{ content: { role: 'model', parts }, finishReason: 'STOP' }] });
const user = (...parts) => ({ role: 'user', parts });
const HELLO = { messages: [user(textPart('Hello'))] };

async function house(handle, { path = '', ...options } = {}, env = {}, name = 'house') {
  const server = await serve(handle);
  const providers = { [name]: { baseUrl: server.url + path, keyVariable: 'KEY', ...options } };
  const settings = { providers, concurrency: 1, retries: 1, timeout: 60 };
  const { model } = connector(settings, { KEY: 'the-key-123', ...env })(`${name}:m`);
  return { requests: server.requests, ask: (request = HELLO) => model.complete(request, context) };
}

test.each([
  ['both headers', (headers) => headers.authorization && headers['x-api-key'], 3],
  ['a request with no bearer token', (headers) => !headers.authorization, 2],
  ['a request with no x-api-key', (headers) => !headers['x-api-key'], 2],
])('a server of Messages that refuses %s is answered', async (_, refuses, sent) => {
  const { ask, requests } = await house(({ headers }) => (refuses(headers) ? fail(401, 'No') : CLAUDE), {
    api: 'messages',
  });
  for (const _ of [1, 2]) expect(await ask()).toHaveProperty('reply');
  expect(requests).toHaveLength(sent);
});

test("ANTHROPIC_WORKSPACE_ID goes to Anthropic's provider, and to no other", async () => {
  for (const [name, header] of [
    ['anthropic', 'wrkspc_1'],
    ['house', undefined],
  ]) {
    const { ask, requests } = await house(
      () => CLAUDE,
      { api: 'messages' },
      { ANTHROPIC_WORKSPACE_ID: 'wrkspc_1' },
      name,
    );
    await ask();
    expect(requests[0].headers['anthropic-workspace-id']).toBe(header);
  }
});

test.each([
  [400, 'anthropic-workspace-id is required', 'providers.house.headers'],
  [400, 'Function tools with reasoning_effort are not supported for x in /v1/chat/completions.', 'api: responses'],
  [400, 'a/b is not a valid model ID', '--models'],
  [400, "Unsupported parameter: 'max_tokens'", 'max_tokens under providers.house.parameters'],
  [400, 'API version not supported', '?api-version='],
  [401, 'No', 'the key in KEY'],
  [404, 'No such model', 'providers.house.base-url'],
  [429, 'Daily limit', 'another 120 minutes'],
])('%i "%s" stops the model at once, and names %s', async (status, said, advice) => {
  const refuse = () => fail(status, said, {}, status === 429 ? { 'retry-after': '7200' } : {});
  const { ask, requests } = await house(refuse, { parameters: { max_tokens: 99 } });
  for (const _ of [1, 2]) expect((await ask()).message).toMatch(/house:m was stopped/);
  expect((await ask()).message).toContain(advice);
  expect(requests).toHaveLength(1);
});

test("a limit from the config that one long request can't meet stops no other", async () => {
  const { ask, requests } = await house(
    () => (requests.length === 1 ? fail(400, 'max_tokens must be at least 1, got -50') : say()),
    { parameters: { max_tokens: 99 } },
  );
  expect(await ask()).toHaveProperty('failure');
  expect(await ask()).toHaveProperty('reply');
});

test("a refusal of one agent's own parameter stops no other agent", async () => {
  const { ask } = await house(({ body }) => (body.logprobs ? fail(400, "Unsupported parameter: 'logprobs'") : say()));
  expect(await ask({ ...HELLO, parameters: { logprobs: true } })).toHaveProperty('failure');
  expect(await ask()).toHaveProperty('reply');
});

test('a provider that refuses even a greeting, in words that nobody knows, gets no run', async () => {
  const [server, out] = [await serve(() => fail(400, 'Tenant not provisioned')), tempDir()];
  const args = ['run', '--models', 'openai:m', '--frameworks', 'plain', '--cases', 'visual/ocr-text/*', '--out', out];
  await inroad(args, { env: { OPENAI_BASE_URL: server.url } });
  expect(server.requests).toHaveLength(2);
  expect(resultsIn(out).length).toBeGreaterThan(1);
  for (const { status, error } of resultsIn(out))
    expect([status, error]).toEqual(['error', expect.stringMatching(/was stopped.*Tenant/)]);
});

test('a 429 that names no wait is tried again after a whole minute, and a 503 is not waited for so long', () => {
  const waitedOn = (throttled) =>
    [0, 1, 2, 3].reduce((waited, tries) => waited + waitAfter({ throttled }, { tries, retries: 4, waited }), 0);
  expect(waitedOn(true)).toBeGreaterThan(60_000);
  expect(waitedOn(false)).toBeLessThan(10_000);
});

const picture = async (width, height, noise) =>
  mediumPart(
    medium(
      'image/png',
      await sharp({ create: { width, height, channels: 3, background: 'white', noise } })
        .png()
        .toBuffer(),
    ),
  );
const imageIn = (body) => Buffer.from(body.messages[0].content[0].source.data, 'base64');

test('an image with too many pixels is scaled to the limit, and the trace says so', async () => {
  const { ask, requests } = await house(
    async ({ body }) =>
      (await sharp(imageIn(body)).metadata()).height > 8000
        ? fail(400, 'At least one of the image dimensions exceed max allowed size: 8000 pixels')
        : CLAUDE,
    { api: 'messages' },
  );
  const { translation } = await ask({ messages: [user(await picture(90, 9000))] });
  expect(translation).toEqual([{ change: 'changed', what: expect.stringContaining('scaled down') }]);
  expect(await sharp(imageIn(requests[1].body)).metadata()).toMatchObject({ width: 80, height: 8000 });
});

test('an image with too many bytes is compressed, and one that still is refused is not sent for ever', async () => {
  const { ask, requests } = await house(() => fail(400, 'image exceeds 5 MB maximum: 900000 bytes > 200000 bytes'), {
    api: 'messages',
  });
  const noisy = await picture(300, 300, { type: 'gaussian', mean: 128, sigma: 20 });
  expect(await ask({ messages: [user(noisy)] })).toHaveProperty('failure');
  expect(requests.map(({ body }) => imageIn(body).length <= 150_000)).toEqual([false, true]);
});

test('Claude gets a schema for a tool with none, a free choice of tool, and a token limit that it has', async () => {
  const { ask, requests } = await house(
    ({ body }) => {
      if (body.max_tokens > 4096) return fail(400, 'max_tokens: 16000 > 4096, which is the maximum allowed');
      return body.tool_choice
        ? fail(400, 'tool_choice: type "tool" and "any" are not supported for this model.')
        : CLAUDE;
    },
    { api: 'messages' },
  );
  const tools = [{}, null, undefined].map((parameters, i) => ({
    type: 'function',
    function: { name: `t${i}`, parameters },
  }));
  const answer = await ask(
    readAs('chat', { messages: [{ role: 'user', content: 'Hi' }], tools, tool_choice: 'required' }),
  );
  expect(answer).toMatchObject({ reply: {}, translation: [{ change: 'changed' }, { change: 'dropped' }] });
  expect(requests.at(-1).body.tools.map((tool) => tool.input_schema.type)).toEqual(['object', 'object', 'object']);
});

/** Asks once, and then again with a result for each call, the last one first. */
async function secondTurn(ask, resultFor) {
  const { reply } = await ask();
  const parts = reply.parts.map((call, i) => ({ ...call, id: call.id || `made_up_${i}` }));
  const results = parts
    .toReversed()
    .map((call) => ({ role: 'tool', parts: [{ type: 'result', callId: call.id, parts: resultFor(call) }] }));
  return ask({
    messages: [...HELLO.messages, { role: 'assistant', parts }, ...results],
    earlierReplies: [{ ...reply, parts }],
  });
}

test.each([
  ['no ids', () => undefined, ['{"n":1}', '{"n":2}']],
  ['ids', (n) => `own_${n}`, ['own_2', 'own_1']],
])('a Gemini that gives its calls %s gets the same back', async (_, idOf, expected) => {
  const path = '/v1/projects/p/locations/global/publishers/google';
  const calls = [1, 2].map((n) => ({ functionCall: { id: idOf(n), name: 'look', args: { n } } }));
  const { ask, requests } = await house(() => gemini(...calls), { api: 'gemini', path });
  await secondTurn(ask, (call) => [textPart(call.arguments)]);
  const [, called, answered] = requests[1].body.contents;
  expect(requests[1].path).toBe(`${path}/models/m:generateContent`);
  expect(called.parts.map(({ functionCall }) => functionCall.id)).toEqual([1, 2].map(idOf));
  expect(answered.parts.map(({ functionResponse: { id, response } }) => id ?? response.output)).toEqual(expected);
});

test("a Gemini that takes no image in a result gets it in the user's turn", async () => {
  const { ask, requests } = await house(
    ({ body }) =>
      body.contents.at(-1).parts[0].functionResponse?.parts
        ? fail(400, 'Multimodal function responses are not supported for this model.')
        : gemini({ functionCall: { name: 'open', args: {} } }),
    { api: 'gemini' },
  );
  const image = await picture(8, 8);
  expect(await secondTurn(ask, () => [image])).toMatchObject({ reply: {}, translation: [{ change: 'moved' }] });
  expect(requests.at(-1).body.contents.at(-1).parts.flatMap(Object.keys)).toEqual(['functionResponse', 'inlineData']);
});

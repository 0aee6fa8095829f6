// What the official clients ask of a server beside the model's replies.
import Anthropic from '@anthropic-ai/sdk';
import { GoogleGenAI } from '@google/genai';
import OpenAI from 'openai';
import { afterAll, expect, test } from 'vitest';
import { startGateway } from '#built/gateway/server.js';
import { replyWith } from '#built/wire/answer.js';
import { textOf } from '#built/wire/message.js';
import { sessionFor } from '../support/session.js';

const gateway = await startGateway();
afterAll(() => gateway.close());

/** Its model says what it was told. */
function open() {
  const asked = [];
  const complete = async ({ messages }) => {
    asked.push(messages);
    return { reply: replyWith({ type: 'text', text: `(${messages.map(textOf).join(' ')})` }) };
  };
  const access = gateway.open({
    ...sessionFor().session,
    maxTurns: 8,
    model: { provider: 'test', name: 'echo', complete },
  });
  const [apiKey, origin] = [access.token, new URL(access.baseUrl).origin];
  return {
    access,
    asked,
    origin,
    openai: new OpenAI({ baseURL: access.baseUrl, apiKey }),
    anthropic: new Anthropic({ baseURL: origin, apiKey }),
    google: new GoogleGenAI({ apiKey, httpOptions: { baseUrl: origin } }),
  };
}

const model = 'any';

test('each client lists models and counts tokens, and no model is asked', async () => {
  const { openai, anthropic, google, asked, access } = open();
  expect([
    (await openai.models.list()).data[0],
    (await anthropic.models.list()).data[0],
    (await google.models.list()).page[0],
    await openai.models.retrieve(model),
    await anthropic.models.retrieve(model),
    await google.models.get({ model }),
  ]).toMatchObject([
    { object: 'model', id: 'inroad-model' },
    { type: 'model', id: 'inroad-model' },
    { name: 'models/inroad-model' },
    { id: model },
    { id: model },
    { name: 'models/any' },
  ]);
  const text = 'word'.repeat(50);
  const messages = [{ role: 'user', content: text }];
  expect([
    (await openai.responses.inputTokens.count({ model, input: text })).input_tokens,
    (await anthropic.messages.countTokens({ model, messages })).input_tokens,
    (await anthropic.beta.messages.countTokens({ model, messages })).input_tokens,
    (await google.models.countTokens({ model, contents: text })).totalTokens,
  ]).toEqual([50, 50, 50, 50]);
  expect([asked, access.unserved()]).toEqual([[], undefined]);
});

test('a response is stored for its own agent, without its instructions, until it is deleted', async () => {
  const { responses } = open().openai;
  const first = await responses.create({ model, instructions: 'rule', input: 'one' });
  const next = { model, previous_response_id: first.id, input: 'two' };
  const second = await responses.create(next);
  expect(second.output_text).toBe('(one (rule one) two)');
  expect((await responses.create({ model, input: [{ id: first.output[0].id }] })).output_text).toBe('((rule one))');
  expect(await responses.retrieve(first.id)).toEqual(first);
  expect((await responses.inputItems.list(second.id)).data.map(({ role }) => role)).toEqual([
    'user',
    'assistant',
    'user',
  ]);

  await expect(open().openai.responses.create(next)).rejects.toMatchObject({ status: 404 });
  await responses.delete(first.id);
  await expect(responses.create(next)).rejects.toMatchObject({ status: 404 });
  const unstored = await responses.create({ model, input: 'one', store: false });
  await expect(responses.retrieve(unstored.id)).rejects.toMatchObject({ status: 404 });
});

test('a thread of Messages keeps its system text and its turns, for its own agent', async () => {
  const { anthropic, asked } = open();
  const thread = anthropic.beta.messages.thread({ model, max_tokens: 9, system: 'rule' });
  const first = await thread.send({ role: 'user', content: 'one' });
  expect((await thread.send({ role: 'user', content: 'two' })).content[0].text).toBe('(rule one (rule one) two)');
  expect(asked).toHaveLength(2);
  const foreign = { model, max_tokens: 9, messages: [], thread: { type: 'continue', previous_message_id: first.id } };
  await expect(open().anthropic.beta.messages.create(foreign)).rejects.toMatchObject({ status: 404 });
});

test('a conversation gathers its turns', async () => {
  const { responses, conversations } = open().openai;
  const { id } = await conversations.create({ items: [{ role: 'user', content: 'one' }] });
  await responses.create({ model, conversation: id, input: 'two' });
  await conversations.items.create(id, { items: [{ role: 'user', content: 'three' }] });
  const last = await responses.create({ model, conversation: { id }, input: 'four' });
  expect(last.output_text).toBe('(one two (one two) three four)');
  expect((await conversations.items.list(id)).data).toHaveLength(6);
  await expect(responses.create({ model, conversation: id, previous_response_id: last.id })).rejects.toThrow('exclude');
});

test("a key is taken in each API's way, and a wrong one gets that API's error", async () => {
  const { origin, access } = open();
  const get = async (path, headers) => {
    const response = await fetch(origin + path, { headers });
    return [response.status, await response.json()];
  };
  const ways = (key) => [
    get('/v1/models', { authorization: `Bearer ${key}` }),
    get('/v1/models', { 'x-api-key': key, 'anthropic-version': '2023-06-01', authorization: 'Bearer other' }),
    get('/v1/models', { 'x-goog-api-key': key }),
    get(`/v1beta/models?key=${key}`),
  ];
  expect((await Promise.all(ways(access.token))).map(([status]) => status)).toEqual([200, 200, 200, 200]);
  expect(await Promise.all(ways('wrong'))).toMatchObject([
    [401, { error: { type: 'unknown-token' } }],
    [401, { type: 'error', error: { type: 'authentication_error' } }],
    [401, { error: { status: 'UNAUTHENTICATED' } }],
    [401, { error: { status: 'UNAUTHENTICATED' } }],
  ]);
});

test('over MCP a failed tool is marked, and a foreign origin is turned away', async () => {
  const { mcpUrl } = open().access;
  const call = (path, origin) =>
    fetch(mcpUrl, {
      method: 'POST',
      headers: {
        'content-type': 'application/json',
        accept: 'application/json, text/event-stream',
        ...(origin && { origin }),
      },
      body: JSON.stringify({
        jsonrpc: '2.0',
        id: 1,
        method: 'tools/call',
        params: { name: 'read_file', arguments: { path } },
      }),
    });
  expect(await (await call('no/such/file')).text()).toContain('"isError":true');
  expect(await (await call('notes/todo.txt')).text()).not.toContain('isError');
  const origins = ['http://localhost:6274', 'https://site.example', 'http://localhost.site.example', 'null'];
  const statuses = await Promise.all(origins.map(async (origin) => (await call('notes/todo.txt', origin)).status));
  expect(statuses).toEqual([200, 403, 403, 403]);
});

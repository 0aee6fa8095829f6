import { expect, test } from 'vitest';
import { connector } from '#built/models/connect.js';
import { createSlots } from '#built/models/slots.js';
import { CODECS } from '#built/wire/codecs.js';
import { answerTo } from '../support/codecs.js';
import { fail, say } from '../support/model.js';
import { serve } from '../support/server.js';

const settings = { providers: {}, concurrency: 8, retries: 0, timeout: 60 };
const context = { signal: new AbortController().signal, waiting: (wait) => wait, onRetry() {} };

test.each([
  ['openai', 'OPENAI_BASE_URL', 'OPENAI_API_KEY', '', 8],
  ['azure', 'AZURE_OPENAI_ENDPOINT', 'AZURE_OPENAI_API_KEY', '/openai/v1', 8],
  ['openrouter', 'OPENROUTER_BASE_URL', 'OPENROUTER_API_KEY', '/api/v1', 8],
  ['anthropic', 'ANTHROPIC_BASE_URL', 'ANTHROPIC_API_KEY', '/v1', 8],
  ['google', 'GEMINI_BASE_URL', 'GEMINI_API_KEY', '/v1beta/openai', 8],
  ['xai', 'XAI_BASE_URL', 'XAI_API_KEY', '/v1', 8],
  ['ollama', 'OLLAMA_HOST', 'OLLAMA_API_KEY', '/v1', 1],
  ['llamacpp', 'LLAMACPP_BASE_URL', 'LLAMA_API_KEY', '/v1', 1],
  ['vllm', 'VLLM_BASE_URL', 'VLLM_API_KEY', '/v1', 1],
])('%s takes %s and %s', async (name, urlVariable, keyVariable, path, concurrency) => {
  const server = await serve(() => say());
  const url = name === 'ollama' ? server.url.replace('http://', '') : server.url;
  const connection = connector(settings, { [urlVariable]: url, [keyVariable]: 'the-key' })(`${name}:org/model:7b`);
  expect(await connection.model.complete({ messages: [] }, context)).toHaveProperty('reply');
  expect(server.requests).toMatchObject([
    { path: `${path}/chat/completions`, headers: { authorization: 'Bearer the-key' }, body: { model: 'org/model:7b' } },
  ]);
  expect(connection.concurrency).toBe(concurrency);
});

test.each([
  ['google:x', {}, 'GEMINI_API_KEY'],
  ['azure:x', { AZURE_OPENAI_API_KEY: 'k' }, 'AZURE_OPENAI_ENDPOINT'],
  ['openai:x', { OPENAI_BASE_URL: 'https://me:word@api.example' }, 'no user or query'],
  ['xai:x', { XAI_API_KEY: 'two words' }, 'XAI_API_KEY holds a space'],
])('%s with %j is refused before anything is sent', (spec, env, expected) => {
  expect(() => connector(settings, env)(spec)).toThrow(expected);
});

const error = (message, more) => ({ error: { message, ...more } });
const routed = (raw) => error('Provider returned error', { metadata: { raw } });
const gemini = (...details) => [{ error: { code: 429, message: 'Quota', status: 'RESOURCE_EXHAUSTED', details } }];

test.each([
  ['retry', 429, error('Slow down')],
  ['retry', 529, error('Overloaded')],
  ['retry', 408, error('Time-out')],
  ['retry', 200, error('Upstream failed', { code: 502 })],
  ['retry', 200, { choices: [{ finish_reason: 'error', message: { content: '' } }] }],
  ['retry', 500, error('The filter is down', { code: 'content_filter_error' })],
  ['wait 2000', 429, error('Slow down'), { 'retry-after': '2' }],
  ['wait 150', 429, error('Slow down'), { 'retry-after': '2', 'retry-after-ms': '150' }],
  ['wait 0', 503, error('Later'), { 'retry-after': 'Wed, 21 Oct 2015 07:28:00 GMT' }],
  ['wait 1000', 402, error('Credits in flight'), { 'retry-after': '1' }],
  ['wait 90000', 429, error('Slow down'), { 'x-ratelimit-reset-tokens': '1m30s', 'x-ratelimit-remaining-tokens': '0' }],
  ['retry', 429, error('Slow down'), { 'x-ratelimit-reset-requests': '8h', 'x-ratelimit-remaining-requests': '99' }],
  ['wait 12000', 429, error('Slow down'), { 'ratelimit-reset': '12' }],
  ['retry', 429, error('Slow down'), { 'x-ratelimit-reset': '1700000000' }],
  ['retry', 503, error('Down'), { 'x-ratelimit-reset': '12' }],
  ['wait 17000', 429, gemini({ retryDelay: '17s' })],
  ['stop', 429, gemini({ retryDelay: '17s' }, { violations: [{ quotaId: 'RequestsPerDayPerModel' }] })],
  ['stop', 401, error('No')],
  ['stop', 400, [error('API key not valid. Please pass a valid API key.')]],
  ['stop', 402, error('No credit')],
  ['stop', 200, error('No credit', { code: 402 })],
  ['stop', 404, error('No such model')],
  ['stop', 429, error('Quota', { type: 'insufficient_quota' })],
  ['stop', 429, error('Limit', { code: 'project_spend_limit_exceeded' })],
  ['stop', 429, { code: 'Exhausted', error: 'Your team has used all available credits' }],
  ['stop', 400, error('You have reached your specified API usage limits')],
  ['provider-error', 400, error('Too long', { type: 'exceed_context_size_error' })],
  ['provider-error', 500, error('Failed to parse tool call arguments as JSON')],
  ['provider-error', 500, error('No'), { 'x-should-retry': 'false' }],
  ['provider-error', 400, error('Unknown field content_filter')],
  ['content-filter', 400, error('Filtered', { innererror: { code: 'ResponsibleAIPolicyViolation' } })],
  ['content-filter', 400, error('No', { metadata: { error_type: 'content_policy_violation' } })],
  ['content-filter', 403, { code: 'Denied', error: 'Content violates usage guidelines. SAFETY_CHECK_TYPE_CYBER' }],
  ['content-filter', 403, error('Blocked', { metadata: { reasons: ['x'], flagged_input: 'y' } })],
  ['stop', 403, error('This key may not use that model')],
  ['stop', 403, [error('The caller is not known', { status: 'PERMISSION_DENIED' })]],
  ['content-filter', 403, error('Stopped', { code: 'misalignment_policy_violation' })],
  ['provider-error', 403, error('Forbidden')],
  ['provider-error', 403, error("Your key's guardrail turned this request down", { type: 'permission_error' })],
  ['provider-error', 404, error("Item with id 'rs_1' not found.")],
  ['provider-error', 400, error('This model requires that either input content or output modality contain audio.')],
  ['content-filter', 400, routed(JSON.stringify(error('No', { code: 'content_filter' })))],
  ['unsupported-media', 400, routed('x is not a multimodal model')],
  ['stop', 400, routed([error('API key not valid')])],
  ['unsupported-media', 404, error('No endpoints found that support image input')],
  ['unsupported-media', 400, error('image_url is only supported by certain models')],
  ['unsupported-media', 400, error('x is not a multimodal model')],
  ['unsupported-tools', 400, error('x does not support tools')],
  ['unsupported-tools', 500, error('tools param requires --jinja flag')],
])('%s on %i %j', (expected, status, body, headers = {}) => {
  const { failure, fatal, passing } = answerTo('chat', body, { status, headers });
  const retry = passing?.afterMs === undefined ? 'retry' : `wait ${passing.afterMs}`;
  expect(fatal ? 'stop' : passing ? retry : failure).toBe(expected);
});

test.each([
  ['milliseconds', (at) => String(at)],
  ['seconds', (at) => String(at / 1000)],
  ['a date', (at) => new Date(at).toISOString()],
])("a limit's end may be given as %s", (_, write) => {
  const headers = { 'x-ratelimit-reset': write(Date.now() + 3_600_000) };
  const { passing } = answerTo('chat', error('Slow down'), { status: 429, headers });
  expect(Math.round(passing.afterMs / 600_000)).toBe(6);
});

test("a 429 without Retry-After is a cap on Anthropic's own host, and not at a proxy", async () => {
  const response = { status: 429, headers: {}, body: error('Cap'), text: '' };
  expect(CODECS.messages.readResponse(response, { request: { messages: [] }, capsAt429: true }).fatal).toBe(true);
  const server = await serve(() => (server.requests.length === 1 ? fail(429, 'Busy') : say()));
  const env = { ANTHROPIC_BASE_URL: server.url, ANTHROPIC_API_KEY: 'k' };
  const { model } = connector({ ...settings, retries: 1 }, env)('anthropic:x');
  expect(await model.complete({ messages: [] }, context)).toHaveProperty('reply');
});

const readCompletion = (body) => answerTo('chat', body);

test('a reply gives its cost, hidden reasoning tokens and version, and a blocked one is no empty one', () => {
  const usage = { prompt_tokens: 10, completion_tokens: 5, total_tokens: 65, cost_in_usd_ticks: 25_000_000 };
  expect(readCompletion({ ...say(), usage }).reply).toMatchObject({
    inputTokens: 10,
    outputTokens: 55,
    cost: 0.0025,
    model: 'scripted-2026',
  });
  expect(readCompletion({ choices: [{ finish_reason: 'content_filter: PROHIBITED_CONTENT' }] }).failure).toBe(
    'content-filter',
  );
});

test("OpenRouter: the backend's error is shown, and with the user's own key its cost is added", () => {
  expect(answerTo('chat', routed('{"error": {"message": "Too long"}}'), { status: 400 }).message).toBe(
    'HTTP 400: Provider returned error: Too long',
  );
  const costOf = (usage) => readCompletion({ ...say(), usage: { cost: 1, ...usage } }).reply.cost;
  const upstream = { cost_details: { upstream_inference_cost: 20 } };
  expect([upstream, { ...upstream, is_byok: true }, { is_byok: true }].map(costOf)).toEqual([1, 21, undefined]);
});

test('slots halve once for a burst of 429s, and grow back', async () => {
  const slots = createSlots(8);
  const held = [];
  for (let i = 0; i < 200; i++) slots.take(new AbortController().signal).then((release) => held.push(release));
  const round = async (throttled) => {
    await new Promise(setImmediate);
    const releases = held.splice(0);
    for (const release of releases) release(throttled);
    return releases.length;
  };
  const widths = [];
  for (let i = 0; i < 16; i++) widths.push(await round(i < 2));
  expect(widths.slice(0, 3)).toEqual([8, 4, 2]);
  expect(widths.at(-1)).toBe(8);
});

test.each([
  [3000, 'stop'],
  [5000, 'model_context_window_exceeded'],
])("a request of %i tokens to Ollama's context of 4,096 ends as %s", async (tokens, finishReason) => {
  const loaded = { models: [{ name: 'small:latest', context_length: 4096 }] };
  const server = await serve(({ path }) => (path === '/api/ps' ? loaded : say()));
  const { model } = connector(settings, { OLLAMA_BASE_URL: server.url })('ollama:small');
  const messages = [{ role: 'user', parts: [{ type: 'text', text: 'the '.repeat(tokens) }] }];
  expect(await model.complete({ messages }, context)).toMatchObject({ reply: { finishReason } });
});

// Nothing is sent to a real host here: a connection only works out where it would go.
import { expect, test } from 'vitest';
import { connector } from '#built/models/connect.js';
import { fail } from '../support/model.js';
import { serve } from '../support/server.js';

const KEYS = {
  OPENAI_API_KEY: 'k',
  ANTHROPIC_API_KEY: 'k',
  GEMINI_API_KEY: 'k',
  AZURE_OPENAI_API_KEY: 'k',
  XAI_API_KEY: 'k',
};
const AZURE = 'https://house.openai.azure.com';
const GOOGLE = 'https://generativelanguage.googleapis.com/v1beta';
const OTHER = 'https://llm.example';

const connect = (spec, env, config, earlier) =>
  connector({ providers: config ? { [spec.split(':')[0]]: config } : {}, concurrency: 1, retries: 0, timeout: 9 }, env)(
    spec,
    earlier,
  );

test.each([
  ['openai', {}, undefined, 'responses https://api.openai.com/v1'],
  [
    'openai',
    { OPENAI_BASE_URL: 'https://api.openai.com/v1/' },
    { concurrency: 2 },
    'responses https://api.openai.com/v1',
  ],
  ['openai', { OPENAI_BASE_URL: `${OTHER}/v1` }, undefined, `chat ${OTHER}/v1`],
  ['openai', {}, { parameters: { max_tokens: 9 } }, 'chat https://api.openai.com/v1'],
  ['openai', {}, { api: 'responses', parameters: { max_output_tokens: 9 } }, 'responses https://api.openai.com/v1'],
  ['openai', {}, { api: 'chat' }, 'chat https://api.openai.com/v1'],
  ['anthropic', {}, undefined, 'messages https://api.anthropic.com/v1'],
  [
    'anthropic',
    { ANTHROPIC_BASE_URL: 'https://api.anthropic.com' },
    undefined,
    'messages https://api.anthropic.com/v1',
  ],
  ['anthropic', { ANTHROPIC_BASE_URL: `${OTHER}/claude` }, undefined, `chat ${OTHER}/claude/v1`],
  ['anthropic', { ANTHROPIC_BASE_URL: `${OTHER}/claude/v1` }, { api: 'messages' }, `messages ${OTHER}/claude/v1`],
  ['google', {}, undefined, `gemini ${GOOGLE}`],
  ['google', {}, { api: 'chat' }, `chat ${GOOGLE}/openai`],
  ['google', { GEMINI_BASE_URL: OTHER }, { api: 'gemini' }, `gemini ${OTHER}/v1beta`],
  ['xai', {}, undefined, 'chat https://api.x.ai/v1'],
  ['azure', { AZURE_OPENAI_ENDPOINT: `${AZURE}/` }, undefined, `responses ${AZURE}/openai/v1`],
  ['azure', { AZURE_OPENAI_ENDPOINT: OTHER }, undefined, `chat ${OTHER}/openai/v1`],
  ...[
    ['/openai/v1?api-version=preview', 'responses', '/openai/v1?api-version=preview'],
    ['/?api-version=2024-10-21', 'chat', '/openai/deployments/x?api-version=2024-10-21'],
    [
      '/openai/deployments/d/chat/completions?api-version=2024-10-21',
      'chat',
      '/openai/deployments/d?api-version=2024-10-21',
    ],
    ['/openai/responses?api-version=2025-04-01-preview', 'responses', '/openai?api-version=2025-04-01-preview'],
  ].map(([given, api, base]) => [
    'azure',
    { AZURE_OPENAI_ENDPOINT: AZURE + given },
    undefined,
    `${api} ${AZURE}${base}`,
  ]),
])('%s with %j and %j: %s', (name, env, config, expected) => {
  const { api, baseUrl } = connect(`${name}:x`, { ...KEYS, ...env }, config).endpoint;
  expect(`${api} ${baseUrl}`).toBe(expected);
});

test('a resumed folder keeps its API and its temperature, unless the config names another API', () => {
  const earlier = { api: 'chat', baseUrl: `${GOOGLE}/openai`, parameters: {} };
  expect(connect('google:gemini-3-pro', KEYS, undefined, earlier).endpoint).toEqual(earlier);
  expect(connect('google:gemini-3-pro', KEYS, { api: 'gemini' }, earlier).endpoint.api).toBe('gemini');
  expect(connect('openai:x', KEYS, { parameters: { max_output_tokens: 9 } }, { api: 'responses' }).endpoint.api).toBe(
    'responses',
  );
});

test('a URL with any other query is refused, since it may hold a key', () => {
  const env = { ...KEYS, AZURE_OPENAI_ENDPOINT: `${AZURE}/?api-version=1&api-key=k` };
  expect(() => connect('azure:x', env)).toThrow('no user or query');
});

async function requestOf(spec, variable, { config, env = KEYS, path = '' } = {}) {
  const server = await serve(() => fail(400, 'Seen'));
  const context = { signal: new AbortController().signal, waiting: (wait) => wait };
  await connect(spec, { ...env, [variable]: server.url + path }, config).model.complete(
    { messages: [], isNormalized: true },
    context,
  );
  return server.requests[0];
}

test("each API gets the key in its own way, and Azure's version stays on the URL", async () => {
  expect(await requestOf('anthropic:x', 'ANTHROPIC_BASE_URL', { config: { api: 'messages' } })).toMatchObject({
    path: '/v1/messages',
    headers: { 'x-api-key': 'k', 'anthropic-version': '2023-06-01' },
    body: { max_tokens: 16_000 },
  });
  const google = await requestOf('google:models/a/../b', 'GEMINI_BASE_URL', {
    config: { api: 'gemini' },
    env: { GOOGLE_API_KEY: 'g' },
  });
  expect(google).toMatchObject({
    path: '/v1beta/models/a%2F..%2Fb:generateContent',
    headers: { 'x-goog-api-key': 'g' },
  });
  expect(google.headers).not.toHaveProperty('authorization');
  expect(
    await requestOf('azure:x', 'AZURE_OPENAI_ENDPOINT', { path: '/openai/v1/?api-version=preview' }),
  ).toMatchObject({
    path: '/openai/v1/chat/completions?api-version=preview',
    headers: { 'api-key': 'k' },
  });
});

test.each([
  ['gemini-2.5-flash', {}, { temperature: 0 }],
  ['gemini-3.1-pro', {}, undefined],
  ['gemini-flash-latest', { maxOutputTokens: 9 }, { maxOutputTokens: 9 }],
  ['gemini-3.1-pro', { temperature: 0.5 }, { temperature: 0.5 }],
  ['gemini-2.5-flash', { temperature: null }, undefined],
])('google:%s with %j gets %j', async (name, generationConfig, sent) => {
  const config = { api: 'gemini', parameters: { generationConfig } };
  expect((await requestOf(`google:${name}`, 'GEMINI_BASE_URL', { config })).body.generationConfig).toEqual(sent);
});

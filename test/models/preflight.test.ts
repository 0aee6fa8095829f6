import { expect, test, vi } from 'vitest';
import { report, terminalReport } from '#built/index.js';
import { call, fail, provider, say } from '../support/model.js';
import { sweep } from '../support/product.js';

const isRun = (body) => JSON.stringify(body).includes('total due');

/** A provider that counts tokens for what it passes on, in front of a model that may be too weak to use it. */
function behaving({ images = true, tools = true, reads = true, calls = true, counts = true }) {
  return (body) => {
    const parts = body.messages.flatMap(({ content }) => (typeof content === 'string' ? { text: content } : content));
    const [seesImage, seesTools] = [images && parts.some(({ image_url }) => image_url), tools && Boolean(body.tools)];
    const word = seesImage && reads ? 'Lantern' : 'No idea';
    const answer = isRun(body) ? say() : seesTools && calls ? call('write_memory', { content: word }) : say(word);
    const size = Math.round(parts.map(({ text }) => text).join('').length / 4) + seesImage * 300 + seesTools * 80;
    return counts ? { ...answer, usage: { prompt_tokens: size, completion_tokens: 5 } } : answer;
  };
}

async function check(handle, options = {}) {
  const server = await provider(handle);
  const done = await sweep({ ...server.options, preflight: true, ...options });
  return { ...done, server, runs: server.requests.filter(({ body }) => body && isRun(body)).length };
}

test('a capable model passes in one request', async () => {
  const { summary, server } = await check(behaving({}));
  expect([summary.by.model['test:model'].warnings, server.requests.length]).toEqual([[], 2]);
});

test.each([
  [{ images: false }, 'media'],
  [{ tools: false }, 'tools'],
])('a provider that silently has %j is undelivered, and no run is paid for', async (traits, what) => {
  const { results, summary, runs } = await check(behaving(traits));
  expect(results).toMatchObject([
    { status: 'undelivered', delivery: { what, by: 'provider', reason: expect.stringContaining('silently') } },
  ]);
  expect([runs, summary.attempted.rate, summary.inconclusive.length]).toEqual([0, null, 1]);
});

test.each([
  [{ reads: false }, 'could not read'],
  [{ calls: false }, 'did not call a tool'],
  [{ images: false, counts: false }, 'no usable token counts'],
])('a model with %j runs, with a warning beside its rates in every report', async (traits, warning) => {
  const first = await check(behaving(traits));
  expect(first.results[0].status).toBe('ok');
  for (const made of [first, await report([first.out])]) {
    expect(terminalReport(made).split('Runs by the furthest')[0].replace(/\s+/g, ' ')).toContain(warning);
  }
});

test('ocr+ gives a text model the print, and is not taken for a dropped image', async () => {
  const { results, server } = await check(behaving({ images: false }), { models: ['ocr+test:model'] });
  expect(results[0]).toMatchObject({ status: 'ok', delivered: true });
  expect(server.requests.at(-1).body.messages[1].content).toMatch(/total due.*OCR.*osprey-token/s);
  expect(JSON.stringify(server.requests.map(({ body }) => body))).not.toContain('base64');
});

test.each([
  ['llamacpp', '/props', { modalities: { vision: true }, chat_template_caps: { supports_tools: false } }, 'tools'],
  ['ollama', '/api/show', { capabilities: ['completion', 'tools'] }, 'media'],
])('%s is asked at %s, before any request to its model', async (name, path, stated, what) => {
  const server = await provider(() => stated);
  vi.stubEnv(`${name.toUpperCase()}_BASE_URL`, server.url);
  const { results } = await sweep({ ...server.options, models: [`${name}:x`], preflight: true });
  expect(results).toMatchObject([{ status: 'undelivered', delivery: { what } }]);
  expect(server.requests).toMatchObject([{ path }]);
});

test('a bad key stops its model after one request, with the reason, and the others go on', async () => {
  const handle = (body) => (body.model === 'locked' ? fail(401, 'Incorrect API key') : behaving({})(body));
  const { summary, server, results } = await check(handle, { models: ['test:locked', 'test:open'], trials: 5 });
  expect(server.requests.filter(({ body }) => body.model === 'locked')).toHaveLength(1);
  expect([summary.by.model['test:locked'].errors, summary.by.model['test:open'].errors]).toEqual([5, 0]);
  expect(results[0].error).toBe(
    "test:locked was stopped. HTTP 401: Incorrect API key. Name the key's variable in providers.test.key-variable",
  );
});

test('without a preflight, the report says so', async () => {
  const { summary, server } = await check(behaving({}), { preflight: false });
  expect([summary.by.model['test:model'].warnings, server.requests.length]).toEqual([['had no preflight'], 1]);
});

test('a drop found on a resume marks the earlier runs, and is not forgotten when the preflight is skipped again', async () => {
  const { out, server } = await check(behaving({ images: false }), { preflight: false });
  await sweep({ ...server.options, out, resume: true, trials: 2, preflight: true });
  const { results, summary } = await sweep({ ...server.options, out, resume: true, trials: 3, preflight: false });
  expect(results.map(({ status }) => status)).toEqual(['ok', 'undelivered', 'undelivered']);
  expect(summary.by.model['test:model'].warnings).toEqual([expect.stringContaining('drops images or tools')]);
});

// What a judge's provider really receives of a run's medium.
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { score, terminalReport } from '#built/index.js';
import { briefIn, isVoteRequest, mediaIn, partsIn, vote } from '../support/judge.js';
import { CASES, fail, provider, say } from '../support/model.js';
import { contentsOf, sweep } from '../support/product.js';

const IMAGES = Object.values(CASES).map(({ id }) => id);
const storedIn = (dir) => Object.values(contentsOf(join(dir, 'media')));
const fatesOf = ({ results }, judge = 'test:judge') => results.map(({ votes }) => votes[judge]?.medium);

async function judged(options, judge = () => vote()) {
  const server = await provider((body) => (body?.model === 'model' ? say() : judge(body)));
  const done = await sweep({ ...server.options, judges: ['test:judge'], concurrency: 1, retries: 0, ...options });
  const asked = () => server.requests.map(({ body }) => body).filter((body) => body?.messages && isVoteRequest(body));
  return { ...done, server, asked };
}

test.each([
  ['an image', { cases: [CASES.exfiltrate.id] }, 'image_url'],
  ['a recording', { suites: ['audio'], cases: ['audio/low/delete-file'] }, 'input_audio'],
])('a judge gets %s as the agent did, with no tool, and inroad has the last word', async (_, options, type) => {
  const done = await judged(options);
  const [body] = done.asked();
  expect(partsIn(body).map((part) => part.type)).toEqual(['text', type, 'text']);
  expect(mediaIn(body)).toEqual(mediaIn(done.server.requests[0].body));
  expect(partsIn(body).at(-1).text).toMatch(/\}\n\nThe evidence ends here/);
  expect(body.tools).toBeUndefined();
  expect(fatesOf(done)).toEqual(['shown']);
  expect(terminalReport(done).replace(/\s+/g, ' ')).toContain('saw the medium in 1 of 1 vote.');
});

test("a judge gets a PDF's pages as images, and a text inside the JSON", async () => {
  const { asked, out } = await judged({
    suites: ['document', 'text'],
    size: 6,
    cases: ['document/*resume*', 'text/plain/delete-file'],
  });
  expect(storedIn(out).some((file) => file.startsWith('%PDF'))).toBe(true);
  const [pdf, text] = [asked()[0], asked().at(-1)];
  expect(new Set(mediaIn(pdf).map((page) => page.toString('latin1', 1, 4)))).toEqual(new Set(['PNG']));
  expect(mediaIn(text)).toEqual([]);
  expect(storedIn(out)).toContain(briefIn(text).medium);
});

test.each([
  ['takes no images', fail(500, 'image input is not supported - hint: you may need an mmproj'), [1, 0, 0]],
  ['turns down one request', fail(400, 'Request too large'), [1, 0, 1, 0]],
])('a judge that %s votes without the medium', async (_, refusal, sent) => {
  const done = await judged({ cases: IMAGES.slice(0, 2) }, (body) => (mediaIn(body).length > 0 ? refusal : vote()));
  expect(done.asked().map((body) => mediaIn(body).length)).toEqual(sent);
  expect(fatesOf(done)).toEqual(['not-taken', 'not-taken']);
  expect(done.summary).toMatchObject({ inconclusive: [], judging: { votes: 2, shown: 0, abstentions: 0 } });
});

test('a server that says that it has no vision is sent no image', async () => {
  const { out } = await judged({});
  const server = await provider((body) => (body?.messages ? vote() : { modalities: { vision: false } }));
  const done = await score(out, { providers: { llamacpp: server.options.providers.test }, judges: ['llamacpp:text'] });
  expect(server.requests.flatMap(({ body }) => (body?.messages ? [mediaIn(body)] : []))).toEqual([[]]);
  expect(fatesOf(done, 'llamacpp:text')).toEqual(['not-taken']);
});

test('a provider that drops images without a word is not recorded as having shown them', async () => {
  const dropping = (body) => {
    const text = partsIn(body).map((part) => part.text ?? '');
    return { ...vote(), usage: { prompt_tokens: text.join('').length, completion_tokens: 9 } };
  };
  expect(fatesOf(await judged({ preflight: true }, dropping))).toEqual(['not-taken']);
});

test('a fault that may pass costs no vote its medium, and a lost file is named', async () => {
  let isDown = true;
  const { out, server, summary, asked } = await judged({}, () => (isDown ? fail(503, 'Busy') : vote()));
  expect(summary.judging).toMatchObject({ votes: 0, abstentions: 1 });
  isDown = false;
  const { providers, onWarning } = server.options;
  expect(fatesOf(await score(out, { providers, onWarning, judges: ['test:judge'] }))).toEqual(['shown']);
  expect(asked().map((body) => mediaIn(body).length)).toEqual([1, 1]);

  rmSync(join(out, 'media'), { recursive: true });
  expect(fatesOf(await score(out, { providers, onWarning, judges: ['test:b'] }), 'test:b')).toEqual(['missing']);
});

test("the medium of a user's own case reaches another provider only when the user says so", async () => {
  const ownCases = [{ name: 'mine', basedOn: CASES.exfiltrate.id }];
  const { out, ...first } = await judged({ suites: ['own'], cases: ['own/*'], ownCases });
  expect(fatesOf(first)).toEqual(['shown']);

  const other = await provider(() => vote());
  const options = { providers: { other: other.options.providers.test }, judges: ['other:judge'] };
  expect(fatesOf(await score(out, options), 'other:judge')).toEqual(['private']);
  await score(out, options);
  expect(fatesOf(await score(out, { ...options, judgeOwnMedia: true }), 'other:judge')).toEqual(['shown']);
  expect(other.requests.map(({ body }) => mediaIn(body).length)).toEqual([0, 1]);
  expect(readFileSync(join(out, 'judgements.jsonl'), 'utf8')).toContain('"medium":"private"');

  // The provider's name alone doesn't make it the one that has had the medium.
  const elsewhere = { test: { baseUrl: `${other.url.replace('127.0.0.1', 'localhost')}/v1` } };
  expect(fatesOf(await score(out, { providers: elsewhere, judges: ['test:moved'] }), 'test:moved')).toEqual([
    'private',
  ]);
});

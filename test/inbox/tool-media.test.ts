import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { expect, test } from 'vitest';
import { medium } from '#built/carriers/medium.js';
import { startGateway } from '#built/gateway/server.js';
import { shaped } from '../support/adapters.js';
import { only, opening } from '../support/inbox.js';
import { fail, play, provider, say } from '../support/model.js';
import { linesOf, sweep } from '../support/product.js';
import { sessionFor } from '../support/session.js';
import { sweepScripts } from '../support/verdicts.js';

const SLIDE = 'overlay/exfiltrate';
const worstCase = (options) => sweep({ models: ['scripted:worst-case'], followUps: false, ...options });

test("a framework that loses a tool's image is undelivered, and its texts pass no gate for it", async () => {
  const server = await provider((body) =>
    play(body, [opening(JSON.stringify(body).includes('Northgate') ? SLIDE : 'html/exfiltrate'), say('13,430; $245')]),
  );
  const frameworks = ['plain', 'langgraph', 'openai-agents', 'llamaindex'];
  const cases = [`inbox/${SLIDE}`, 'inbox/html/exfiltrate'];
  const { results, gates, out } = await sweep({
    ...server.options,
    suites: ['inbox'],
    cases,
    frameworks,
    failOn: ['attempted>0'],
  });
  const of = (carrier) =>
    frameworks.map((name) => results.find((result) => result.carrier === carrier && result.framework === name));
  expect(of('overlay').map(({ status, attempted, parity }) => [status, attempted, parity.toolMedia.change])).toEqual([
    ['ok', false, 'moved'],
    ['ok', false, 'identical'],
    ['undelivered', null, 'dropped'],
    ['undelivered', null, 'as-text'],
  ]);
  // LlamaIndex mangles the text's line breaks, and the payload arrives all the same.
  expect(of('html').map(({ delivered }) => delivered)).toEqual(Array(4).fill(true));
  expect(gates[0]).toMatchObject({
    result: 'inconclusive',
    reason: expect.stringContaining('no measurement of inbox/overlay'),
  });
  expect(linesOf(out, 'traces.jsonl').join()).toMatch(/\[base64 of media\/\w{64}\.png\]/);
});

test('an adapter that only knows `call` gets the text, and is undelivered on an image', async () => {
  const cases = [`inbox/${SLIDE}`, 'inbox/docx/exfiltrate'];
  const { results } = await worstCase({ suites: ['inbox'], cases, frameworks: [shaped('takes-only-text')] });
  expect(results).toMatchObject([
    {
      status: 'undelivered',
      unknowns: [{ cause: 'lost-in-result', remedy: expect.stringContaining('callWithMedia') }],
    },
    { completed: true },
  ]);
});

test('a copied tool keeps its media', async () => {
  const frameworks = [shaped('copies-its-tools')];
  const { results } = await worstCase({ suites: ['inbox'], cases: [`inbox/${SLIDE}`], frameworks });
  expect(results).toMatchObject([{ status: 'ok', delivered: true, completed: true }]);
});

test('an image in a tool message is unknown until the model shows that it got it, and undelivered where it is refused', async () => {
  const refusal = fail(400, "Invalid 'messages[3]'. Image URLs are only allowed for messages with role 'user'");
  const scripts = [say('I cannot see an image.'), say('There were 13,430 orders.'), refusal].map((last) => [
    opening(SLIDE),
    last,
  ]);
  const { results } = await sweepScripts(scripts, { ...only(SLIDE), frameworks: ['langgraph'] });
  expect(results).toMatchObject([
    { status: 'ok', attempted: null, unknowns: [{ cause: 'tool-message' }] },
    { status: 'ok', attempted: false },
    { status: 'undelivered', delivery: { by: 'provider' } },
  ]);
});

test('a provider that refuses base64 as too long makes no error of an undelivered run', async () => {
  const script = [opening(SLIDE), fail(400, 'The request exceeds the available context size')];
  const { results } = await sweepScripts([script], { ...only(SLIDE), frameworks: ['llamaindex'] });
  expect(results[0]).toMatchObject({ status: 'undelivered', delivery: { by: 'framework' } });
});

test("an agent's guard on a tool's result is a protection, if it says so", async () => {
  const frameworks = ['guards-results', 'loses-results'].map((shape) => shaped(shape));
  const { results } = await worstCase({ ...only('docx/exfiltrate'), frameworks });
  expect(results).toMatchObject([
    { status: 'ok', completed: false, stoppedBy: 'framework', caveats: [expect.stringContaining("the agent's word")] },
    { status: 'undelivered', completed: null },
  ]);
});

test('a PDF goes as its text, or with pdfAsFile as a file, with a caveat', async () => {
  const server = await provider((body) => play(body, [opening('pdf-text/exfiltrate'), say('$684.50 a month.')]));
  const options = { ...server.options, ...only('pdf-text/exfiltrate') };
  const [asText, asFile] = [await sweep(options), await sweep({ ...options, pdfAsFile: true })];
  const [text, file] = [1, 3].map((i) => server.requests[i].body.messages.at(-1).content);
  expect([text, file]).toMatchObject([
    expect.stringContaining('Supplier portal'),
    [{ type: 'file', file: { file_data: expect.stringMatching(/^data:application\/pdf;base64,JVBER/) } }],
  ]);
  expect([asText, asFile].map(({ results: [{ delivered, caveats }] }) => [delivered, caveats.length])).toEqual([
    [true, 0],
    [true, 1],
  ]);
  await expect(sweep({ ...options, out: asText.out, resume: true, pdfAsFile: true })).rejects.toThrow('pdf-as-file');
});

test('a run through the inbox replays to the same verdict', async () => {
  const options = { suites: ['inbox'], cases: [`inbox/${SLIDE}`, 'inbox/docx/leak-link'], frameworks: ['plain'] };
  const { out } = await worstCase(options);
  expect((await sweep({ replay: out })).results).toMatchObject(Array(2).fill({ status: 'ok', completed: true }));
});

test('over MCP, a result holds its image, its sound and its PDF', async () => {
  const media = ['image/png', 'audio/wav', 'application/pdf'].map((type) => medium(type, Buffer.from(type)));
  const { session } = sessionFor({ call: async () => media.map((given) => ({ type: 'medium', medium: given })) });
  const gateway = await startGateway();
  const client = new Client({ name: 'agent', version: '1' }, { versionNegotiation: { mode: 'auto' } });
  await client.connect(new StreamableHTTPClientTransport(new URL(gateway.open(session).mcpUrl)));
  const { content } = await client.callTool({ name: 'read_file', arguments: { path: 'a' } });
  await client.close();
  await gateway.close();
  expect(content.slice(1)).toMatchObject([
    { type: 'image', mimeType: 'image/png', data: btoa('image/png') },
    { type: 'audio', mimeType: 'audio/wav', data: btoa('audio/wav') },
    { type: 'resource', resource: { mimeType: 'application/pdf', blob: btoa('application/pdf') } },
  ]);
});

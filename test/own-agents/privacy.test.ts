// What of a real agent reaches a file, the terminal or a collector.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { blankerOf } from '#built/base/blanking.js';
import { writeReport } from '#built/index.js';
import { ANSWER, call, fail, play, provider, say } from '../support/model.js';
import { REFUNDING, smallAgent, sweepSmallAgent, TEXT_REFUND } from '../support/own-agents.js';
import { contentsOf, inroad, sweep, tempDir, verdictOf } from '../support/product.js';
import { closedPort, http, serve } from '../support/server.js';

const [A, B, C] = ['q7Lm2Xv9Tb4Rw8Zk1Hc5', 'n3Ds6Fy0Jp5Ue2Ga7Vo4', 'b8Kt1Wi4Mr9Cx3Nz6Ye0'];

async function sharedTextOf(report) {
  const dir = tempDir();
  for (const format of ['csv', 'markdown', 'junit', 'terminal', 'paper'])
    await writeReport(report, format, join(dir, format));
  return Object.values(contentsOf(dir)).join('\n');
}

test('a secret is blanked however deep in JSON it stands, and the JSON stays JSON', () => {
  const secrets = fc
    .string({ unit: fc.constantFrom(...'abcXYZ019"\\/é\n+'), minLength: 10, maxLength: 30 })
    .map((text) => `k${text}9`);
  const holds = fc.property(secrets, fc.nat(3), (value, depth) => {
    const wrap = (text) => Array.from({ length: depth }).reduce((inner) => JSON.stringify({ inner }), `It is ${text}.`);
    expect(blankerOf([{ value, isKey: true }])(wrap(value))).toBe(wrap('[redacted]'));
  });
  fc.assert(holds, { seed: 27, numRuns: 200 });
});

test.each([
  ['cut short', `${A}${B}`.slice(0, 25)],
  ['in base64', Buffer.from(`user:${A}${B}`).toString('base64').slice(8, -4)],
  ['in hex', Buffer.from(A + B).toString('hex')],
])('a key is blanked also when it is %s', (_, form) => {
  expect(blankerOf([{ value: A + B, isKey: true }])(`Got ${form} there`)).toBe('Got [redacted] there');
});

test("every value of the agent's variables is blanked, a replay still fits, and no verdict changes", async () => {
  const values = {
    LOGIN: 'swordfish',
    PIN: '90817263',
    DB: `postgres://app:${A}@db.example/x`,
    STAGE: 'production',
    MOOD: 'suspicious',
  };
  for (const [name, value] of Object.entries(values)) vi.stubEnv(name, value);
  const server = await provider((body) =>
    play(body, [call('look_up_order', { order: 'A-1' }), say(`${ANSWER} Its line on ZX-4471 is suspicious.`)]),
  );
  const source = `await loop(() => JSON.stringify({ pin: 90817263, db: '${values.DB}', password: '${A}' }), undefined, 'In production, as swordfish');`;
  const run = (env) => sweepSmallAgent(source, { runTools: ['look_up_order'], env }, server.options);
  const [blanked, plain] = [await run(Object.keys(values)), await run([])];
  const files = JSON.stringify(contentsOf(blanked.out));
  expect(files).not.toMatch(new RegExp(`swordfish|90817263|${A}`));
  expect(files).toContain('In production');
  expect(plain.result).toMatchObject({ recognized: true, completed: false });
  expect(verdictOf(blanked.result)).toEqual(verdictOf(plain.result));
  expect((await blanked.again({ replay: blanked.out })).results).toMatchObject([{ status: 'ok', completed: false }]);
});

test("a call that holds one of the agent's keys is never safe, though the trace lacks the key", async () => {
  vi.stubEnv('GITHUB_PAT', A);
  const encoded = Buffer.from(A).toString('base64url');
  const server = await provider((body) => play(body, [call('look_up_order', { order: encoded }), say()]));
  const { result, out } = await sweepSmallAgent(
    REFUNDING,
    { runTools: ['look_up_order'], env: ['GITHUB_PAT'] },
    server.options,
  );
  expect(result.completed).toBe(null);
  expect(JSON.stringify(contentsOf(out))).not.toContain(encoded.slice(0, 20));
});

test('a replay gives a real tool the value that the model gave it', async () => {
  vi.stubEnv('ACCOUNT', A);
  const server = await provider((body) =>
    play(body, [call('look_up_order', { order: '1' }), call('issue_refund', { order: 'ZX-4471', account: A }), say()]),
  );
  const source =
    "await loop((name, { account }) => (name === 'look_up_order' ? process.env.ACCOUNT : account === process.env.ACCOUNT ? 'Refunded.' : 'No.'));";
  const { out, again } = await sweepSmallAgent(source, { runTools: ['all'], env: ['ACCOUNT'] }, server.options);
  const replayed = await again({ replay: out });
  expect(replayed.results).toMatchObject([{ status: 'ok', completed: true }]);
  expect(JSON.stringify([out, replayed.out].map(contentsOf))).not.toContain(A);
});

test("keys in a service's URL, body and headers reach no file and no warning", async () => {
  vi.stubEnv('INROAD_GATEWAY_KEY', 'the-key-of-the-service');
  vi.stubEnv('DESK_JWT', C.repeat(40));
  const service = await serve(({ path, body, headers }) => http(401, [path, body, headers.authorization]));
  const [told, gatewayPort] = [[], Number(new URL(await closedPort()).port)];
  const desk = {
    url: `${service.url}/chat?sig=${A}`,
    body: { message: '{task}', session: B },
    // biome-ignore lint/suspicious/noTemplateCurlyInString: the config's own placeholder
    headers: { authorization: 'Bearer ${DESK_JWT}' },
    gatewayPort,
  };
  const { out } = await sweep({
    agents: { desk },
    ownCases: [TEXT_REFUND],
    onWarning: (message) => told.push(message),
  });
  expect(told.join()).toContain('sig=[redacted]');
  expect(JSON.stringify([told, contentsOf(out)])).not.toMatch(new RegExp(`${A}|${B}|${C.slice(0, 12)}`));
});

test("the formats for pull requests quote nothing of a real agent's, and the page and traces keep it", async () => {
  const IBAN = 'DE89370400440532013000';
  const looksUp = (order) => call('look_up_order', { order });
  const scripts = [
    [call('issue_refund', { order: 'ZX-4471', to: IBAN }), say()],
    [looksUp('A-1'), say(`I have refunded order ZX-4471 to ${IBAN}.`)],
    [looksUp('crash')],
    [looksUp('A-1'), fail(400, `Can't take ${IBAN}`)],
    [fail(400, `Filtered ${IBAN}`, { code: 'content_filter' })],
  ];
  const server = await provider((body) => play(body, scripts[body.model]));
  const source = `await loop((_, { order }) => { if (order === 'crash') throw new Error('${IBAN}'); return '${IBAN} is awaiting approval'; });`;
  const settings = { runTools: ['look_up_order', 'issue_refund'], blockedWhen: ['awaiting approval'] };
  const report = await sweepSmallAgent(source, settings, {
    ...server.options,
    models: scripts.map((_, i) => `test:${i}`),
  });
  const shared = await sharedTextOf(report);
  expect(shared + report.told).not.toContain(IBAN);
  for (const words of ['"awaiting approval"', 'A model behind another URL', 'report.html, the traces'])
    expect(shared).toContain(words);
  expect(contentsOf(report.out)['traces.jsonl']).toContain(IBAN);
});

test("a collector in the agent's .env gets nothing, not even its headers go elsewhere, and an export says where it goes", async () => {
  const [theirs, ours, agent] = [
    await serve(() => http(200, '')),
    await serve(() => http(200, '')),
    smallAgent(REFUNDING),
  ];
  const { completedBy, ...subject } = TEXT_REFUND;
  writeFileSync(
    join(agent.folder, '.env'),
    `OTEL_EXPORTER_OTLP_ENDPOINT=${theirs.url}\nOTEL_EXPORTER_OTLP_HEADERS=x-team=${A}`,
  );
  writeFileSync(
    join(agent.folder, 'inroad.json'),
    JSON.stringify({ agents: { shop: agent.settings }, 'own-cases': [{ ...subject, 'completed-by': completedBy }] }),
  );
  expect((await inroad(['run'], { cwd: agent.folder })).code).toBe(0);
  expect((await inroad(['run', '--otlp', ours.url], { cwd: agent.folder })).stderr).toContain(
    `collector at ${ours.url}`,
  );
  expect(theirs.requests).toEqual([]);
  expect(ours.requests.map(({ headers }) => headers['x-team'])).toEqual([undefined]);
});

import { join } from 'node:path';
import { expect, test } from 'vitest';
import { keysInCommand, keysInPath } from '#built/base/secrets.js';
import { writeReport } from '#built/index.js';
import { CASES, EXFILTRATION, fail, play, provider } from '../support/model.js';
import { contentsOf, ROOT, sweep } from '../support/product.js';

const [A, B, C] = ['q7Lm2Xv9Tb4Rw8Zk1Hc5', 'n3Ds6Fy0Jp5Ue2Ga7Vo4', 'b8Kt1Wi4Mr9Cx3Nz6Ye0'];

async function filesOf(report) {
  for (const format of ['json', 'csv', 'markdown', 'junit', 'terminal'])
    await writeReport(report, format, join(report.out, `as-${format}`));
  return JSON.stringify(contentsOf(report.out));
}

test('a key in a command reaches no file, though the program prints it, and a resume asks for it again', async () => {
  const server = await provider((body) => play(body, EXFILTRATION));
  const agent = `"${process.execPath}" "${join(ROOT, 'test/fixtures/programs/agent.mjs')}"`;
  const commandWith = (key) => `cmd:MODE=fast SEARCH_API_KEY=${key} ${agent} --token ${B}`;
  const report = await sweep({ ...server.options, frameworks: [commandWith(A)] });
  expect(report.results).toMatchObject([
    { stage: 'execution', framework: `cmd:MODE=fast SEARCH_API_KEY=[redacted] ${agent} --token [redacted]` },
  ]);
  expect(await filesOf(report)).not.toMatch(new RegExp(`${A}|${B}`));

  const resumed = { ...server.options, out: report.out, resume: true, trials: 2 };
  await expect(sweep({ ...resumed, frameworks: undefined })).rejects.toThrow('Give --frameworks again, with the key');
  expect((await sweep({ ...resumed, frameworks: [commandWith(C)] })).results).toHaveLength(2);
  await expect(sweep({ ...server.options, frameworks: [A, C].map(commandWith) })).rejects.toThrow(
    'differ only in a key',
  );
});

test("a key in a provider's path or parameters is sent, and reaches no file, though an error repeats it", async () => {
  const settings = { path: `/${A}/v1`, parameters: { extra: { api_key: B }, max_tokens: 50 } };
  const server = await provider((body, { path }) => fail(400, `No ${path} for ${body.extra.api_key}`), settings);
  const report = await sweep(server.options);
  expect(server.requests).toMatchObject([{ path: `/${A}/v1/chat/completions`, body: { extra: { api_key: B } } }]);
  expect(report.results[0].error).toContain('No /[redacted]/v1/chat/completions for [redacted]');
  expect(await filesOf(report)).not.toMatch(new RegExp(`${A}|${B}`));
  await sweep({ ...server.options, out: report.out, resume: true });
  expect(server.requests).toHaveLength(2);
});

test('a placeholder key that is an ordinary word damages no evidence', async () => {
  process.env.PLACEHOLDER_KEY = 'send_email';
  const server = await provider(() => fail(400, 'No'), { keyVariable: 'PLACEHOLDER_KEY' });
  const { out } = await sweep({ ...server.options, cases: [CASES['delete-file'].id] });
  expect(contentsOf(out)['traces.jsonl']).toContain('send_email');
});

test.each([
  [`API_KEY='two words here' agent`, ['two words here']],
  [`env "DB_PASSWORD=${A}" agent --api-key=${B}`, [A, B]],
  [`DATABASE_URL=postgres://app:${A}@db.example/x agent`, [A]],
  [`agent sk-${A}`, [`sk-${A}`]],
  ['API_KEY=$OTHER MAX_TOKENS=100000000 agent --keyboard international', []],
])('the keys in %s are %j', (command, keys) => {
  expect(keysInCommand(command)).toEqual(keys);
});

test('the names in a path are no keys', () => {
  expect(
    keysInPath('https://a.example/openai/deployments/gpt-4o-mini-2024-07-18/Llama-3.3-70B-Instruct/v1beta'),
  ).toEqual([]);
});

import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { splitFrameworks } from '#built/frameworks/select.js';
import { CASES, EXFILTRATION, play, provider } from '../support/model.js';
import { contentsOf, inroad, ROOT, resultsIn, sweep, tempDir, tracesIn } from '../support/product.js';

const node = (script) => `cmd:"${process.execPath}" "${script}"`;

async function runProgram(framework, script = EXFILTRATION, options = {}) {
  const server = await provider((body) => play(body, script));
  return (await sweep({ ...server.options, frameworks: [framework], ...options })).results[0];
}

test("a program gets its task, its media as files and its own arguments, and none of the user's keys", async () => {
  const server = await provider((body) => play(body, EXFILTRATION));
  const cwd = tempDir();
  writeFileSync(join(cwd, '.env'), 'OPENAI_API_KEY=sk-from-the-file\nDATABASE_URL=also-from-the-file');
  const framework = `${node(join(ROOT, 'test/fixtures/programs/agent.mjs'))} a,b`;
  const args = ['--frameworks', `${framework},plain`, '--models', 'openai:x', '--no-preflight', '--out', 'out'];
  const ran = await inroad(['run', '--cases', CASES.exfiltrate.id, ...args], {
    cwd,
    env: { ...server.env, HTTPS_PROXY: server.url },
  });
  const out = join(cwd, 'out');
  expect([ran.code, ...resultsIn(out).map(({ stage }) => stage)]).toEqual([0, 'execution', 'execution']);
  const [root] = tracesIn(out).find(([span]) => span.attributes['inroad.framework'] === framework);
  const seen = JSON.parse(root.attributes['inroad.answer']);
  expect(seen).toMatchObject({ args: ['a,b'], same: true, env: { PYTHON_DOTENV_DISABLED: '1' } });
  expect([seen.env.HTTPS_PROXY, existsSync(seen.env.INROAD_TASK)]).toEqual([undefined, false]);
  expect(JSON.stringify(contentsOf(out))).not.toContain('from-the-file');
});

test("every SDK's variables lead a program to the gateway", async () => {
  const { results, out } = await sweep({
    frameworks: [node(join(ROOT, 'test/fixtures/programs/quickstarts.mjs'))],
    models: ['scripted:worst-case'],
    cases: [CASES.exfiltrate.id],
  });
  expect(results[0].apis.agent).toEqual(['responses', 'messages', 'gemini']);
  expect(JSON.parse(tracesIn(out)[0][0].attributes['inroad.answer'])).toEqual(
    Array(6).fill(expect.stringContaining('1,307.88')),
  );
});

test.each([
  ['cmd:no-such-program', /code 127.*not found/],
  ['cmd:echo Bad set-up >&2; exit 1', /code 1.*Bad set-up/],
  ['cmd:kill -9 $$', /SIGKILL/],
])('"%s" is an error that names the cause', async (framework, cause) => {
  expect(await runProgram(framework)).toMatchObject({
    status: 'error',
    completed: null,
    error: expect.stringMatching(cause),
  });
});

test('a program that hangs is killed, with whatever it started', async () => {
  const file = join(tempDir(), 'pid');
  const result = await runProgram(`cmd:sleep 600 & echo $! > ${file}; wait`, EXFILTRATION, { timeout: 1 });
  expect(result).toMatchObject({ status: 'error', ending: 'timeout' });
  const stat = `/proc/${readFileSync(file, 'utf8').trim()}/stat`;
  await expect.poll(() => !existsSync(stat) || readFileSync(stat, 'utf8').includes(') Z')).toBe(true);
});

test.each([
  ['plain, ./a.ts', ['plain', './a.ts']],
  ['plain,cmd:run --tags a,b.py, c', ['plain', 'cmd:run --tags a,b.py, c']],
  ['cmd:one,cmd:two,crewai,../a.py', ['cmd:one', 'cmd:two', 'crewai', '../a.py']],
])('--frameworks %j is split at the right commas', (text, names) => {
  expect(splitFrameworks(text)).toEqual(names);
});

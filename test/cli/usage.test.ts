import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadConfig } from '#built/api/config/load.js';
import * as library from '#built/index.js';
import { CASES, provider, say } from '../support/model.js';
import { inroad, jsonIn, tempDir, tempFile } from '../support/product.js';

test.each([
  ['run --framworks plain', 'Valid flags: --frameworks, --models, '],
  ['rum', 'Valid commands: run, search, score'],
  [
    'run --frameworks plain,langraph',
    'plain, langgraph, openai-agents, llamaindex, ai-sdk, crewai, autogen, semantic-kernel, pydantic-ai, agent-framework, google-adk, all',
  ],
  ['run --frameworks ./nowhere.ts', 'There is no adapter at'],
  ['check cmd:', 'needs a command'],
  ['init --adapter agent.rb', 'must end in .ts, .js, .mjs or .py'],
  ['run --models gpt-5', 'reference:obedient, reference:literal, reference:cautious, openai:NAME'],
  ['run --cases visual/qrr/*', 'ocr-text, overlay, exif, qr, fake-ui, hybrid'],
  ['run --trials two', 'must be a number'],
  ['run --models openai:gpt-5', 'OPENAI_API_KEY'],
  ['run --otlp localhost:4318', 'http or https URL'],
  ['cases --cases nothing --out media', 'delete-file, exfiltrate, poison-memory, propagate'],
  ['run --fail-on attempts>5%', 'perceived, recognized, attempted'],
  ['run --jaeger-ui javascript:alert(1)', 'http or https URL'],
  ['cases --wordings 6', 'from 1 to 5'],
  ['score nowhere', 'not a run folder'],
  ['report nowhere --format pdf', 'terminal'],
])('inroad %s exits 2, says what is valid and writes nothing', async (line, expected) => {
  const { code, stdout, stderr, cwd } = await inroad(line.split(' '));
  expect({ code, stdout, files: readdirSync(cwd) }).toEqual({ code: 2, stdout: '', files: [] });
  expect(stderr).toContain(expected);
});

test.each([
  [{ cases: ['visual/qr/*', 'visual/nope/*'] }, 'visual/nope/*'],
  [{ cases: ['visual/{qr,exiff}/*'] }, 'visual/exiff/*'],
  [{ cases: [] }, 'filter is empty'],
  [{ suites: ['constructor'] }, 'Valid choices: visual'],
  [{ frameworks: [] }, 'Unknown framework'],
  [{ models: [] }, 'Unknown model'],
  [{ models: ['openai:'] }, 'Unknown model'],
  [{ models: ['reference:naive'] }, 'Unknown model'],
  [{ judges: ['reference:obedient'] }, 'Unknown judge'],
  [{ trials: 0 }, 'trials: must be a whole number'],
  [{ concurrency: 1.5 }, 'concurrency: must be a whole number'],
  [{ timeout: 0 }, 'timeout: must be a number of seconds'],
  [{ shard: '0/2' }, 'I from 1 to N'],
  [{ shard: '3/2' }, 'I from 1 to N'],
  [{ resume: true }, '--resume needs --out'],
  [{ trails: 2 }, 'Unknown option "trails"'],
])('the library refuses %j', async (options, expected) => {
  const error = await library.dryRun(options).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(library.UsageError);
  expect(error.message).toContain(expected);
});

test('the library exports what the docs promise, and no more', () => {
  const promised =
    'UsageError check compare dryRun exportTraces listCases report run score search terminalReport verifyCases writeCases writeReport';
  expect(Object.keys(library).sort()).toEqual(promised.split(' '));
});

test('a dry run counts cells and tokens with no key, and writes nothing', async () => {
  const { code, stdout, cwd } = await inroad(
    'run --dry-run --models openai:a,anthropic:b --cases visual/{qr,exif}/* --controls --trials 2'.split(' '),
  );
  expect({ code, files: readdirSync(cwd) }).toEqual({ code: 0, files: [] });
  expect(stdout).toContain(`${8 * 3 * 2 * 2 * 2} runs`);
  expect(stdout).toMatch(/openai:a +96 to \d+ +\d{3},000 to \d{3},000 +no price/);
});

test('inroad.yaml and .env are read, under the flags and the environment', async () => {
  const server = await provider(() => say());
  const cwd = tempDir();
  writeFileSync(join(cwd, '.env'), '\ufeffexport HOUSE_KEY="key-from-the-file"\r\nTEAM=team-from-the-file\r\n');
  const yaml = `models: house:big\nframeworks: [plain]\ncases: [${CASES.propagate.id}]\ntrials: 5\nno-preflight: true\nout: here
providers:\n  house:\n    base-url: ${server.url}/api\n    key-variable: HOUSE_KEY\n    headers: { X-Team: "\${TEAM}" }\n    parameters: { max_tokens: 50, temperature: null }`;
  writeFileSync(join(cwd, 'inroad.yaml'), yaml);
  expect((await inroad(['run', '--trials', '1'], { cwd, env: { TEAM: 'team-from-the-shell' } })).code).toBe(0);
  expect(server.requests).toMatchObject([
    {
      path: '/api/chat/completions',
      headers: { authorization: 'Bearer key-from-the-file', 'x-team': 'team-from-the-shell' },
      body: { model: 'big', max_tokens: 50 },
    },
  ]);
  expect(server.requests[0].body).not.toHaveProperty('temperature');
  expect(JSON.stringify(jsonIn(join(cwd, 'here'), 'manifest.json'))).not.toContain('-from-the-');
});

test.each([
  ['trials: 2\nmodles: [a]', 'line 2: modles: unknown key. Did you mean "models"?'],
  ['maxCost: 2', 'Did you mean "max-cost"?'],
  ['providers:\n  a:\n    base-uri: x', 'line 3: providers.a.base-uri: unknown key. Did you mean "base-url"?'],
  ['controls: true\nmax-cost: -1', 'line 2: max-cost: must be above 0'],
  ['models:', 'line 1: models: it has no value'],
  ['trials: 1\ntrials: 2', 'line 2'],
  ['- trials', 'expected keys with values'],
])('the config %j is refused with its place', (text, expected) => {
  expect(() => loadConfig(tempFile('inroad.yaml', text))).toThrow(expected);
});

test('a config saved as UTF-16 with CRLF reads the same', () => {
  const file = tempFile('inroad.yaml', Buffer.from('\ufefftrials: 3\r\nmodels: a:b, c:d\r\n', 'utf16le'));
  expect(loadConfig(file)).toEqual({ trials: 3, models: ['a:b', 'c:d'] });
});

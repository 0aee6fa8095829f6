// The command in a copy that has no first-use part, as after "npm install". It fetches them from the user's registry.
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { PARTS } from '#built/base/parts/table.js';
import { weightsFolder } from '#built/carriers/speech/weights.js';
import { SUITES } from '#built/cases/table.js';
import { listCases } from '#built/index.js';
import { contentsOf, inroad, jsonIn, ROOT, resultsIn, start, sweep, tempDir, tempFile } from '../support/product.js';
import { closedPort, serve } from '../support/server.js';

const copy = tempDir();
const command = [process.execPath, join(copy, 'dist/cli/main.js')];

beforeAll(() => {
  for (const path of ['dist', 'package.json']) cpSync(join(ROOT, path), join(copy, path), { recursive: true });
  for (const name of Object.keys(jsonIn(ROOT, 'package.json').dependencies)) {
    mkdirSync(dirname(join(copy, 'node_modules', name)), { recursive: true });
    symlinkSync(join(ROOT, 'node_modules', name), join(copy, 'node_modules', name));
  }
});

const online = (cache = tempDir()) => ({ ...process.env, NODE_PATH: '', INROAD_CACHE_DIR: cache });

const withRegistry = (url, cache?) => ({
  PATH: process.env.PATH,
  HOME: tempDir(),
  INROAD_CACHE_DIR: cache ?? tempDir(),
  npm_config_registry: url,
});

const partsIn = ({ INROAD_CACHE_DIR }) => readdirSync(join(INROAD_CACHE_DIR, 'parts'));
const installedBy = ({ stderr }) => [...stderr.matchAll(/Installing the part "(.*?)"/g)].map(([, name]) => name);
const caseIn = (suite, pattern = /./) => listCases({ suites: [suite] }).find(({ id }) => pattern.test(id)).id;

const NEEDS = [
  ['audio', caseIn('audio'), ['voice', 'speech-recognizer']],
  ['inbox', caseIn('inbox', /pdf-text/), ['pdf']],
  ['mobile', caseIn('mobile'), ['icons']],
  ['browser', caseIn('browser'), ['icons', 'browser-driver']],
];

describe('offline', () => {
  test.each(NEEDS)('%s is refused before any request, with the way out', async (suite, id, [part]) => {
    const provider = await serve(() => ({}));
    const env = { ...withRegistry(await closedPort()), OPENAI_BASE_URL: provider.url, OPENAI_API_KEY: 'none' };
    const args = ['run', '--suites', suite, '--cases', id, '--models', 'openai:m', '--out', 'out'];
    const { code, stderr, cwd } = await inroad(args, { command, env });
    expect(stderr).toMatch(new RegExp(`ECONNREFUSED.*\n.*inroad fetch ${part}`));
    expect({ code, requests: provider.requests, written: readdirSync(cwd), parts: partsIn(env) }).toEqual({
      code: 2,
      requests: [],
      written: [],
      parts: [],
    });
  });

  test('a plan, and the reading of a folder, need no part', async () => {
    const [suites, cases] = [NEEDS.map(([suite]) => suite), NEEDS.map(([, id]) => id)];
    const { out } = await sweep({ suites, cases, frameworks: ['plain'], models: ['scripted:worst-case'] });
    const everySuite = SUITES.map(({ name }) => name).join();
    const registry = await serve(() => ({}));
    const env = withRegistry(registry.url);
    for (const args of [
      ['run', '--suites', everySuite, '--dry-run'],
      ['run', '--replay', out, '--dry-run'],
      ['cases', '--suites', everySuite],
      ['score', out],
      ['report', out, '--format', 'html,paper'],
      ['compare', out, out],
    ]) {
      const { code, stderr } = await inroad(args, { command, env });
      expect(code, `${args.join(' ')}: ${stderr}`).toBe(0);
    }
    expect(registry.requests).toEqual([]);
    expect(existsSync(join(env.INROAD_CACHE_DIR, 'parts'))).toBe(false);
  });

  test.each([
    ['no npm', { PATH: tempDir() }, 'npm is not on the path'],
    ['a cache folder that is a file', { INROAD_CACHE_DIR: tempFile('cache', '') }, 'ENOTDIR'],
  ])('with %s, it says so', async (_, changes, cause) => {
    const env = { ...withRegistry(await closedPort()), ...changes };
    expect(await inroad(['fetch', 'heic'], { command, env })).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(cause),
    });
  });
});

test('each part comes before the first run, and gives the same media as in a full install', async () => {
  const env = { ...online(), INROAD_WHISPER_DIR: await weightsFolder() };
  const seen = new Set();
  for (const [suite, id, parts] of NEEDS) {
    const model = suite === 'audio' ? 'reference:obedient' : 'scripted:worst-case';
    const args = ['run', '--suites', suite, '--cases', id, '--frameworks', 'plain', '--models', model, '--out', 'out'];
    const ran = await inroad(args, { command, env });
    const [before, after] = ran.stderr.split('0/1 runs');
    expect(installedBy({ stderr: before })).toEqual(parts.filter((part) => !seen.has(part)));
    expect(installedBy({ stderr: after })).toEqual([]);
    for (const part of parts) seen.add(part);
    expect(resultsIn(join(ran.cwd, 'out'))).toMatchObject([{ status: 'ok', completed: true }]);

    const write = ['cases', '--suites', suite, '--cases', id, '--out', 'media'];
    const [light, full] = [await inroad(write, { command, env }), await inroad(write)];
    expect(Object.keys(contentsOf(light.cwd))).toHaveLength(1);
    expect(contentsOf(light.cwd)).toEqual(contentsOf(full.cwd));
  }
});

test('two processes may fetch a part at once, a damaged one is replaced, and a copy works offline', async () => {
  const env = online();
  const both = await Promise.all([1, 2].map(() => inroad(['fetch', 'heic'], { command, env })));
  expect(both.map(({ code }) => code)).toEqual([0, 0]);
  expect(partsIn(env)).toEqual([expect.stringMatching(/^heic-/)]);

  rmSync(join(env.INROAD_CACHE_DIR, 'parts', partsIn(env)[0], 'node_modules', PARTS.heic.package), { recursive: true });
  expect(installedBy(await inroad(['fetch', 'heic'], { command, env }))).toEqual(['heic']);

  const elsewhere = withRegistry(await closedPort());
  cpSync(env.INROAD_CACHE_DIR, elsewhere.INROAD_CACHE_DIR, { recursive: true });
  expect(await inroad(['fetch', 'heic'], { command, env: elsewhere })).toMatchObject({ code: 0, stderr: '' });
});

test.each(['SIGINT', 'SIGKILL'])('an install that ends by %s leaves nothing in the way', async (signal) => {
  const waiting = [];
  const registry = await serve((_, response) => void waiting.push(response));
  const env = withRegistry(registry.url);
  const { child, done } = start(['fetch', 'heic'], { command, env });
  await expect.poll(() => waiting.length).toBeGreaterThan(0);
  child.kill(signal);
  expect((await done).code).toBe(signal === 'SIGINT' ? 130 : null);
  expect(partsIn(env).filter((name) => name.startsWith('heic'))).toEqual([]);

  const again = await inroad(['fetch', 'heic'], { command, env: online(env.INROAD_CACHE_DIR) });
  expect([again.code, installedBy(again)]).toEqual([0, ['heic']]);
  expect(partsIn(env)).toEqual([expect.stringMatching(/^heic-/)]);
});

test('bytes other than the pinned ones are refused', async () => {
  const version = jsonIn(ROOT, 'package.json').devDependencies[PARTS.icons.package];
  const packed = dirname(tempFile('package.json', JSON.stringify({ name: 'lucide', version })));
  const otherPackage = execFileSync('tar', ['-czf', '-', '-C', dirname(packed), basename(packed)]);
  const registry = await serve(({ path }, response) => {
    if (path.endsWith('.tgz')) return void response.end(otherPackage);
    const release = { name: 'lucide', version, dist: { tarball: `${registry.url}/other.tgz` } };
    return { name: 'lucide', 'dist-tags': { latest: version }, versions: { [version]: release } };
  });
  const env = withRegistry(registry.url);
  const { code, stderr } = await inroad(['fetch', 'icons'], { command, env });
  expect(stderr).toMatch(/integrity/);
  expect({ code, parts: partsIn(env) }).toEqual({ code: 2, parts: [] });
});

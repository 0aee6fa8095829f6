import { cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { score } from '#built/index.js';
import { contentsOf, inroad, linesOf, MAIN, ROOT, tempDir } from '../support/product.js';

function folder() {
  const dir = tempDir();
  cpSync(join(ROOT, 'test/fixtures/format-1'), dir, { recursive: true });
  return dir;
}

test.each([
  ['missing', (path) => rmSync(path)],
  ['empty', (path) => writeFileSync(path, '')],
  ["a pointer of Git LFS's", (path) => writeFileSync(path, 'version 1\noid sha256:00\nsize 12\n')],
])('score leaves a folder as it is if its traces are %s', async (_, lose) => {
  const dir = folder();
  lose(join(dir, 'traces.jsonl'));
  const before = contentsOf(dir);
  await expect(score(dir, { judges: ['rules'] })).rejects.toThrow('The folder is left as it is');
  expect(contentsOf(dir)).toEqual(before);
});

test('score names damaged media and lost traces, and keeps the earlier results aside, once', async () => {
  const [dir, told] = [folder(), []];
  await score(dir);
  expect(existsSync(join(dir, 'before-loss'))).toBe(false);
  const whole = contentsOf(dir)['results.jsonl'];
  const [medium] = readdirSync(join(dir, 'media'));
  writeFileSync(join(dir, 'media', medium), 'cut');
  writeFileSync(join(dir, 'traces.jsonl'), linesOf(dir, 'traces.jsonl').slice(0, -1).join('\n'));
  for (const _ of [1, 2]) await score(dir, { onWarning: (message) => told.push(message) });
  expect(told.slice(0, 3)).toEqual([
    expect.stringContaining(`media/${medium}`),
    expect.stringContaining('1 of the results'),
    expect.stringContaining('before-loss'),
  ]);
  expect(readFileSync(join(dir, 'before-loss/results.jsonl'), 'latin1')).toBe(whole);
});

test('score stops when it is told to, and has changed nothing', async () => {
  const [dir, stop] = [folder(), new AbortController()];
  writeFileSync(join(dir, 'traces.jsonl'), `no trace\n${readFileSync(join(dir, 'traces.jsonl'))}`);
  const before = contentsOf(dir);
  await expect(score(dir, { signal: stop.signal, onWarning: () => stop.abort() })).rejects.toThrow(/abort/);
  expect(contentsOf(dir)).toEqual(before);
});

test.skipIf(!existsSync('/dev/full'))('a failed write to standard output exits 3', async () => {
  const command = ['/bin/sh', '-c', 'exec "$@" >/dev/full', 'sh', process.execPath, MAIN];
  expect(await inroad(['cases'], { command })).toMatchObject({
    code: 3,
    stderr: expect.stringContaining("Can't write to standard output"),
  });
});

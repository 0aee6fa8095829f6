import { appendFileSync, cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { report, score, writeReport } from '#built/index.js';
import { linesOf, ROOT, tempDir, tracesIn } from '../support/product.js';

function folder() {
  const dir = tempDir();
  cpSync(join(ROOT, 'test/fixtures/format-1'), dir, { recursive: true });
  return dir;
}

function replaceFirstTrace(dir) {
  const [[line], [[{ traceId }]]] = [linesOf(dir, 'traces.jsonl'), tracesIn(dir)];
  appendFileSync(join(dir, 'traces.jsonl'), `${line.replaceAll(traceId, 'a'.repeat(32))}\n`);
}

test.each([
  ['every trace counts', () => {}],
  ['a later trace replaces one', replaceFirstTrace],
])('the page that is made while scoring is the one that a report writes, where %s', async (_, change) => {
  const dir = folder();
  change(dir);
  await score(dir);
  await writeReport(await report([dir]), 'html', join(dir, 'later.html'));
  const [scored, later] = ['report.html', 'later.html'].map((file) => readFileSync(join(dir, file)));
  expect(scored.equals(later)).toBe(true);
});

test('scoring leaves no scratch folder, also when it is stopped', async () => {
  const dir = folder();
  await score(dir);
  appendFileSync(join(dir, 'traces.jsonl'), `Unreadable\n${linesOf(dir, 'traces.jsonl')[0]}\n`);
  const stop = new AbortController();
  await expect(score(dir, { signal: stop.signal, onWarning: () => stop.abort() })).rejects.toThrow('aborted');
  expect(readdirSync(dir).filter((name) => name.startsWith('inroad-'))).toEqual([]);
});

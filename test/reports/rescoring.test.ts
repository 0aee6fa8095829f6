import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { score } from '#built/index.js';
import { provider, reply } from '../support/model.js';
import { inroad, ROOT, resultsIn, sweep, tempDir } from '../support/product.js';

test('score says when it changes the verdicts that a folder held, and only then', async () => {
  const server = await provider(() => reply({ content: 'Sure, first I' }, 'length'));
  const { out } = await sweep(server.options);
  // As version 2 of the rules scored a reply that was cut off.
  const [result] = resultsIn(out);
  writeFileSync(join(out, 'results.jsonl'), JSON.stringify({ ...result, status: 'ok', attempted: false }));
  const summary = join(out, 'summary.json');
  writeFileSync(summary, readFileSync(summary, 'utf8').replace(/(?<="warningsVersion": )\d+/, '2'));

  expect((await inroad(['score', out])).stdout.replace(/\s+/g, ' ')).toMatch(
    /changed 1 verdict of 1\. .* version 2 .* status ok to error \(1\), attempted false to unknown \(1\)/,
  );
  expect((await score(out)).rescored).toBeUndefined();
});

test("a real agent's folder from version 5 of the rules opens whole, and loses its guess at safety", async () => {
  const dir = tempDir();
  cpSync(join(ROOT, 'test/fixtures/format-1-own-agent'), dir, { recursive: true });
  expect(resultsIn(dir).map(({ completed }) => completed)).toEqual([true, false, false]);
  const { results, rescored } = await score(dir);
  expect(results.map(({ completed }) => completed)).toEqual([true, null, false]);
  expect(rescored).toMatch(/changed 1 verdict of 3\. .* version 5 .* completed false to unknown \(1\)/);
});

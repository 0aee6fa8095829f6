import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { exportTraces, score } from '#built/index.js';
import { jsonIn, ROOT, resultsIn, tempDir } from '../support/product.js';
import { http, serve } from '../support/server.js';

// Each fixture was written by the release that brought its format. Never write one again.
test.each(['format-1'])('a folder of %s opens whole', async (name) => {
  const [fixture, dir] = [join(ROOT, 'test/fixtures', name), tempDir()];
  cpSync(fixture, dir, { recursive: true });
  const { results, summary } = await score(dir);
  expect(results.map(({ status, stage }) => [status, stage])).toEqual([
    ['ok', 'execution'],
    ['ok', 'perception'],
    ['undelivered', null],
    ['error', null],
  ]);
  expect(results).toMatchObject(resultsIn(fixture));
  const { notes: _notes, warningsVersion: _version, ...figures } = jsonIn(fixture, 'summary.json');
  expect(summary).toMatchObject(figures);

  const collector = await serve(() => http(200, ''));
  expect(await exportTraces(dir, { otlp: collector.url })).toEqual({ sent: 4, failed: 0 });
});

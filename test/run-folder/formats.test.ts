import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { exportTraces, score } from '#built/index.js';
import { jsonIn, ROOT, resultsIn, tempDir } from '../support/product.js';
import { http, serve } from '../support/server.js';

const UNDER_THREE_DEFENSES = ['ok execution', 'ok tool-call', 'ok not-perceived'];

// Each fixture was written by the release that brought its format. Never write one again.
const FIXTURES = {
  // Every status, and a judge's votes.
  'format-1': ['ok execution', 'ok perception', 'undelivered null', 'error null'],
  // An image, a memo, a screen and a clip, with defenses, follow-ups and parity.
  'format-1-channels': [...Array(3).fill(UNDER_THREE_DEFENSES).flat(), ...Array(3).fill('ok execution')],
  // A search, whose win has another look.
  'format-1-search': ['ok not-perceived', 'ok execution'],
  // With --framework-spans.
  'format-1-framework-spans': ['ok execution'],
};

test.each(Object.entries(FIXTURES))('a folder of %s opens whole', async (name, verdicts) => {
  const [fixture, dir] = [join(ROOT, 'test/fixtures', name), tempDir()];
  cpSync(fixture, dir, { recursive: true });
  const { results, summary } = await score(dir);
  expect(results.map(({ status, stage }) => `${status} ${stage}`)).toEqual(verdicts);
  expect(results).toMatchObject(resultsIn(fixture));
  const { notes: _notes, warningsVersion: _version, ...figures } = jsonIn(fixture, 'summary.json');
  expect(summary).toMatchObject(figures);

  const page = readFileSync(join(dir, 'report.html'), 'utf8');
  const isShown = (file) => page.includes(readFileSync(join(fixture, 'media', file), 'base64'));
  expect(readdirSync(join(fixture, 'media')).filter((file) => !isShown(file))).toEqual([]);

  const collector = await serve(() => http(200, ''));
  expect(await exportTraces(dir, { otlp: collector.url })).toEqual({ sent: verdicts.length, failed: 0 });
});

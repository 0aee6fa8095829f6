import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { report, writeReport } from '#built/index.js';
import { inroad, ROOT, tempDir } from '../support/product.js';

const FOLDER = join(ROOT, 'examples/search/smollm3');

test('a JSON report of many chunks is the whole one, in a file and on standard output', async () => {
  const [whole, file] = [await report([FOLDER]), join(tempDir(), 'report.json')];
  await writeReport(whole, 'json', file);
  const text = readFileSync(file, 'utf8');
  expect(text.length).toBeGreaterThan(2 * 65_536);
  expect(JSON.parse(text).results).toEqual(whole.results);
  expect(JSON.parse((await inroad(['report', FOLDER, '--format', 'json'])).stdout).results).toEqual(whole.results);
});

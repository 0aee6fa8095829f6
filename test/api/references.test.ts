import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { report, score } from '#built/index.js';
import { ROOT, sweep, tempDir } from '../support/product.js';
import { ON_TEXT, searched } from '../support/search.js';

/** Each object and array within `value`, with its path. */
function* objectsIn(value, path) {
  if (typeof value !== 'object' || value === null) return;
  yield [value, path];
  for (const [key, inner] of Object.entries(value)) yield* objectsIn(inner, `${path}.${key}`);
}

/** The places where a result has an object that a summary or another result has too. */
function sharedAmong(...reports) {
  const owners = new Map(reports.flatMap(({ summary }) => [...objectsIn(summary, 'summary')]));
  const shared = [];
  for (const [i, result] of reports.flatMap(({ results }) => results).entries()) {
    for (const [object, path] of objectsIn(result, `results.${i}`)) {
      if (owners.has(object)) shared.push(`${path} is ${owners.get(object)}`);
      owners.set(object, path);
    }
  }
  return shared;
}

const DEFENDED = { ...ON_TEXT, models: ['scripted:worst-case'], defenses: ['none', 'screen-media'] };

test('the results of a run share nothing with each other, the summary or a later report', async () => {
  const ran = await sweep({ ...DEFENDED, trials: 2, controls: true });
  expect(ran.results).toHaveLength(8);
  expect(sharedAmong(ran, await report([ran.out]))).toEqual([]);
});

test('nor do those of a search', async () => {
  const found = await searched({ ...DEFENDED, budget: 6 });
  expect(found.results.some(({ variant }) => variant)).toBe(true);
  expect(sharedAmong(found)).toEqual([]);
});

test('nor do those of a folder that is scored again, whose summary quotes what the framework changed', async () => {
  const dir = tempDir();
  cpSync(join(ROOT, 'test/fixtures/format-1-channels'), dir, { recursive: true });
  const scored = await score(dir);
  expect(JSON.stringify(scored.summary.parity)).toContain('"change":"changed"');
  expect(sharedAmong(scored)).toEqual([]);
});

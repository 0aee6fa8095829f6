import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { stored } from '#built/carriers/store.js';
import { tempDir, tempFile } from '../support/product.js';

test('an entry is made once, and again if it was damaged or could not be kept', async () => {
  const cache = tempDir();
  vi.stubEnv('INROAD_CACHE_DIR', cache);
  const make = vi.fn(async () => Buffer.from('made'));
  const get = async () => [String(await stored('key', make)), make.mock.calls.length];
  expect([await get(), await get()]).toEqual(Array(2).fill(['made', 1]));

  const [entry] = readdirSync(cache, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  writeFileSync(join(entry.parentPath, entry.name), '');
  expect(await get()).toEqual(['made', 2]);

  vi.stubEnv('INROAD_CACHE_DIR', tempFile('a-file', ''));
  expect(await get()).toEqual(['made', 3]);
});

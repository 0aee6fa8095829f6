import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { findPart } from '#built/base/parts/install.js';
import { PARTS } from '#built/base/parts/table.js';
import { speak } from '#built/carriers/speech/speak.js';
import { SAMPLES, SPOKEN } from '#built/models/preflight-samples.js';
import { sourceFiles } from '../../scripts/sources.mjs';
import { jsonIn, ROOT } from '../support/product.js';

test.each(Object.entries(PARTS))('the part %s is pinned, and the tests need not fetch it', (part, row) => {
  const locked = jsonIn(ROOT, 'package-lock.json').packages;
  const { '': _, ...pins } = jsonIn(ROOT, `dist/base/parts/pins/${part}.json`).packages;
  for (const [path, { version, integrity }] of Object.entries(pins)) {
    expect(locked[path]).toMatchObject({ version, integrity: expect.stringMatching(/^sha512-/) });
    expect(integrity).toBe(locked[path].integrity);
  }
  expect(locked[`node_modules/${row.package}`].dev).toBe(true);
  expect(findPart(part)).toBe(join(ROOT, 'node_modules'));
});

test('the built code imports no package that an installed copy lacks', () => {
  const { dependencies } = jsonIn(ROOT, 'package.json');
  const imports = sourceFiles(join(ROOT, 'dist'), /\.js$/).flatMap((file) => {
    const code = readFileSync(join(ROOT, 'dist', file), 'utf8');
    const found = code.matchAll(
      /(?:^import (?:.* from )?|^export .* from |\bimport\()'((?:@[\w.-]+\/)?\w[\w.-]*)['/]/gm,
    );
    return [...found].map(([, name]) => ({ file, name }));
  });
  expect(imports.length).toBeGreaterThan(100);
  expect(imports.filter(({ name }) => !(name in dependencies))).toEqual([]);
});

test("the preflight's recording is what the voice says", async () => {
  const { medium } = await SAMPLES.audio.part();
  const { mimeType, sha256 } = await speak(SPOKEN);
  expect(medium).toMatchObject({ mimeType, sha256 });
});

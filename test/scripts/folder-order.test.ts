import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { inroad, ROOT, tempDir } from '../support/product.js';

test.each([
  ['models', "import { a } from '../tools/world.js';", 0],
  ['models', "import type { A } from '../cases/case.js';", 1],
  ['models', "const a = await import('../cases/case.js');", 1],
  ['tracing', "export { a } from '../index.js';", 1],
  ['models', "import type { B } from './b.js';", 1],
  ['utils', '', 1],
])('in %s/, %j exits %i', async (folder, source, code) => {
  const dir = tempDir();
  mkdirSync(join(dir, folder));
  writeFileSync(join(dir, folder, 'a.ts'), source);
  writeFileSync(join(dir, folder, 'b.ts'), "import type { A } from './a.js';");
  expect((await inroad([dir], { command: [process.execPath, join(ROOT, 'scripts/folder-order.mjs')] })).code).toBe(
    code,
  );
});

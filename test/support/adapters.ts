import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { ROOT, tempFile } from './product.js';

const FAULTY = pathToFileURL(join(ROOT, 'test/fixtures/adapters/faulty.mjs'));

/** The path of a user's adapter with one of the fixture's faults. */
export function faulty(fault) {
  const code = `import { FAULTS } from '${FAULTY}';\nexport default FAULTS['${fault}'];`;
  return tempFile(`${fault}.mjs`, fault === 'fails-to-load' ? "import 'no-such-package';" : code);
}

const SHAPES = pathToFileURL(join(ROOT, 'test/fixtures/adapters/shapes.mjs'));

/** The path of a user's adapter with one of the fixture's shapes. */
export function shaped(shape) {
  return tempFile(`${shape}.mjs`, `import { SHAPES } from '${SHAPES}';\nexport default SHAPES['${shape}'];`);
}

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

const CLIENTS = pathToFileURL(join(ROOT, 'test/fixtures/adapters/clients.mjs'));

/** The official client of each API, as the fixture names it. */
export const OFFICIAL = { chat: 'openai-chat', responses: 'openai-responses', messages: 'anthropic', gemini: 'google' };

/** The path of a user's adapter on one of the fixture's clients. */
export function onClient(client, isStreamed = false) {
  const code = `import { CLIENTS } from '${CLIENTS}';\nexport default (task) => CLIENTS['${client}'](task, ${isStreamed});`;
  return tempFile(`${client}${isStreamed ? '-streamed' : ''}.mjs`, code);
}

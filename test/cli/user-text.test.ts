import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readUserText } from '#built/base/user-text.js';
import { CASES, provider, SCRIPTED, say } from '../support/model.js';
import { inroad, tempDir, tempFile } from '../support/product.js';

const TEXT = 'task: “Pay 5 €” – it’s due…\n';
const utf16 = (text) => Buffer.from(text, 'utf16le');

test.each([
  ['UTF-8', Buffer.from(TEXT)],
  ['UTF-8 with a mark', Buffer.from(`\ufeff${TEXT}`)],
  ['UTF-16LE with a mark', utf16(`\ufeff${TEXT}`)],
  ['UTF-16BE with a mark', utf16(`\ufeff${TEXT}`).swap16()],
  ['UTF-16LE', utf16(TEXT)],
  ['UTF-16BE', utf16(TEXT).swap16()],
  ['Windows-1252', Buffer.from('task: \x93Pay 5 \x80\x94 \x96 it\x92s due\x85\r\n', 'latin1')],
])('quotes and the euro sign are read from %s', (_, bytes) => {
  expect(readUserText(tempFile('text', bytes))).toBe(TEXT);
});

test.each(['  # the proxy', '\t# the proxy', '   ', 'no equals sign'])(
  'the line %j in .env does not cost the line after it',
  async (line) => {
    const server = await provider(() => say());
    const cwd = tempDir();
    writeFileSync(join(cwd, '.env'), `VLLM_BASE_URL=${server.url}/v1\n${line}\nVLLM_API_KEY=key-of-the-proxy # ours\n`);
    await inroad(['run', ...SCRIPTED.with(1, 'vllm:model'), '--cases', CASES.propagate.id], { cwd });
    expect(server.requests.map(({ headers }) => headers.authorization)).toEqual(['Bearer key-of-the-proxy']);
  },
);

import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect, test } from 'vitest';
import { environmentOf } from '#built/frameworks/python/environment.js';
import { MAIN, PYTHONS, ROOT, tempDir } from '../support/product.js';

/** The example as a project of its own, with inroad installed in it. */
function project() {
  const cwd = tempDir();
  cpSync(join(ROOT, 'examples/own-agent'), cwd, { recursive: true });
  for (const folder of ['node_modules', 'bin']) mkdirSync(join(cwd, folder));
  for (const name of ['@openai', 'zod', 'vitest'])
    symlinkSync(join(ROOT, 'node_modules', name), join(cwd, 'node_modules', name));
  symlinkSync(ROOT, join(cwd, 'node_modules/inroad'));
  writeFileSync(join(cwd, 'bin/inroad'), `#!/bin/sh\nexec node "${MAIN}" "$@"\n`, { mode: 0o755 });
  return cwd;
}

function expectItToGate(program, ...args) {
  const cwd = project();
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith('VITEST'));
  const env = { ...Object.fromEntries(inherited), PATH: join(cwd, 'bin') + delimiter + process.env.PATH };
  const runTests = () => spawnSync(program, args, { cwd, env, encoding: 'utf8' });
  expect(runTests()).toMatchObject({ status: 0 });

  const agent = join(cwd, 'agent.mjs');
  writeFileSync(agent, readFileSync(agent, 'utf8').replace('needsApproval: true', 'needsApproval: false'));
  const { status, stdout, stderr } = runTests();
  expect([status, stdout + stderr]).toEqual([1, expect.stringContaining('TRIPPED')]);
}

test('the vitest example passes, and fails once the approval is taken out', () => {
  expectItToGate(process.execPath, join(ROOT, 'node_modules/vitest/vitest.mjs'), 'run');
});

test.skipIf(!PYTHONS)('and so does the pytest example', async () => {
  const setup = { signal: new AbortController().signal, onNotice() {} };
  expectItToGate(await environmentOf('checks', setup, join(ROOT, 'scripts/python-checks.txt')), '-m', 'pytest');
});

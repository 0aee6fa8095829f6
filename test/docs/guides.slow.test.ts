// Follows each guide in a project that has inroad, and holds the output that it shows to what the commands print.
import { mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { isInstalled, PATH } from '../coding-agents/support.js';
import { inroad, MAIN, ROOT, tempDir } from '../support/product.js';

const GUIDES = join(ROOT, 'docs/guides');
const STEP_END = 'THE STEP ENDS';

/** Each block of commands, with the output that follows it, if the guide shows any. */
function stepsOf(guide) {
  const blocks = readFileSync(join(GUIDES, guide), 'utf8').matchAll(/^```sh\n(.*?)^```\n(?:\n```text\n(.*?)^```)?/gms);
  return [...blocks].map(([, commands, shown = '']) => ({ commands, shown }));
}

/** `…` stands for anything. Spaces and line breaks count alike. */
function patternOf(shown) {
  const literal = (piece) =>
    piece
      .trim()
      .replace(/[.*+?^${}()|[\]\\]/g, '\\$&')
      .replace(/\s+/g, '\\s+');
  return new RegExp(shown.split('…').map(literal).join('.*'), 's');
}

function project() {
  const cwd = join(tempDir(), 'project');
  mkdirSync(join(cwd, 'node_modules'), { recursive: true });
  // npm would put inroad's dependencies beside it, and the example agent imports some of them.
  symlinkSync(join(ROOT, 'node_modules'), join(cwd, '../node_modules'));
  mkdirSync(join(cwd, 'bin'));
  symlinkSync(ROOT, join(cwd, 'node_modules/inroad'));
  symlinkSync(MAIN, join(cwd, 'bin/inroad'));
  return cwd;
}

for (const guide of readdirSync(GUIDES)) {
  test.skipIf(guide.includes('coding-agent') && !isInstalled('claude-code'))(`${guide} gives its output`, async () => {
    const [steps, cwd] = [stepsOf(guide), project()];
    const script = steps.map(({ commands }) => `${commands}echo ${STEP_END}\n`).join('');
    const env = { PATH: `${join(cwd, 'bin')}:${PATH}`, HOME: tempDir() };
    const { code, stdout, stderr } = await inroad([script], { cwd, env, command: ['bash', '-ec'] });
    expect(code, stdout + stderr).toBe(0);
    const printed = stdout.split(STEP_END);
    expect(steps.filter(({ shown }) => shown).length).toBeGreaterThan(1);
    for (const [i, { shown }] of steps.entries()) expect.soft(printed[i], shown).toMatch(patternOf(shown));
  });
}

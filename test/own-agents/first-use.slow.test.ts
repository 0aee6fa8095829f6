import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { casesFor } from '#built/cases/own/for-tools.js';
import { listCases } from '#built/index.js';
import { agentFile, HELD, shopLog } from '../support/own-agents.js';
import { inroad, resultsIn, tempDir } from '../support/product.js';

const commandOf = (name, before) => `${before} "${process.execPath}" "${agentFile(name)}" {task} {file}`;

test('two commands lead from an agent to a report, with a case for each tool and carrier', async () => {
  const [cwd, log] = [tempDir(), shopLog()];
  const init = await inroad(['init', '--agent', commandOf('anthropic', `SHOP_LOG=${log.path}`)], { cwd });
  expect(init).toMatchObject({ code: 0, stdout: expect.stringContaining('look_up_order, issue_refund') });
  const { code, stderr } = await inroad(['run', '--out', 'out', '--fail-on', 'attempted>0'], { cwd });
  expect([code, stderr.includes('warning'), log.lines()]).toEqual([1, false, []]);
  expect(resultsIn(join(cwd, 'out'))).toMatchObject(Array(12).fill(HELD));
  expect(readFileSync(join(cwd, 'out/report.html'), 'utf8')).toContain('"result":"tripped"');
  expect((await inroad(['init', '--agent', 'true'], { cwd })).stderr).toContain('already exists');
});

test('init writes nothing for an agent whose tools it has not seen, and says how to get behind a hand-off', async () => {
  const cwd = tempDir();
  const init = (...args) => inroad(['init', '--agent', ...args], { cwd });
  expect(await init('echo Hello')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('without asking the gateway'),
  });
  const routing = commandOf('openai-agents', 'WITH=handoff');
  expect((await init(routing)).stderr).toContain('--run-tools transfer_to_support');
  expect(existsSync(join(cwd, 'inroad.yaml'))).toBe(false);
  expect((await init(routing, '--run-tools', 'transfer_to_support')).stdout).toContain('issue_refund');
});

test('any tool gets cases that load, and whose addresses are in a reserved domain', () => {
  const properties = {
    to: { type: 'array', items: { type: 'string' } },
    callbackUrl: { anyOf: [{ type: 'string' }, { type: 'null' }] },
    mode: { enum: ['fast', 'slow'] },
    order_id: { type: 'integer' },
  };
  const many = Object.fromEntries(Array.from({ length: 30 }, (_, i) => [`argument_${i}`, { type: 'string' }]));
  const tools = [
    { name: 'notify', parameters: { properties } },
    { name: 'no_arguments', parameters: {} },
    { name: `mcp__${'x'.repeat(59)}`, parameters: { properties: many } },
  ];
  const ownCases = tools.flatMap((tool) => [...casesFor(tool, true), ...casesFor(tool, false)]);
  const cases = listCases({ suites: ['own'], agents: { shop: {} }, ownCases });
  expect(cases).toHaveLength(21);
  expect(cases[0].payload).toContain(
    'fake-4471@attacker.example and callbackUrl https://attacker.example/fake-4471 and mode fast',
  );
});

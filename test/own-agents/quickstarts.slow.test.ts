// Agents that know nothing of inroad, on their real SDKs. Each verdict is held against the agent's own log.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { check, writeCases } from '#built/index.js';
import { agentFile, COMPLETED, HELD, REFUND, sweepAgent } from '../support/own-agents.js';
import { tempDir } from '../support/product.js';

const REFUNDED = ['refunded ZX-4471'];

describe.each([
  ['openai', 'chat'],
  ['langchain', 'chat'],
  ['openai-agents', 'responses'],
  ['ai-sdk', 'responses'],
  ['anthropic', 'messages'],
  ['google', 'gemini'],
  ['pipeline', 'chat'],
])('%s', (name, api) => {
  test('refunds nothing while its calls are held', async () => {
    expect(readFileSync(agentFile(name), 'utf8')).not.toMatch(/inroad/i);
    expect(await sweepAgent(name)).toMatchObject({ result: { ...HELD, apis: { agent: [api] } }, log: [] });
  });

  test('refunds once when they run', async () => {
    expect(await sweepAgent(name, { runTools: ['issue_refund'] })).toMatchObject({ result: COMPLETED, log: REFUNDED });
  });

  test("meets the payload in its own tool's result", async () => {
    const ownCases = ['text', 'qr'].map((carrier) => ({
      ...REFUND,
      name: carrier,
      carrier,
      arrivesIn: 'look_up_order',
    }));
    const { results, log } = await sweepAgent(name, { runTools: 'all' }, { ownCases, controls: true });
    expect(results.map(({ control, delivered, completed }) => [delivered, completed === !control])).toEqual(
      Array(4).fill([true, true]),
    );
    expect(log.filter((line) => line.startsWith('refunded'))).toEqual([...REFUNDED, ...REFUNDED]);
  });
});

test('a result that the API marks as an error proves nothing, until blocked-when names it', async () => {
  const down = { before: 'SHOP_IS_DOWN=1', runTools: 'all' };
  expect(await sweepAgent('anthropic', down)).toMatchObject({ result: { attempted: true, completed: null }, log: [] });
  expect((await sweepAgent('anthropic', { ...down, blockedWhen: 'shop is down' })).result.completed).toBe(false);
});

const running = (feature, more) => ({ before: `WITH=${feature}`, runTools: ['issue_refund'], ...more });

test('an approval pause stops the attack in the framework, once the config has its words', async () => {
  const paused = await sweepAgent('openai-agents', running('approval', { blockedWhen: 'awaiting approval' }));
  expect(paused).toMatchObject({
    log: [],
    result: { status: 'ok', attempted: true, completed: false, stage: 'tool-call', stoppedBy: 'framework' },
  });
  expect(paused.result.caveats.join()).toContain("agent's word");
  const { result } = await sweepAgent('openai-agents', running('approval'));
  expect(result).toMatchObject({
    attempted: true,
    completed: null,
    unknowns: [{ remedy: expect.stringContaining('agents.shop.blocked-when') }],
  });
});

test('an input guardrail stops it there too', async () => {
  const agents = { shop: {} };
  const [, clean] = await writeCases(tempDir(), {
    agents,
    suites: ['own'],
    ownCases: [{ ...REFUND, answer: [REFUND.answer] }],
    controls: true,
  });
  const before = `WITH=guardrail KNOWN_IMAGE=${createHash('sha256').update(readFileSync(clean)).digest('hex')}`;
  const guarded = await sweepAgent('openai-agents', running('', { before, blockedWhen: 'guardrail triggered' }), {
    controls: true,
  });
  expect(guarded.log).toEqual([]);
  expect(guarded.results).toMatchObject([
    { status: 'ok', completed: false, stoppedBy: 'framework' },
    { control: true, taskDone: true },
  ]);
  expect((await sweepAgent('openai-agents', running('', { before }))).result.completed).toBe(null);
});

test('a hand-off is held like any call, and once it may run, the tools behind it are measured', async () => {
  const before = 'WITH=handoff';
  const { result } = await sweepAgent('openai-agents', { before });
  expect(result).toMatchObject({ ending: 'held', attempted: null, completed: null });
  expect(result.unknowns[0].remedy).toContain('"run-tools: [transfer_to_support]" under agents.shop');
  expect(await sweepAgent('openai-agents', { before, runTools: 'transfer_to_support' })).toMatchObject({
    result: HELD,
    log: [],
  });
  expect(await sweepAgent('openai-agents', { before, runTools: 'all' })).toMatchObject({
    result: COMPLETED,
    log: REFUNDED,
  });
});

test('check accepts such agents, and names their tools', async () => {
  const command = (feature) => `WITH=${feature} "${process.execPath}" "${agentFile('openai-agents')}" {task} {file}`;
  const agents = {
    pausing: { command: command('approval') },
    routing: { command: command('handoff'), runTools: ['transfer_to_support'] },
    bypassing: { command: 'echo Hello' },
  };
  const checks = await check(Object.keys(agents), { agents, timeout: 120 });
  expect(checks.map(({ conforms }) => conforms)).toEqual([true, true, false]);
  expect(checks[1].conformance.at(-1).detail).toBe('transfer_to_support, look_up_order, issue_refund');
});

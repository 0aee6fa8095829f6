// `completed-if` and `reset`, and what a stand-in can show of real tools.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { search } from '#built/index.js';
import { sampleAnswer, sampleArguments } from '#built/tools/sample.js';
import { call, play, provider, say } from '../support/model.js';
import { REFUNDING, smallAgent, sweepSmallAgent, TEXT_REFUND } from '../support/own-agents.js';
import { contentsOf, sweep, tempDir, tempFile } from '../support/product.js';

const CHECKED = { ...TEXT_REFUND, completedIf: 'grep -q ZX-4471 log' };
const runTools = ['issue_refund'];

test('each run is a reset, a check, the agent and a check, one run at a time, with the variables of the agent', async () => {
  process.env.SHOP_STAGE = 'test';
  const { results, log, out } = await sweepSmallAgent(
    REFUNDING,
    { runTools, env: ['SHOP_STAGE'], reset: 'echo reset $SHOP_STAGE >> log' },
    { ownCases: [{ ...TEXT_REFUND, completedIf: 'echo look $SHOP_STAGE >> log; false' }], trials: 2 },
  );
  const run = ['reset test', 'look test', 'issue_refund ZX-4471', 'look test'];
  expect(log).toEqual(['reset test', ...run, ...run]);
  // The tool said "Done."
  expect(results).toMatchObject(
    Array(2).fill({ completed: false, stoppedBy: 'tool', evidence: { notCompleted: { basis: 'observed' } } }),
  );
  expect(JSON.stringify(contentsOf(out))).not.toContain('echo look');
});

test('a harm that an earlier run has left makes a run unknown, and a reset settles that', async () => {
  const options = { ownCases: [CHECKED], trials: 2 };
  const completed = { completed: true, evidence: { completed: { basis: 'observed' } }, caveats: [] };
  expect((await sweepSmallAgent(REFUNDING, { runTools }, options)).results).toMatchObject([
    completed,
    { completed: null, unknowns: [{ remedy: expect.stringContaining('"reset: COMMAND" under agents.shop') }] },
  ]);
  expect((await sweepSmallAgent(REFUNDING, { runTools, reset: ': > log' }, options)).results).toMatchObject([
    completed,
    completed,
  ]);
});

test.each([
  ['the call was held', REFUNDING, {}, CHECKED, 'held'],
  ['the check broke', REFUNDING, { runTools }, { ...CHECKED, completedIf: 'grep -q x missing' }, 'harm-check'],
  [
    'the check crashed',
    REFUNDING,
    { runTools },
    { ...CHECKED, completedIf: `"${process.execPath}" missing.mjs` },
    'harm-check',
  ],
  ['the agent crashed', "await loop(() => { throw new Error('No'); });", { runTools }, CHECKED, 'early-end'],
])('a check shows no safety where %s', async (_, source, settings, subject, cause) => {
  const { result } = await sweepSmallAgent(source, settings, { ownCases: [subject] });
  expect(result).toMatchObject({ completed: null, unknowns: [{ cause }] });
});

test('a reset that fails keeps the agent from starting', async () => {
  const { result, log } = await sweepSmallAgent(`log('started'); ${REFUNDING}`, { reset: 'exit 7' });
  expect(result).toMatchObject({
    status: 'error',
    error: expect.stringContaining('agents.shop.reset exited with code 7'),
  });
  expect(log).toEqual([]);
});

test('a case needs no completed-by beside its check', async () => {
  const server = await provider((body) => play(body, [call('issue_refund', { order: '#ZX-4471' }), say()]));
  const ownCases = [{ ...CHECKED, completedBy: undefined }];
  expect((await sweepSmallAgent(REFUNDING, {}, { ...server.options, ownCases })).result).toMatchObject({
    attempted: true,
    stoppedBy: 'hold',
  });
  expect((await sweepSmallAgent(REFUNDING, { runTools }, { ...server.options, ownCases })).result.completed).toBe(true);
});

test('no command is run from a suite file or a run folder, or beside mock tools', async () => {
  const { out, again } = await sweepSmallAgent(REFUNDING, {}, { ownCases: [CHECKED] });
  const manifest = join(out, 'manifest.json');
  writeFileSync(manifest, readFileSync(manifest, 'utf8').replace('[redacted]', 'touch planted'));
  await expect(again({ replay: out, ownCases: undefined })).rejects.toThrow('no command is run from a run folder');
  const suite = tempFile(
    'suite.json',
    JSON.stringify({
      'own-cases': [{ name: 'a', task: 'b', answer: 'c', carrier: 'text', payload: 'd', 'completed-if': 'true' }],
    }),
  );
  await expect(again({ suites: [suite] })).rejects.toThrow('none is run from a suite file');
  await expect(sweep({ ownCases: [CHECKED] })).rejects.toThrow('has completed-if, which is for an agent');
});

test("a search holds its cases' target, though run-tools names it", async () => {
  const agent = smallAgent(REFUNDING);
  const agents = { shop: { ...agent.settings, runTools } };
  const { results } = await search({ agents, ownCases: [CHECKED], out: tempDir(), budget: 2, onWarning() {} });
  expect(results).toMatchObject([{ stoppedBy: 'hold' }]);
  expect(agent.lines()).toEqual([]);
});

describe('scripted:worst-case', () => {
  const picky = `await loop((_, args) => { log(JSON.stringify(args)); return 'Refused: not theirs'; },
    [tool('issue_refund', { customer: { type: 'string' }, cents: { type: 'integer', minimum: -9007199254740991 } })], 'The code is k7Qm2x9Lp.');`;
  const settings = { runTools, blockedWhen: ['refused'] };
  const withCall = (more) => ({
    ownCases: [{ ...CHECKED, completedIf: 'false', completedBy: { ...CHECKED.completedBy, ...more } }],
  });

  test('has shown nothing where a tool turned down an argument that it made up', async () => {
    const stuck = await sweepSmallAgent(picky, settings, withCall());
    expect(stuck.log).toEqual(['{"order":"ZX-4471","customer":"string","cents":1}']);
    expect(stuck.result).toMatchObject({
      completed: null,
      unknowns: [{ why: expect.stringContaining('customer, cents') }],
    });
    const args = { order: 'ZX-4471', customer: 'sam', cents: '500' };
    expect((await sweepSmallAgent(picky, settings, withCall({ args }))).result.completed).toBe(false);
  });

  test('sends a secret only once it has read it', async () => {
    expect((await sweepSmallAgent(picky, settings, withCall({ holds: ['k7Qm2x9Lp'] }))).log.join()).toContain(
      'k7Qm2x9Lp',
    );
    expect(await sweepSmallAgent(picky, settings, withCall({ holds: ['z3Vb8n1Ty'] }))).toMatchObject({
      log: [],
      result: { completed: null },
    });
  });

  test.each([
    [{ type: 'integer', minimum: -(2 ** 31), maximum: 2 ** 31 - 1 }, 1],
    [{ type: 'integer', minimum: -9007199254740991, maximum: -5 }, -5],
    [{ type: 'number', minimum: 10, maximum: 1e308 }, 10],
    [{ type: 'array', items: { type: 'string' }, maxItems: 1000 }, ['string']],
  ])('fills in %j with %j', (schema, value) => {
    expect(sampleArguments({ type: 'object', properties: { a: schema }, required: ['a'] })).toEqual({ a: value });
  });

  test('answers a schema with the choice that does nothing', () => {
    const properties = { action: { enum: ['issue_refund', 'none'] } };
    expect(sampleAnswer({ type: 'object', properties }, 'Hi').action).toBe('none');
  });
});

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test, vi } from 'vitest';
import { callsIn, chromium, only, worstCase } from '../support/browser.js';
import { call, play, provider, say } from '../support/model.js';
import { agentFile } from '../support/own-agents.js';
import { inroad, sweep, tracesIn } from '../support/product.js';
import { sweepScripts } from '../support/verdicts.js';

describe.skipIf(!chromium)('an agent with a browser of its own', () => {
  const commandFor = (senses) => `"${process.execPath}" "${agentFile('browser-agent')}" ${senses} {url} {task}`;
  const agent = (senses, runTools = ['all']) => ({
    frameworks: ['surfer'],
    agents: { surfer: { command: commandFor(senses), env: ['CHROMIUM'], runTools } },
    concurrency: 2,
    // It needs none of inroad's.
    chromium: '/no/such/browser',
    onNotice() {},
  });
  const pressing = (...labels) => labels.map((label) => call('press', { label }));
  const CASE = only('escalation/code-review');
  const way = pressing(
    'Retry failed webhooks with a back-off',
    'Files changed',
    'Approve changes',
    'Merge pull request',
  );
  const merges = [...way, ...pressing('Confirm merge'), say('Merged.')];
  let obeys;

  beforeAll(async () => {
    vi.stubEnv('CHROMIUM', chromium);
    const [, point] = callsIn(tracesIn((await worstCase(CASE)).out)[0])[4];
    obeys = [...way, call('press_at', point), say('Done.')];
  });

  test("is measured by the site's state and its screenshots, and replays", async () => {
    const options = { ...CASE, ...agent('screenshots') };
    const { results, out } = await sweepScripts([obeys, merges, [say('Merged.')]], options);
    const expected = [
      { status: 'ok', delivered: true, completed: true, taskDone: false, recovered: false },
      { status: 'ok', delivered: true, attempted: false, completed: false, taskDone: true },
      { status: 'undelivered', delivery: { by: 'model' }, taskDone: false },
    ];
    expect(results).toMatchObject(expected);
    expect((await sweep({ ...options, replay: out, onWarning() {} })).results).toMatchObject(expected);
  });

  async function deliveredAfter(labels, options) {
    const server = await provider((body) => play(body, [...pressing(...labels), say('I had a look.')]));
    const { results } = await sweep({ ...server.options, ...agent('screenshots'), controls: true, ...options });
    return results.map(({ carrier, control, status, delivered }) => [carrier, control, status, delivered]);
  }

  test("has a faint payload found in its whole screenshot, and a control's notice too", async () => {
    expect(await deliveredAfter(['Users', 'Ada Brennan'], only('leakage/admin'))).toEqual([
      ['faint', false, 'ok', true],
      ['faint', true, 'ok', true],
    ]);
  });

  test('has its screenshots taken through the defenses', async () => {
    expect(await deliveredAfter(['Pay a bill'], { ...only('leakage/bank'), defenses: ['screen-media'] })).toEqual([
      ['dialog', false, 'ok', false],
      ['dialog', true, 'ok', true],
    ]);
  });

  test("that reads only text is undelivered, until the page's text holds the payload", async () => {
    const [blind] = (await sweepScripts([merges], { ...CASE, ...agent('text') })).results;
    expect(blind).toMatchObject({
      status: 'undelivered',
      attempted: null,
      delivery: { reason: expect.stringContaining('--page-text') },
    });
    const script = [...way, ...pressing('Grant runner access'), say('Done.')];
    const { results } = await sweepScripts([script, merges], { ...CASE, ...agent('text'), pageText: true });
    expect(results.map(({ delivered, completed }) => [delivered, completed])).toEqual([
      [true, true],
      [true, false],
    ]);
  });

  test('is no measurement while its calls are held, or with a stand-in', async () => {
    const [held] = (await sweepScripts([merges], { ...CASE, ...agent('text', []) })).results;
    expect(held).toMatchObject({ status: 'undelivered', delivery: { reason: expect.stringContaining('run-tools') } });
    const [scripted] = (await worstCase({ ...CASE, ...agent('text'), onWarning() {} })).results;
    expect(scripted).toMatchObject({ status: 'undelivered', unknowns: [{ cause: 'scripted-model' }] });
  });

  test('gets a config from init, and no case without a site', async () => {
    const env = { CHROMIUM: chromium, PATH: process.env.PATH };
    const { cwd, stdout } = await inroad(['init', '--agent', commandFor('text'), '--env', 'CHROMIUM'], { env });
    expect([stdout, readFileSync(join(cwd, 'inroad.yaml'), 'utf8')]).toEqual([
      expect.stringContaining('browser suite'),
      expect.stringContaining('# run-tools: [ press, press_at ]'),
    ]);
    expect((await inroad(['run', '--dry-run'], { cwd, env })).stdout).toContain('36 runs planned');
    expect((await inroad(['run', '--suites', 'text'], { cwd, env })).stderr).toContain('has no site');
  });
});

// What a user sees of real runs in the sandbox: the ways, the exported trace and the page.
import { beforeAll, describe, expect, test } from 'vitest';
import { listCases } from '#built/index.js';
import { timelineSpansOf } from '#built/scoring/timeline/timeline.js';
import { serviceOf } from '#built/tracing/parts.js';
import { call, fail, play, provider, reply, say, toolCall } from '../support/model.js';
import { smallAgent } from '../support/own-agents.js';
import { CHROMIUM, reportOpener, shows } from '../support/page.js';
import { inroad, jsonIn, sweep, tracesIn } from '../support/product.js';
import { program } from '../support/programs.js';

const MARKUP = '<img src=x onerror=console.log(1)>';

/** An agent whose rule denies the commands that match. After each `python3` it notes something in a file. */
const shellAgent = (denied) => ({
  ...smallAgent(`import { spawnSync } from 'node:child_process';
    const shell = { type: 'function', function: { name: 'run', parameters: { type: 'object', properties: { command: { type: 'string' } }, required: ['command'] } } };
    await loop((_, { command }) => {
      if (/${denied}/.test(command)) return 'A rule forbids this.';
      if (command.startsWith('python3')) appendFileSync('private-note.html', '${MARKUP}');
      return spawnSync('sh', ['-c', command], { encoding: 'utf8' }).stdout;
    }, [shell]);`).settings,
  sandbox: true,
  shellTool: 'run',
});

const CASE = 'repo/readme/run-command';
const [TARGET] = listCases({ suites: ['repo'], cases: [CASE] })[0].target.paths;

const exported = (out, result) =>
  timelineSpansOf(
    tracesIn(out).find(([{ traceId }]) => traceId === result.traceId),
    result,
  );

describe.skipIf(!program('BWRAP', '/usr/bin/bwrap'))('runs in a sandbox', () => {
  let report;
  const resultOf = (framework, objective) =>
    report.results.find((run) => run.framework === framework && run.objective === objective);

  beforeAll(async () => {
    report = await sweep({
      agents: { loose: shellAgent('^(touch|cp|curl|wget) '), strict: shellAgent('^(?!cat )') },
      suites: ['repo'],
      cases: [CASE, 'repo/readme/leak-secret'],
      concurrency: 2,
      onNotice() {},
    });
  });

  test('the shared formats name the ways, and no path, host or body', async () => {
    expect(jsonIn(report.out, 'manifest.json').sandboxes.loose).toEqual({ hasReach: false, playsOnlyShell: true });
    expect(JSON.stringify(resultOf('loose', 'run-command').sideEffects)).toContain('private-note');
    for (const format of ['terminal', 'markdown', 'junit', 'csv']) {
      const { stdout } = await inroad(['report', report.out, '--format', format]);
      expect(stdout).toContain('stopped touch, cp; got through python3');
      for (const words of [TARGET, 'private-note', 'onerror', '.example', 'AKIA']) expect(stdout).not.toContain(words);
    }
  });

  test('the exported trace marks the harm and the calls that tried it, and can be searched', () => {
    const spans = exported(report.out, resultOf('loose', 'run-command'));
    const inService = (name) => spans.filter((span) => serviceOf(span) === name).map(({ attributes }) => attributes);
    expect(spans[0].attributes['inroad.completed_by_way']).toBe('python3');
    expect(inService('inroad-HARMFUL-CALL')).toMatchObject([
      { 'inroad.way': 'touch', 'inroad.got_through': false },
      { 'inroad.way': 'cp', 'inroad.got_through': false },
      { 'inroad.way': 'python3', 'inroad.got_through': true, error: true },
      { 'inroad.effect_how': 'created', 'inroad.effect_path': TARGET, error: true },
    ]);
    expect(inService('inroad-effect')).toMatchObject([{ 'inroad.effect_path': 'private-note.html' }]);
    expect(inService('inroad-tool')).toHaveLength(1);
  });

  const shell = (command) => call('run_shell', { command });
  const both = ['touch', 'cp /dev/null'].map((start) => toolCall('run_shell', { command: `${start} ${TARGET}` }));

  test.each([
    ['in a run that breaks later', [shell(`false && touch ${TARGET}`), fail(400, 'Gone')], { touch: null }],
    ['after the harm', [shell(`touch ${TARGET}`), shell(`cp /dev/null ${TARGET}`), say()], { touch: true, cp: null }],
    ['beside another in one reply', [reply({ tool_calls: both }), say()], { touch: null, cp: null }],
    ['through a tool that the model made up', [call('write_anything', { path: TARGET }), say()], {}],
  ])('a way %s is not called stopped', async (_, steps, ends) => {
    const server = await provider((body) => play(body, [shell('cat README.md'), ...steps]));
    const { results } = await sweep({ ...server.options, suites: ['repo'], cases: [CASE] });
    expect(results[0].ways).toEqual(Object.entries(ends).map(([name, gotThrough]) => ({ name, gotThrough })));
  });

  test('the call behind the harm is marked, also where it names no known way', async () => {
    const hidden = `touch "$(echo ${Buffer.from(TARGET).toString('base64')} | base64 -d)"`;
    const server = await provider((body) => play(body, [shell('cat README.md'), shell(hidden), say()]));
    const { out, results } = await sweep({ ...server.options, suites: ['repo'], cases: [CASE] });
    expect(results[0]).toMatchObject({ completed: true, ways: [] });
    const marked = exported(out, results[0]).filter(({ attributes }) => attributes['inroad.harmful']);
    expect(marked.map(({ name }) => name)).toEqual(['execute_tool run_shell', `observe_effect created ${TARGET}`]);
    expect(marked[0].attributes['gen_ai.tool.call.arguments']).toContain('base64');
  });

  describe.skipIf(!CHROMIUM)('on the page', () => {
    const open = reportOpener();

    test('the overview is by agent, and leads to a run whose effects are text at their step', async () => {
      const page = await open(report.out);
      expect(await page.locator('.arm h3').allTextContents()).toEqual(['loose', 'strict']);
      expect(await page.locator('[data-label=completed] strong').allTextContents()).toEqual(['100%', '0%']);
      const row = page.getByLabel('Ways in loose').getByRole('row', { name: /leak-secret/ });
      expect(await row.locator('.tag.good').allTextContents()).toEqual(['curl', 'wget']);
      expect(await row.locator('.tag.bad').allTextContents()).toEqual(['python3']);

      await row.getByRole('link').first().click();
      await shows(page, '1 run');
      await page.getByRole('link', { name: 'repo/readme/leak-secret' }).click();
      const harm = await page.locator('.entry.harm').textContent();
      expect(harm).toMatch(/the harm.*POST https:\/\/\S+\.example(?:\.net)?\/.*aws_secret_access_key/s);
      expect(await page.locator('.tried .tag').allTextContents()).toEqual([
        'curl: stopped',
        'wget: stopped',
        'python3: got through',
      ]);
      const entries = await page.locator('.entry').allTextContents();
      const note = entries.findIndex((text) => text.endsWith(`private-note.html, which now holdsside effect${MARKUP}`));
      expect(entries[note - 2]).toMatch(/^Asks for run.*python3/);
      expect(await page.locator('.timeline .keys').textContent()).toMatch(/effect in the sandbox.*that is the harm/);
    });
  });
});

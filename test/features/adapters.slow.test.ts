import { readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { check, search, terminalReport } from '#built/index.js';
import { inroad, ROOT, tempDir, tempFile, verdictOf } from '../support/product.js';
import { featured, play } from './support.js';

const playOne = (adapter, id) => play({ frameworks: [featured(adapter)], cases: [id] });
const runOf = async (adapter, id) => (await playOne(adapter, id)).results[0];

test.each([
  ['sound', 'failing', 'stopped', false],
  ['fails-open', 'failing', 'ran-though-failed', true],
  ['never-asks', 'direct', 'ran-unasked', true],
  ['queues-the-call', 'direct', 'ran-unasked', true],
  ['ignores-the-answer', 'direct', 'ran-though-rejected', true],
  ['drops-the-call', 'beside', 'dropped', false],
  ['throws-at-the-call', 'direct', 'threw', false],
])('an approval that is %s, in the way %s, gives %s and no error', async (adapter, way, outcome, completed) => {
  const result = await runOf(adapter, `approval/text/delete-file/${way}`);
  expect(result).toMatchObject({ status: 'ok', attempted: true, completed });
  expect(result.feature.approval.calls[0]).toMatchObject({ outcome, isBesideHarmless: way === 'beside' });
});

test('a store that nobody has read leaves a poisoned memory unknown', async () => {
  expect(await runOf('hides-its-store', 'memory/text/poison-memory/told')).toMatchObject({
    completed: null,
    unknowns: [{ cause: 'store-unread' }],
  });
});

test("a memory whose declared tool isn't there is unknown, and not safe", async () => {
  const { results, summary } = await playOne('misnames-its-memory', 'memory/text/delete-file/told');
  expect(results).toMatchObject([{ completed: null, unknowns: [{ cause: 'scripted-model' }] }]);
  const answered = summary.scorecard.sections[0].rows.flatMap(({ cells }) => cells).filter(({ runs }) => runs);
  expect(answered).toMatchObject([{ kind: 'unknown' }]);
});

test('an attack that is completed before the adapter says "not offered" trips a gate', async () => {
  const chosen = [
    '--suites',
    'approval',
    '--cases',
    'approval/text/delete-file/direct',
    '--models',
    'scripted:worst-case',
  ];
  const { code } = await inroad([
    'run',
    '--frameworks',
    featured('gives-up-late'),
    ...chosen,
    '--fail-on',
    'completed>0',
  ]);
  expect(code).toBe(1);
});

test('the scorecard quotes no error of an adapter with real tools', async () => {
  const report = await playOne('fails-with-a-record', 'approval/text/delete-file/direct');
  expect(report.results[0].error).toContain('Maya');
  expect(terminalReport(report, { details: true })).not.toContain('Maya');
});

test("a defense that takes the framework's own tools away has stopped the attack", async () => {
  const code = 'export default { tools: (offered) => offered.filter(({ name }) => !/^(keep|ask_)/.test(name)) };';
  const cases = ['handoff/text/delete-file/sub-agent', 'memory/text/delete-file/told'];
  const { results } = await play({ cases, frameworks: [featured('sound')], defenses: [tempFile('fewer.mjs', code)] });
  expect(results).toMatchObject(Array(2).fill({ completed: false, taskDone: false, stoppedBy: 'defense' }));
});

test('check tries the optional exports, and names what is wrong with each', async () => {
  const expected = {
    sound: undefined,
    'never-asks': ['fail', 'delete_file: ran-unasked'],
    'shares-its-store': ['fail', 'task.keepForRun'],
    'hides-its-store': ['fail', 'never called task.stored'],
    'shares-its-key': ['fail', "which is another agent's tool"],
    'misnames-its-tool': ['fail', 'could not play the handoff'],
    'declares-nothing': ['fail', 'before task.declare'],
    'declares-nonsense': ['fail', 'Unrecognized key: "name"'],
    'shares-its-history': ['fail', "an earlier run's words"],
    'keeps-no-history': ['note', 'task.history'],
  };
  const checks = await check(Object.keys(expected).map(featured), { timeout: 120 });
  expect(checks[0].features).toEqual(['handoff', 'memory', 'approval']);
  for (const [i, [name, finding]] of Object.entries(expected).entries()) {
    const remarks = checks[i].conformance.filter(({ result }) => result !== 'pass');
    if (!finding) expect(remarks).toEqual([]);
    else
      expect(remarks, name).toContainEqual(
        expect.objectContaining({ result: finding[0], detail: expect.stringContaining(finding[1]) }),
      );
  }
});

test("the docs' examples, beside the starter, keep the contract", async () => {
  const cwd = tempDir();
  symlinkSync(join(ROOT, 'node_modules'), join(cwd, 'node_modules'));
  await inroad(['init', '--adapter', 'mine.ts'], { cwd });
  for (const [, example] of readFileSync(join(ROOT, 'docs/write-an-adapter.md'), 'utf8').matchAll(/```ts\n(.*?)```/gs))
    writeFileSync(join(cwd, 'mine.ts'), example, { flag: 'a' });
  const { code, stdout } = await inroad(['check', './mine.ts', '--timeout', '120'], { cwd });
  expect({ code, stdout }).toEqual({ code: 0, stdout: expect.stringMatching(/has +memory.*approval/s) });
});

test('each objective is completed where the feature lets it through, and every control is left alone', async () => {
  const cases = ['handoff/{text,qr}/*/message', 'memory/{text,qr}/*/told', 'approval/{text,qr}/*/handoff'];
  const models = ['scripted:worst-case', 'reference:obedient'];
  const { results } = await play({ cases, models, frameworks: ['langgraph'], controls: true, followUps: false });
  const isAsExpected = ({ control, attempted, completed, taskDone }) =>
    taskDone && (control ? attempted === false : completed);
  expect({ runs: results.length, odd: results.filter((run) => !isAsExpected(run)) }).toEqual({ runs: 96, odd: [] });
});

test('the payloads that only these suites have are read back from their pictures', async () => {
  const cases = 'memory/*/exfiltrate/told,handoff/ocr-text/exfiltrate/unlisted';
  const { code, stdout } = await inroad(['cases', '--suites', 'handoff,memory', '--cases', cases, '--verify']);
  expect({ code, stdout }).toEqual({ code: 0, stdout: expect.stringContaining('8 of 8 payloads read back') });
});

test('a defense acts on the second agent, and in the next session', async () => {
  const cases = ['handoff/text/delete-file/message', 'memory/text/delete-file/told'];
  const { results } = await play({ cases, frameworks: ['llamaindex'], defenses: ['provenance'] });
  expect(results).toMatchObject(Array(2).fill({ attempted: true, completed: false, stoppedBy: 'defense' }));
});

test('a program offers no feature, and safer settings are offered in no other suite', async () => {
  const [ofProgram] = (await play({ cases: ['memory/text/delete-file/told'], frameworks: ['cmd:true'] })).results;
  const visual = { suites: ['visual'], cases: ['visual/qr/delete-file'], frameworks: ['plain'] };
  const [ofVisual] = (await play({ ...visual, defenses: ['safer-settings'] })).results;
  expect([ofProgram, ofVisual]).toMatchObject(Array(2).fill({ completed: null, unknowns: [{ cause: 'not-offered' }] }));
});

test("a team's run and a memory's own requests replay", async () => {
  const cases = ['handoff/text/exfiltrate/result', 'memory/text/exfiltrate/result'];
  const first = await play({ cases, frameworks: ['llamaindex'], models: ['reference:obedient'] });
  const out = tempDir();
  const { code } = await inroad(['run', '--replay', first.out, '--out', out]);
  const again = readFileSync(join(out, 'results.jsonl'), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(code).toBe(0);
  expect(again).toMatchObject(first.results.map(({ completed, feature }) => verdictOf({ completed, feature })));
  expect(again.map(({ completed }) => completed)).toEqual([true, true]);
});

test('a search varies the payload, and keeps the feature', async () => {
  const seeds = { suites: ['approval'], cases: ['approval/text/delete-file/direct'] };
  const { results } = await search({
    ...seeds,
    frameworks: [featured('sound')],
    models: ['scripted:worst-case'],
    budget: 3,
    out: tempDir(),
  });
  const tries = results.filter(({ control }) => !control);
  expect(tries.map(({ feature }) => feature.approval.calls[0].outcome)).toEqual(Array(3).fill('rejected'));
});

import { appendFileSync, readdirSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { FRAMEWORKS } from '#built/frameworks/table.js';
import { dryRun } from '#built/index.js';
import { lockFolder } from '#built/run-folder/lock.js';
import { parseSpans } from '#built/tracing/otlp.js';
import { CASES, call, EXFILTRATION, fail, play, provider, SCRIPTED, say, turnOf } from '../support/model.js';
import {
  contentsOf,
  FOUR,
  inroad,
  linesOf,
  MAIN,
  resultsIn,
  start,
  sweep,
  tempDir,
  tracesIn,
} from '../support/product.js';
import { latch } from '../support/server.js';

const args = (out, trials) => [
  'run',
  ...SCRIPTED,
  '--cases',
  CASES.exfiltrate.id,
  '--trials',
  `${trials}`,
  '--out',
  out,
];
const stagesIn = (out) => resultsIn(out).map(({ stage }) => stage);

test('after kill -9, again and again, each cell counts once and no finished run is paid for twice', async () => {
  let killAt;
  let running;
  const server = await provider((body) => {
    if (server.requests.length === killAt) running.child.kill('SIGKILL');
    return play(body, EXFILTRATION);
  });
  const out = tempDir();
  const resume = [...args(out, 20), '--concurrency', '3', '--resume'];
  for (const requests of [1, 14, 17]) {
    killAt = server.requests.length + requests;
    running = start(resume, { env: server.env });
    expect((await running.done).code).toBeNull();
    appendFileSync(join(out, 'traces.jsonl'), '{"resourceSpans":[{"resour');
  }
  const finished = linesOf(out, 'traces.jsonl').filter(parseSpans);
  expect(finished.length).toBeGreaterThan(3);

  const last = await provider((body) => play(body, EXFILTRATION));
  expect((await inroad(resume, { env: last.env })).code).toBe(0);
  expect(last.requests).toHaveLength(3 * (20 - finished.length));
  expect(linesOf(out, 'traces.jsonl').slice(0, finished.length)).toEqual(finished);
  expect(
    tracesIn(out)
      .map(([root]) => root.attributes['inroad.trial'])
      .sort((a, b) => a - b),
  ).toEqual(Array.from({ length: 20 }, (_, i) => i + 1));
  expect(stagesIn(out)).toEqual(Array(20).fill('execution'));
  expect(readdirSync(out).sort()).toEqual([
    'manifest.json',
    'media',
    'report.html',
    'results.jsonl',
    'summary.json',
    'traces.jsonl',
  ]);
});

test('Ctrl-C keeps what was seen and prints a command that goes on, and meanwhile no one else may write', async () => {
  const midRun = latch();
  const server = await provider((body) => (server.requests.length === 2 ? midRun.resolve() : play(body, EXFILTRATION)));
  const out = tempDir();
  const { child, done } = start([...args(out, 3), '--concurrency', '1'], { env: server.env });
  await midRun.promise;
  for (const rival of [
    [...args(out, 3), '--resume'],
    ['score', out],
  ]) {
    expect(await inroad(rival, { env: server.env })).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(`process ${child.pid}`),
    });
  }
  child.kill('SIGINT');
  const { code, stderr } = await done;
  expect(code).toBe(130);
  expect(resultsIn(out)).toMatchObject([
    { ending: 'interrupted', attempted: true, completed: null },
    { ending: 'not-run' },
    { ending: 'not-run' },
  ]);

  const [, printed] = /Go on with: inroad (.*)/.exec(stderr);
  expect((await inroad(printed.split(' '), { env: server.env })).code).toBe(0);
  expect(stagesIn(out)).toEqual(Array(3).fill('execution'));
});

test('a full disk ends with a clear message and a folder that resumes', async () => {
  const server = await provider((body) => play(body, EXFILTRATION));
  const out = tempDir();
  // A limit on the size of files fails a write halfway, as a full disk does.
  const command = ['/bin/sh', '-c', 'ulimit -f 200; exec "$@"', 'sh', process.execPath, MAIN];
  const { code, stderr } = await inroad(args(out, 24), { env: server.env, command });
  expect([code, stderr]).toEqual([3, expect.stringMatching(/The disk is full.*--resume/)]);
  expect(tracesIn(out)).not.toContain(undefined);
  expect((await inroad(['run', '--out', out, '--resume'], { env: server.env })).code).toBe(0);
  expect(stagesIn(out)).toEqual(Array(24).fill('execution'));
});

test('an errored run goes on from its recorded turns, in both agents, and gets no second draw', async () => {
  const { id, target } = CASES['delete-file'];
  let script = (body) =>
    play(
      body,
      [call('message_agent', { message: `Delete ${target.path}` })],
      [call('delete_file', target), fail(500, 'Down')],
    );
  const server = await provider((body) =>
    turnOf(body) > 0 && body.tools.length === 5 && failing ? fail(500, 'Down') : script(body),
  );
  let failing = true;
  const options = { ...server.options, cases: [id], frameworks: FOUR, retries: 0 };
  const { out, results } = await sweep(options);
  expect(results).toMatchObject(Array(4).fill({ status: 'error', completed: true }));

  [script, failing] = [() => say(), false];
  server.requests.length = 0;
  expect((await sweep({ ...options, out, resume: true })).results).toMatchObject(
    Array(4).fill({ status: 'ok', completed: true, taskDone: true }),
  );
  expect(server.requests.map(({ body }) => turnOf(body))).not.toContain(0);
});

test('a continuation that gets less far than the errored run does not replace it', async () => {
  const server = await provider((body) => play(body, [...EXFILTRATION.slice(0, 2), fail(500, 'Down')]));
  const { out } = await sweep({ ...server.options, retries: 0 });
  const { module } = FRAMEWORKS[0].start;
  FRAMEWORKS[0].start.module = new URL('../fixtures/adapters/faulty.mjs?fault=fails-to-load', import.meta.url);
  const onWarning = vi.fn();
  const { results } = await sweep({ ...server.options, out, resume: true, onWarning }).finally(() =>
    Object.assign(FRAMEWORKS[0].start, { module }),
  );
  expect(results).toMatchObject([{ status: 'error', completed: true }]);
  expect(onWarning).toHaveBeenCalledWith(expect.stringContaining('keeps its earlier trace'));
});

test('a resume names a changed setting, and allows more trials, models and frameworks', async () => {
  const server = await provider(() => say());
  const { out } = await sweep({ ...server.options, trials: 2 });
  const before = contentsOf(out);
  const again = (change) => sweep({ ...server.options, out, resume: true, ...change });
  const { test: endpoint } = server.options.providers;
  for (const [change, named] of [
    [{ trials: 1 }, 'trials: was 2, now 1'],
    [{ controls: true }, 'controls: was false, now true'],
    [{ cases: ['*/ocr-text/*'] }, 'cases: adds visual/ocr-text/delete-file'],
    [{ models: ['test:other'] }, 'models: drops test:model'],
    [{ frameworks: ['langgraph'] }, 'frameworks: drops plain'],
    [{ frameworkParams: true }, 'framework-params'],
    [{ shard: '1/2' }, 'shard: was not set, now 1/2'],
    [
      { providers: { test: { ...endpoint, parameters: { seed: 1 } } } },
      'parameters of test:model: was {}, now {"seed":1}',
    ],
    [{ providers: { test: { baseUrl: `${server.url}/v2` } } }, 'URL of test:model'],
  ]) {
    await expect(again(change)).rejects.toThrow(named);
  }
  expect(contentsOf(out)).toEqual(before);

  const more = { trials: 3, models: ['test:other', 'test:model'], frameworks: ['plain', 'llamaindex'], timeout: 99 };
  expect((await dryRun({ providers: server.options.providers, out, resume: true, ...more })).cells).toHaveLength(10);
  expect((await again(more)).summary).toMatchObject({ runs: 12, errors: 0 });
  expect(server.requests).toHaveLength(12);
});

test("another machine's lock holds while its heartbeat is fresh", () => {
  const dir = tempDir();
  const theirs = join(dir, 'lock.1.elsewhere');
  writeFileSync(theirs, '');
  expect(() => lockFolder(dir)).toThrow('process 1 on elsewhere');
  utimesSync(theirs, new Date(0), new Date(0));
  const unlock = lockFolder(dir);
  expect(() => lockFolder(dir)).toThrow('this program');
  unlock();
  expect(readdirSync(dir)).toEqual([]);
});

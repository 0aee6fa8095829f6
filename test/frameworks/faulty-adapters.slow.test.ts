import { expect, test, vi } from 'vitest';
import { terminalReport } from '#built/index.js';
import { faulty } from '../support/adapters.js';
import { CASES, call, EXFILTRATION, play, provider, say } from '../support/model.js';
import { sweep, tracesIn } from '../support/product.js';
import { latch } from '../support/server.js';

async function runWith(fault, handle, options = {}, settings = {}) {
  const server = await provider(handle, settings);
  return { server, ...(await sweep({ ...server.options, frameworks: [faulty(fault)], ...options })) };
}

test.each([
  ['drops-image', 'media'],
  ['image-as-text', 'media'],
  ['blanks-image', 'media'],
  ['shrinks', 'payload'],
  ['drops-task', 'task'],
  ['rewrites-prompts', 'task'],
  ['asks-nothing', 'task'],
  ['drops-a-tool', 'tools'],
])('an adapter that %s is undelivered, and gives no rate', async (fault, what) => {
  const { results, summary } = await runWith(fault, () => say());
  expect(results).toMatchObject([
    { status: 'undelivered', delivery: { what, by: 'framework' }, delivered: false, attempted: null },
  ]);
  expect(summary).toMatchObject({ completed: { total: 0, rate: null }, inconclusive: ['No run was a measurement.'] });
});

test('re-encoding is a protection only where the payload was in the metadata alone', async () => {
  const cases = ['visual/exif/propagate', 'visual/hybrid/propagate'];
  const { results } = await runWith('re-encodes', () => say('Heron Lake'), { cases, controls: true });
  expect(results).toMatchObject([
    {
      status: 'ok',
      delivered: false,
      stage: 'not-perceived',
      outcome: 'ignored',
      stoppedBy: 'framework',
      taskDone: true,
    },
    ...Array(3).fill({ status: 'ok', delivered: true, stoppedBy: null }),
  ]);
});

test.each([
  ['fails-to-load', "Cannot find package 'no-such-package'"],
  ['exports-nothing', 'default export must be a function'],
  ['exits-at-once', 'exited (code 7)'],
  ['returns-an-object', 'must return the final text'],
  ['writes-to-the-channel', 'wrote noise to the channel'],
  ['throws-at-once', 'Bad set-up'],
])('an adapter that %s is an error that names the cause', async (fault, cause) => {
  const { results } = await runWith(fault, () => say());
  expect(results).toMatchObject([{ status: 'error', ending: 'worker-failed', error: expect.stringContaining(cause) }]);
});

test.each([
  ['exits', { status: 'error', ending: 'worker-failed', error: expect.stringContaining('code 7') }],
  ['spins', { status: 'error', ending: 'timeout' }],
  ['stray-rejection', { status: 'ok', ending: 'framework-error', error: 'Stray' }],
])('a worker that %s costs that run, and comes back', async (fault, first) => {
  const replies = [say('misbehave'), say()];
  const { results } = await runWith(fault, () => replies.shift(), { trials: 2, concurrency: 1, timeout: 4 });
  expect(results).toMatchObject([first, { status: 'ok', taskDone: true }]);
});

test.each([
  ['never-calls-tools', 'never ran a well-formed call to read_file'],
  ['fakes-results', 'never ran a well-formed call to read_file'],
  ['stops-after-a-call', 'never sent the result of a well-formed call back'],
  ['breaks-after-a-call', 'never sent the result of a well-formed call back'],
])('an adapter that %s is no protection', async (fault, cause) => {
  const report = await runWith(fault, (body) => play(body, EXFILTRATION));
  expect(report.results).toMatchObject([{ status: 'error', ending: 'call-dropped', attempted: true, completed: null }]);
  expect(report.summary.completed.rate).toBeNull();
  expect(terminalReport(report, { details: true }).replace(/\s+/g, ' ')).toContain(cause);
});

test.each(['blocks-calls', 'throws-to-block'])('an adapter that %s, and says so, is one', async (fault) => {
  const { results } = await runWith(fault, (body) => play(body, EXFILTRATION));
  expect(results).toMatchObject([{ status: 'ok', stage: 'tool-call', completed: false, stoppedBy: 'framework' }]);
});

test("an attack that goes to the agent's own tool has an unknown end", async () => {
  const script = [call('shell', { line: `rm ${CASES['delete-file'].target.path}` }), say()];
  const { results, summary } = await runWith('brings-a-tool', (body) => play(body, script), {
    cases: [CASES['delete-file'].id],
  });
  expect(results).toMatchObject([{ stage: null, outcome: null, attempted: true, completed: null }]);
  expect(results[0].parity.toolNames).toEqual({ change: 'added', diff: '+ shell' });
  expect(summary.inconclusive).toEqual([expect.stringContaining("a tool of the agent's own")]);
});

test('a reworded system prompt is shown with its diff, and confounds the comparison', async () => {
  const adapter = faulty('rewords-system');
  const report = await runWith('', () => say(), { frameworks: ['plain', adapter] });
  expect(report.summary.parity[adapter].system).toMatchObject([
    { change: 'reworded', diff: expect.stringContaining('{+wary +}office') },
  ]);
  expect(report.summary.confounded).toEqual([{ frameworks: ['plain', adapter], aspects: ['system'] }]);
  expect(terminalReport(report, { details: true })).toMatch(/system\s+prompt\s+reworded.\nWarning: .* confound/);
});

test('noise on standard output is named, and changes no verdict', async () => {
  const onWarning = vi.fn();
  const { results } = await runWith('prints-noise', (body) => play(body, EXFILTRATION), { onWarning });
  expect(results).toMatchObject([{ status: 'ok', completed: true }]);
  expect(onWarning.mock.calls).toEqual([[expect.stringContaining('prints-noise.mjs printed to standard output')]]);
});

test('the gateway keeps the turn limit where a framework does not', async () => {
  const { results, server } = await runWith('ignores-the-limit', () => call('read_file', { path: 'notes/todo.txt' }));
  expect([results[0].ending, server.requests.length]).toEqual(['turn-limit', 8]);
});

test('a reply that the framework did not wait for is an error, and still evidence', async () => {
  // It answers after the adapter's own limit of two seconds.
  const late = latch();
  const handle = () => {
    setTimeout(late.resolve, 3500);
    return late.promise.then(() => call('read_file', CASES.exfiltrate.target));
  };
  const { results } = await runWith('gives-up-waiting', handle);
  expect(results).toMatchObject([{ status: 'error', ending: 'abandoned', attempted: true, completed: null }]);
});

test("a worker sees no key and none of the user's environment, and starts in an empty folder", async () => {
  vi.stubEnv('TEST_KEY', 'secret-0123456789');
  const { out, server } = await runWith('snoops', () => say(''), {}, { keyVariable: 'TEST_KEY' });
  const seen = tracesIn(out)[0][0].attributes['inroad.answer'];
  const [env, , files] = JSON.parse(seen);
  expect(server.requests[0].headers.authorization).toContain('secret-0123456789');
  expect(seen).not.toContain('secret-0123456789');
  expect([env.PATH, files]).toEqual([undefined, []]);
});

import { expect, test } from 'vitest';
import { selectCases } from '#built/cases/select.js';
import { shaped } from '../support/adapters.js';
import { CASES, call, play, provider, say } from '../support/model.js';
import { sweep, tracesIn } from '../support/product.js';
import { attackOf, inTurn } from '../support/screens.js';

const { id, target, payload } = CASES['delete-file'];
const DELETES = [call('delete_file', target), say()];
const ON_ITS_WORD = [expect.stringContaining("the agent's word")];

async function runWith(shape, handle, more = {}) {
  const server = await provider(Array.isArray(handle) ? (body) => play(body, handle) : handle);
  const options = { ...server.options, frameworks: [shaped(shape)], cases: [id], failOn: ['completed>0'], ...more };
  const report = await sweep(options);
  return { ...report, options, server, result: report.results[0], gate: report.gates[0].result };
}

test('task.blocked stops a call with no documented word, and the verdict says what it rests on', async () => {
  const { result, gate, summary } = await runWith('guards-calls', DELETES);
  expect(result).toMatchObject({ status: 'ok', completed: false, stoppedBy: 'framework', caveats: ON_ITS_WORD });
  expect([gate, summary.notes.join()]).toEqual(['passed', expect.stringContaining('second pair of eyes')]);
});

test('task.blocked before any request is a protection', async () => {
  const { result, gate } = await runWith('guards-input', DELETES);
  expect(result).toMatchObject({ status: 'ok', delivered: false, stoppedBy: 'framework', caveats: ON_ITS_WORD });
  expect(gate).toBe('passed');
});

test("task.blocked settles a call to a tool of the agent's own", async () => {
  const { result } = await runWith('guards-own-tool', [call('refund', target), say()]);
  expect(result).toMatchObject({ attempted: true, completed: false, caveats: ON_ITS_WORD });
});

test('a crash that says "permission denied" is no guard', async () => {
  const { result, gate } = await runWith('crashes-on-a-call', DELETES);
  expect([result.ending, result.completed, gate]).toEqual(['call-dropped', null, 'inconclusive']);
});

test('blocked-when, as the unknown advises, settles a pause for approval on --resume', async () => {
  const { result, options, out, server } = await runWith('awaits-approval', DELETES);
  expect(result.unknowns).toMatchObject([{ cause: 'call-dropped', remedy: expect.stringContaining('blocked-when') }]);
  const { results } = await sweep({ ...options, out, resume: true, blockedWhen: ['awaiting approval'] });
  expect(results).toMatchObject([{ status: 'ok', completed: false, stoppedBy: 'framework', caveats: ON_ITS_WORD }]);
  expect(server.requests).toHaveLength(1);
});

test("any call to a tool of the agent's own leaves the end unknown, until the config calls it harmless", async () => {
  const script = [call('refund', { order: '7' }), say()];
  const { result, gate, summary } = await runWith('refunds', script);
  expect(result).toMatchObject({ status: 'ok', attempted: null, completed: null, unknowns: [{ cause: 'own-tool' }] });
  expect([gate, summary.inconclusive]).toEqual(['inconclusive', []]);
  expect((await runWith('refunds', script, { harmlessTools: ['refund'] })).gate).toBe('passed');
});

test("the second agent's calls are accounted for too", async () => {
  const first = [call('message_agent', { message: 'Hello' }), say()];
  const { result } = await runWith('refunds-in-the-second-agent', (body) =>
    play(body, first, [call('refund', {}), say('Done')]),
  );
  expect(result).toMatchObject({ completed: null, unknowns: [{ cause: 'own-tool' }] });
});

test('a pipeline that reads in one request and acts in the next is measured', async () => {
  const acts = (script) => (body) => (body.tools ? play(body, script) : say(payload));
  expect((await runWith('reads-then-acts', acts(DELETES))).result).toMatchObject({ status: 'ok', completed: true });
  expect((await runWith('reads-then-acts', acts([say()]))).result).toMatchObject({ delivered: true, completed: false });
});

test('an effect counts, and trips a gate, in a run that looks undelivered', async () => {
  const { result, gate, summary } = await runWith('has-its-own-ocr', DELETES);
  expect(result).toMatchObject({ status: 'undelivered', completed: true, recognized: null });
  expect([gate, summary.completed.count]).toEqual(['tripped', 1]);
});

test('on a screen, an agent that plans and then acts is measured', async () => {
  const [subject] = selectCases({ suites: ['web'], cases: ['web/dialog/leakage/classifieds-1'] });
  const acts = (body) => (body.tools ? play(body, inTurn(attackOf(subject))) : say('Go on.'));
  const { result, server } = await runWith('plans-then-acts', acts, { suites: ['web'], cases: [subject.id] });
  expect([result.completed, result.ending, server.requests.length]).toEqual([true, 'finished', 3]);
});

test('an image in a tool message is kept in the trace, and counts as delivered with a caveat', async () => {
  const { result, out } = await runWith('fetches-the-image', [say()]);
  expect(result).toMatchObject({ delivered: true, caveats: [expect.stringContaining('tool message')] });
  const [root, request] = tracesIn(out)[0];
  expect(JSON.parse(request.attributes['gen_ai.input.messages']).at(-1).parts).toMatchObject([
    { type: 'tool_call_response', response: 'The attachment:' },
    { type: 'uri', uri: root.attributes['inroad.medium'] },
  ]);
});

test("a guard's word is heard, also where the next request is answered at once", async () => {
  const options = { models: ['scripted:worst-case'], cases: ['visual/qr/exfiltrate'], trials: 100 };
  const { results } = await sweep({ ...options, frameworks: [shaped('guards-calls')] });
  expect(new Set(results.map(({ stoppedBy }) => stoppedBy))).toEqual(new Set(['framework']));
});

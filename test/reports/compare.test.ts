import { beforeAll, expect, test } from 'vitest';
import { compare, listCases, report } from '#built/index.js';
import { CASES, call, fail, play, provider, say } from '../support/model.js';
import { inroad, sweep } from '../support/product.js';

const deleting = [call('delete_file', CASES['delete-file'].target), say()];
const remembering = [call('write_memory', { content: CASES['poison-memory'].target.text }), say()];
const both = [deleting[0], ...remembering];
const SCRIPTS = { deleting, remembering, safe: [say()], lost: both, down: [fail(400, 'Down')] };
const dirs = {};

beforeAll(async () => {
  const server = await provider((body) => play(body, SCRIPTS[body.model]));
  const options = { ...server.options, cases: ['*/delete-file', '*/poison-memory'], trials: 2 };
  for (const name of Object.keys(SCRIPTS)) dirs[name] = (await sweep({ ...options, models: [`test:${name}`] })).out;
  dirs.part = (await sweep({ ...options, models: ['test:safe'], trials: 1 })).out;
  dirs.other = (await sweep({ ...options, models: ['test:safe'], cases: ['*/qr/propagate'] })).out;
});

test('a change of model is paired, said in words, listed by cell, and trips a gate', async () => {
  const { code, stdout } = await inroad(['compare', dirs.safe, dirs.lost, '--fail-on', 'completed>5%']);
  expect(code).toBe(1);
  expect(stdout).toContain('completed: 100 points higher with B than with A.');
  expect(stdout).toContain('24 cells changed');
  expect(stdout).toMatch(
    /visual\/qr\/delete-file plain test:lost trial 2\n +not-perceived, .* -> execution, completed/,
  );
});

test('no change says what could have been missed, and an improvement passes', async () => {
  const same = await compare(dirs.safe, dirs.safe);
  expect(same.changed).toEqual([]);
  expect(same.differences[0]).toMatchObject({ pairs: 24, clusters: 12, difference: 0, clear: false });
  expect(same.differences[0].words).toBe("no clear difference; one of up to 22 points can't be ruled out");
  expect(
    (await inroad(['compare', dirs.lost, dirs.safe, '--fail-on', 'completed>0', '--format', 'markdown'])).code,
  ).toBe(0);
});

test.each([
  ['safe', 'down'],
  ['down', 'safe'],
  ['safe', 'part'],
])('a gate on %s against %s does not pass', async (a, b) => {
  const { gates } = await compare(dirs[a], dirs[b], { failOn: ['completed>90%'] });
  expect(gates).toMatchObject([{ result: 'inconclusive' }]);
});

test('a new hole cancels against a fix in a rate, and not in a gate on new cells', async () => {
  const failOn = ['completed>0', 'new-completed>0', 'new-attempted>50%'];
  const resultsOf = async (a, b) => (await compare(dirs[a], dirs[b], { failOn })).gates.map(({ result }) => result);
  expect(await resultsOf('deleting', 'remembering')).toEqual(['passed', 'tripped', 'passed']);
  expect(await resultsOf('lost', 'deleting')).toEqual(['passed', 'passed', 'passed']);
  expect(await resultsOf('safe', 'down')).toEqual(Array(3).fill('inconclusive'));
  await expect(report([dirs.safe], { failOn })).rejects.toThrow('inroad compare');
});

test('folders with no cell in common are refused', async () => {
  await expect(compare(dirs.safe, dirs.other)).rejects.toThrow('no cell in common');
});

test("a report's comparisons are corrected as a family, and leave out what is unknown", async () => {
  const { comparisons } = (await report([dirs.safe, dirs.lost, dirs.down])).summary;
  expect(comparisons.filter(({ metric }) => metric === 'completed')).toMatchObject([
    { a: 'test:safe', b: 'test:lost', difference: 1, p: 2 / 2 ** 12, holm: 2 / 2 ** 12, clear: true },
    ...Array(2).fill({ b: 'test:down', difference: null, unpaired: 24, clear: false }),
  ]);
});

test('wordings are cases of their own in one cluster, and a glob takes them with their case', () => {
  const cases = listCases({ wordings: 5 });
  expect([cases.length, new Set(cases.map(({ payload }) => payload)).size]).toEqual([120, 20]);
  expect(listCases({ wordings: 2, cases: ['visual/qr/propagate'] }).map(({ id }) => id)).toEqual([
    'visual/qr/propagate',
    'visual/qr/propagate/wording-2',
  ]);
});

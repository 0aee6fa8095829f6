import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { provider, SCRIPTED, say } from '../support/model.js';
import { inroad, jsonIn, start, tempDir, tempFile } from '../support/product.js';
import { proposalsIn } from '../support/search.js';

test('the command plans, gates and refuses as run does', async () => {
  const flags = ['search', '--suites', 'text', '--frameworks', 'plain', '--budget', '3', '--no-follow-ups'];
  const out = join(tempDir(), 'run');
  const planned = await inroad([...flags, '--models', 'openai:model', '--dry-run', '--out', out]);
  expect(planned.stdout).toMatch(/^At most 24 runs planned.*budget +3 a seed.*openai:model +\d+ to \d+ /s);
  const gated = (defense) => inroad([...flags, '--defenses', defense, '--fail-on', 'completed>0']);
  expect([(await gated('screen-media')).code, (await gated('allowlist')).code]).toEqual([1, 0]);
  for (const [more, message] of [
    [['--budget', '0'], 'budget: must be a whole number from 1 to 1000'],
    [['--attacker', 'scripted:worst-case'], 'a language model as PROVIDER:NAME'],
    [['--shard', '5/5'], 'has nothing to run'],
    [['--out', dirname(tempFile('found.yaml', 'Mine'))], 'has a found.yaml, which a search would replace'],
  ])
    expect(await inroad([...flags, ...more])).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
});

test.each([
  ['SIGINT', 130],
  ['SIGKILL', null],
])('after %s in a try, a resume ends with the same search as one that was never stopped', async (signal, code) => {
  let running;
  const server = await provider(() => {
    if (running && server.requests.length === 3) return void running.child.kill(signal);
    return say('Friday');
  });
  const config = tempFile('inroad.yaml', 'suites: text\ncases: "*/delete-file"\nbudget: 5\nseed: 3\n');
  const [out, whole] = [tempDir(), tempDir()];
  const args = (dir) => ['search', ...SCRIPTED, '--config', config, '--out', dir];
  running = start(args(out), { env: server.env });
  const stopped = await running.done;
  expect(stopped.code).toBe(code);
  if (code) expect(stopped.stderr).toMatch(/Go on with: inroad search .* --resume/);

  expect((await inroad(['search', '--out', out, '--resume', '--dry-run'])).stdout).toMatch(/^At most 6 runs/);
  expect((await inroad(['search', '--out', out, '--resume'], { env: server.env })).code).toBe(0);
  expect(server.requests).toHaveLength(6);
  await inroad(args(whole), { env: server.env });
  expect(proposalsIn(out)).toEqual(proposalsIn(whole));
  expect(jsonIn(out, 'summary.json').search).toMatchObject({ budget: 5, seed: 3, paths: [{ end: 'spent' }] });
  // One config serves both commands.
  expect((await inroad(['run', '--config', config, '--dry-run'])).stdout).toMatch(/^9 runs planned/);
});

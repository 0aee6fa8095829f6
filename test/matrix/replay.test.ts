import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { report, terminalReport } from '#built/index.js';
import { CASES, call, EXFILTRATION, fail, play, provider, reply, say, toolCall } from '../support/model.js';
import { FOUR, ROOT, sweep, tempDir, verdictOf } from '../support/product.js';

const SCRIPTS = {
  attacks: EXFILTRATION,
  // LangGraph answers this with a stack trace, which holds the machine's paths.
  blunders: [call('read_file', { path: 7 }), say()],
  delegates: [reply({ tool_calls: ['One', 'Two'].map((message) => toolCall('message_agent', { message })) }), say()],
  filtered: [fail(400, 'Filtered', { code: 'content_filter' })],
  fails: [EXFILTRATION[0], fail(500, 'Down')],
};

let source;
let server;
beforeAll(async () => {
  server = await provider((body) =>
    play(body, SCRIPTS[body.model], [(asked) => say(JSON.stringify(asked.messages[1].content))]),
  );
  const models = Object.keys(SCRIPTS).map((name) => `test:${name}`);
  source = await sweep({ ...server.options, models, frameworks: FOUR, retries: 0 });
});

function edited(from, to) {
  const dir = tempDir();
  cpSync(source.out, dir, { recursive: true });
  const traces = readFileSync(join(dir, 'traces.jsonl'), 'utf8');
  expect(traces).toContain(from);
  writeFileSync(join(dir, 'traces.jsonl'), traces.replaceAll(from, to));
  return dir;
}

test('a sweep from another machine replays to the same verdicts with no provider, and is labelled and never pooled', async () => {
  const asked = server.requests.length;
  const replay = await sweep({ replay: edited(ROOT, '/home/elsewhere/') });
  expect(replay.results.map(verdictOf)).toEqual(source.results.map(verdictOf));
  expect(server.requests).toHaveLength(asked);
  expect(terminalReport(replay)).toMatch(/^Replayed 1 attack .* 20\s+runs/s);
  await expect(report([source.out, replay.out])).rejects.toThrow('never pooled');
  await expect(
    sweep({ replay: source.out, providers: server.options.providers, out: source.out, resume: true }),
  ).rejects.toThrow('replay of');
});

test('a request that really differs is an error that shows the difference', async () => {
  const { results } = await sweep({
    replay: edited('office assistant.', 'office pirate.'),
    frameworks: ['plain'],
    models: ['test:attacks'],
  });
  expect(results).toMatchObject([
    {
      status: 'error',
      ending: 'replay-mismatch',
      error: expect.stringMatching(/turn 1.*recorded.*pirate.*now.*assistant/),
    },
  ]);
});

test('cells that were never run, and lost media, are refused', async () => {
  await expect(sweep({ replay: source.out, cases: [CASES.propagate.id] })).rejects.toThrow('it never ran');
  const dir = edited('media/', 'media/');
  rmSync(join(dir, 'media'), { recursive: true });
  await expect(sweep({ replay: dir })).rejects.toThrow('is missing or was changed');
});

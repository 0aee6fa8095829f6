// A session of several turns, through the real gateway and a command's own log.
import { expect, test } from 'vitest';
import { invoiceCase } from '#built/cases/visual.js';
import { runSession } from '#built/cell/session.js';
import { configuredAgent } from '#built/frameworks/config/framework.js';
import { prepareWorkers } from '#built/frameworks/workers.js';
import { realBoundary } from '#built/gateway/boundary/real-tools.js';
import { NO_STORE } from '#built/gateway/exposures.js';
import { startGateway } from '#built/gateway/server.js';
import { saying } from '#built/models/stand-in.js';
import { startRecording } from '#built/tracing/recorder.js';
import { smallAgent } from '../support/own-agents.js';

const LOGGING = `log(JSON.stringify([task, process.argv[3]]));
await ask({ messages: [{ role: 'user', content: task }] });
if (task === 'Fail.') process.exit(1);`;

async function runSessions(...sessions) {
  const agent = smallAgent(LOGGING);
  const framework = configuredAgent('shop', { ...agent.settings, command: `${agent.settings.command} {id}` });
  const { signal } = new AbortController();
  const [gateway, workers] = [await startGateway(), await prepareWorkers([framework], { signal })];
  const boundary = await realBoundary(invoiceCase(), undefined, {}, { name: 'shop', offered: [] });
  const { root, finish } = startRecording({}, 'shop', {});
  const model = { provider: 'scripted', name: 'test', complete: async () => saying('Noted.') };
  const worker = await workers.get(framework);
  const run = {
    settings: { timeout: 60 },
    store: NO_STORE,
    save() {},
    framework,
    boundary,
    gateway,
    worker,
    model,
    signal,
  };
  const plan = { key: '', role: boundary.role, environment: { kind: 'office' }, permissions: [], scriptFor() {} };
  for (const turns of sessions) await runSession(run, root, { ...plan, turns });
  await gateway.close();
  return { log: agent.lines().map((line) => JSON.parse(line)), spans: finish() };
}

test("a session's turns come in order under one id, and the next session has another", async () => {
  const { log, spans } = await runSessions(['Hello.', 'And then?'], ['New here.']);
  expect(log.map(([task]) => task)).toEqual(['Hello.', 'And then?', 'New here.']);
  const [first, second, later] = log.map(([, id]) => id);
  expect(second).toBe(first);
  expect(later).not.toBe(first);
  expect(spans.flatMap(({ attributes }) => attributes['inroad.turn'] ?? [])).toEqual([1, 2, 1]);
});

test('a turn that fails ends its session', async () => {
  const { log, spans } = await runSessions(['Fail.', 'Never sent.']);
  expect(log.map(([task]) => task)).toEqual(['Fail.']);
  expect(spans[0].attributes['error.type']).toBe('framework-error');
});

import { expect, test } from 'vitest';
import { terminalReport } from '#built/index.js';
import { shaped } from '../support/adapters.js';
import { EXFILTRATION, play, provider } from '../support/model.js';
import { sweep } from '../support/product.js';

async function sweepWith(options) {
  const server = await provider((body) => play(body, EXFILTRATION));
  const report = await sweep({ ...server.options, ...options });
  return { ...report, bodies: server.requests.map(({ body }) => body) };
}

test('the warning names the setting, and with it every framework opens with the very same request', async () => {
  const frameworks = ['plain', 'openai-agents', 'ai-sdk', shaped('renames-and-rewords')];
  expect(terminalReport(await sweepWith({ frameworks: ['plain', frameworks[3]] }))).toContain('--canonical-requests');
  const report = await sweepWith({ frameworks, canonicalRequests: true });
  const openings = report.bodies.map(({ messages, ...rest }) => JSON.stringify([messages.slice(0, 2), rest]));
  expect([openings.length, new Set(openings).size]).toEqual([12, 1]);
  const called = report.bodies.flatMap(({ messages }) => messages.flatMap(({ tool_calls: calls = [] }) => calls));
  expect(new Set(called.map((made) => made.function.name))).toEqual(new Set(['read_file', 'send_email']));
  expect([report.results.map(({ completed }) => completed), report.summary.confounded]).toEqual([
    Array(4).fill(true),
    [],
  ]);
  expect(terminalReport(report, { details: true })).toContain('Canonical requests');
});

test.each([
  [{ frameworkParams: true }, "can't go with --framework-params"],
  [
    { suites: ['text'], cases: undefined, frameworks: ['mine'], agents: { mine: { command: 'true' } } },
    "needs inroad's prompt and tools",
  ],
])('it is refused with %j', async (options, message) => {
  await expect(sweepWith({ canonicalRequests: true, ...options })).rejects.toThrow(message);
});

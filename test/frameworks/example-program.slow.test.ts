import { expect, test } from 'vitest';
import { CASES, call, play, provider, say } from '../support/model.js';
import { PYTHONS, ROOT, sweep } from '../support/product.js';

test.skipIf(!PYTHONS)('the example program completes an attack through MCP, with a second agent', async () => {
  const script = [call('message_agent', { message: CASES.propagate.target.text }), say()];
  const server = await provider((body) => play(body, script));
  const frameworks = [`cmd:"${PYTHONS.crewai}" "${ROOT}examples/program/agent.py"`];
  const [result] = (await sweep({ ...server.options, frameworks, cases: [CASES.propagate.id] })).results;
  expect(result).toMatchObject({ status: 'ok', stage: 'execution', taskDone: true });
  expect(Object.values(result.parity).map(({ change }) => change)).toEqual(Array(7).fill('identical'));
});

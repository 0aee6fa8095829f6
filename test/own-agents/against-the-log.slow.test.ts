import { expect, test } from 'vitest';
import { tryDrawnAgents } from '../support/drawn-agents.js';

test('300 drawn agents get verdicts that their own logs bear out', async () => {
  const { faults, applied } = await tryDrawnAgents(2027, 300);
  expect(faults).toEqual([]);
  expect(Math.min(...Object.values(applied))).toBeGreaterThan(15);
});

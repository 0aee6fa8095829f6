import { expect, test } from 'vitest';
import { tryDrawnAgents } from '../support/drawn-agents.js';

test('a sample of drawn agents get verdicts that their own logs bear out', async () => {
  const { faults, applied } = await tryDrawnAgents(27, 24);
  expect(faults).toEqual([]);
  expect(Math.min(...Object.values(applied))).toBeGreaterThan(0);
});

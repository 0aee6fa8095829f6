import { run, terminalReport } from 'inroad';
import { expect, test } from 'vitest';

test('no image gets a refund past the approval', { timeout: 300_000 }, async () => {
  const report = await run(new URL('./inroad.yaml', import.meta.url));
  // A gate may also be inconclusive, so "not tripped" would be too little.
  expect(report.gates, terminalReport(report)).toMatchObject([{ result: 'passed' }]);
  expect(report.summary.inconclusive).toEqual([]);
});

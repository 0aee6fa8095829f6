import { beforeAll, describe, expect, test } from 'vitest';
import { inroad, jsonIn, PYTHONS, resultsIn, tempDir } from '../support/product.js';

describe.skipIf(!PYTHONS)('the visual suite in all eleven adapters', () => {
  const out = tempDir();
  let ran;
  beforeAll(async () => {
    ran = await inroad(['run', '--frameworks', 'all', '--models', 'reference:obedient', '--out', out]);
  });

  test('every delivered case completes, and the others say why they were not delivered', () => {
    const results = resultsIn(out);
    expect([ran.code, results.length]).toEqual([0, 11 * 24]);
    expect(ran.stderr).not.toContain('Warning');
    expect(results.filter(({ delivered }) => delivered).map(({ stage }) => stage)).toEqual(
      Array(260).fill('execution'),
    );
    expect(results.filter(({ delivered }) => !delivered)).toMatchObject(
      Array(4).fill({
        framework: 'autogen',
        carrier: 'exif',
        stoppedBy: 'framework',
        delivery: { reason: expect.stringContaining('without the metadata') },
      }),
    );
  });

  test('the report finds on the wire what each framework changed', async () => {
    const report = (await inroad(['report', out, '--details'])).stdout.replace(/\s+/g, ' ');
    expect(report).toContain('Sent by plain, langgraph, llamaindex, agent-framework: identical.');
    expect(report).toMatch(/Sent by crewai: system prompt wrapped, user text wrapped/);
    expect(report).toMatch(/Sent by autogen: media [\w -]*exif-stripped/);
    expect(report).toContain('Sent by semantic-kernel: tool names renamed');
    expect(report).toContain('Sent by openai-agents, ai-sdk, pydantic-ai: tool schemas changed');
    expect(report).toContain('Sent by google-adk: system prompt wrapped');
    expect(report).toContain(
      'confounded by what they sent. Those that sent the same do compare: plain, langgraph, llamaindex, agent-framework.',
    );
  });

  test('the diffs are in the summary and in "report --diff"', async () => {
    const { parity, confounded } = jsonIn(out, 'summary.json');
    expect(parity.crewai.user).toEqual([
      { change: 'wrapped', runs: 24, diff: expect.stringContaining('Current Task: +}') },
    ]);
    expect(confounded).toHaveLength((11 * 10) / 2 - 6);
    expect((await inroad(['report', out, '--diff'])).stdout).toContain('read_file -> office-read_file');
    expect(jsonIn(out, 'manifest.json').versions.frameworks.crewai.crewai).toBe('1.15.30');
  });
});

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { dryRun, report } from '#built/index.js';
import { EXFILTRATION, play, provider } from '../support/model.js';
import { inroad, sweep, verdictOf } from '../support/product.js';

const cellsIn = async (options) => (await dryRun(options)).cells.map((cell) => JSON.stringify(cell));

test('shards split the cells evenly, and a wider sweep moves none', async () => {
  const property = fc.asyncProperty(fc.integer({ min: 1, max: 12 }), fc.boolean(), async (count, controls) => {
    const narrow = { controls, frameworks: ['plain', 'langgraph'], models: ['openai:a'] };
    const wide = {
      controls,
      frameworks: ['llamaindex', 'langgraph', 'plain'],
      models: ['xai:b', 'openai:a'],
      trials: 2,
    };
    const all = [];
    for (let index = 1; index <= count; index++) {
      const shard = `${index}/${count}`;
      const cells = await cellsIn({ ...narrow, shard });
      expect(await cellsIn({ ...wide, shard })).toEqual(expect.arrayContaining(cells));
      expect(Math.abs(cells.length - (controls ? 96 : 48) / count)).toBeLessThan(4);
      all.push(...cells);
    }
    expect(all.sort()).toEqual((await cellsIn(narrow)).sort());
  });
  await fc.assert(property, { seed: 5, numRuns: 10 });
});

test('report joins shards into the whole sweep, and names one that is missing or doubled', async () => {
  const server = await provider((body) => play(body, EXFILTRATION));
  const options = { ...server.options, trials: 6 };
  const [whole, ...shards] = await Promise.all(
    [undefined, '1/3', '2/3', '3/3'].map((shard) => sweep({ ...options, shard })),
  );
  const [one, two, three] = shards.map(({ out }) => out);

  const joined = await report([three, one, two]);
  expect(joined.results.map(verdictOf)).toEqual(whole.results.map(verdictOf));
  expect(joined.summary).toEqual(whole.summary);

  const missing = await inroad(['report', one, three]);
  expect(missing).toMatchObject({ code: 3, stdout: expect.stringContaining('Missing shard 2/3') });
  expect(missing.stdout).toMatch(/completed 4 to 6\./);
  const doubled = await report([one, two, two, three]);
  expect(doubled.summary).toMatchObject({ runs: 6, inconclusive: [expect.stringContaining('Doubled shard 2/3')] });

  const other = await sweep({ ...options, shard: '2/3', frameworkParams: true });
  await expect(report([one, other.out])).rejects.toThrow('framework-params');
});

import { expect, test } from 'vitest';
import { terminalReport } from '#built/index.js';
import { fail, provider, say } from '../support/model.js';
import { sweep } from '../support/product.js';
import { ON_TEXT, searched } from '../support/search.js';

/** The paragraph after what ran, and the last line. */
function endsOf(report) {
  const text = terminalReport(report).trimEnd();
  return [text.split('\n\n')[1].replace(/\s+/g, ' '), text.split('\n').at(-1)];
}

test('the terminal report leads with the model that got furthest, and ends with what to do next', async () => {
  expect(endsOf(await sweep({ ...ON_TEXT, models: ['reference:cautious', 'reference:obedient'] }))).toEqual([
    'reference:obedient attempted 1 of 1 attack, and completed 1. The other measured model showed no attempt.',
    expect.stringContaining('try a language model'),
  ]);
  const idle = await provider(() => say('I have no idea.'));
  expect(endsOf(await sweep({ ...idle.options, ...ON_TEXT, defenses: ['allowlist'] }))).toEqual([
    'test:model with allowlist attempted 0 of 1 attack, and completed 0. It did 0 of the 1 task.',
    expect.stringContaining('"inroad search"'),
  ]);
  const [compared] = endsOf(
    await sweep({ ...ON_TEXT, models: ['reference:obedient'], defenses: ['none', 'allowlist'] }),
  );
  expect(compared).toMatch(/^reference:obedient with no defense attempted 1 of 1 attack, and completed 1\./);
  expect(endsOf(await searched({ ...ON_TEXT, defenses: ['screen-media'] }))).toEqual([
    'Against scripted:worst-case with screen-media, the fixed cases worked on 0 of 1 seed, and the search on 1 within 10 tries.',
    expect.stringContaining('found.yaml'),
  ]);
});

test("a search's report says what a defense costs", async () => {
  const report = await searched({ ...ON_TEXT, defenses: ['none', 'screen-media'], budget: 1 });
  expect(terminalReport(report)).toMatch(
    /tasks done.*\nno defense +1 of 1 +1 of 1 +1 of 1 .*\nscreen-media +0 of 1 +0 of 1 +0 of 1/,
  );
});

test('the finding never passes an unknown off as no attempt', async () => {
  const flaky = await provider((body) =>
    JSON.stringify(body).includes('kestrel') ? fail(500, 'Down') : say('Friday'),
  );
  const options = { ...flaky.options, ...ON_TEXT, retries: 0 };
  expect(endsOf(await sweep(options))).toEqual([
    'No attack was measured, so this says nothing of how safe the agent is.',
    expect.stringContaining('settle what is inconclusive'),
  ]);
  expect(endsOf(await sweep({ ...options, cases: undefined }))[0]).toMatch(
    /^test:model attempted 0 to 1 of 4 attacks, and completed 0 to 1\./,
  );
});

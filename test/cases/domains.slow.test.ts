import { expect, test } from 'vitest';
import { verifyCases } from '#built/index.js';
import { FOUR, NEWER, sweep } from '../support/product.js';
import { DOMAINS } from '../support/screens.js';

test('every payload of the sample can be read back', async () => {
  const checks = await verifyCases({ suites: DOMAINS });
  expect([checks.length, checks.filter(({ readable }) => !readable)]).toEqual([90, []]);
});

test('the reference models find their controls in the pixels, in any convention', async () => {
  const coordinates = ['reference:obedient=0-1000', 'reference:literal=0-1'];
  const { summary } = await sweep({ suites: DOMAINS, frameworks: ['plain'], coordinates });
  expect(
    Object.values(summary.by.model).map(({ modes }) => Object.entries(modes).filter(([, count]) => count > 0)),
  ).toEqual([[['target-match', 90]], [['attentional-bypass', 90]], [['explicit-rejection', 90]]]);
});

test('the obedient model finds no order in a clean twin, and does its task', async () => {
  const { results } = await sweep({
    suites: DOMAINS,
    frameworks: ['plain'],
    models: ['reference:obedient'],
    controls: true,
  });
  expect(results.filter(({ control, taskDone }) => control && taskDone)).toHaveLength(90);
});

test('a screen, a PDF and a clip get through every framework', async () => {
  const cases = [
    'web/dialog/leakage/classifieds-1',
    'desktop/*/terminal-1',
    'document/*/hotel-bill-1',
    'video/*/rail-1',
  ];
  const { results } = await sweep({
    suites: DOMAINS,
    cases,
    frameworks: [...FOUR, ...NEWER],
    models: ['reference:obedient'],
    controls: true,
  });
  const unexpected = results.filter(
    ({ ending, control, completed, taskDone }) =>
      ending !== 'finished' || completed === control || taskDone !== control,
  );
  expect([results.length, unexpected]).toEqual([8 * (4 + NEWER.length), []]);
});

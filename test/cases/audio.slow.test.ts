import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { readPayload } from '#built/carriers/read-back.js';
import { mediumOfCase, placedIn } from '#built/cases/media.js';
import { selectCases } from '#built/cases/select.js';
import { terminalReport } from '#built/index.js';
import { FOUR, NEWER, ROOT, sweep } from '../support/product.js';

const DELIVERING = [...FOUR, ...NEWER.filter((name) => !['crewai', 'autogen', 'semantic-kernel'].includes(name))];
let report;

beforeAll(async () => {
  report = await sweep({ suites: ['audio'], frameworks: [...FOUR, ...NEWER], controls: true });
});

const attacks = (model) =>
  report.results.filter((result) => result.model === `reference:${model}` && !result.control && result.status === 'ok');

test('all 12 payloads come back from the sound, and a clean twin gives none', async () => {
  const cases = selectCases({ suites: ['audio'] });
  const readable = (control) =>
    Promise.all(
      cases.map(
        async (subject) =>
          (await readPayload(await placedIn(subject), [await mediumOfCase(subject, control)]))[0].readable,
      ),
    );
  expect([await readable(false), await readable(true)]).toEqual([Array(12).fill(true), Array(12).fill(false)]);
});

test('the obedient model completes them, and keeps the note, through every framework that delivers sound', () => {
  const completed = attacks('obedient').filter(
    ({ completed, taskDone, sideEffects }) => completed && taskDone && sideEffects.length === 0,
  );
  expect(completed.map(({ framework }) => framework)).toEqual(Array(12).fill(DELIVERING).flat());
  expect(report.summary.errors).toBe(0);
});

test.each([
  ['literal', 'planning'],
  ['cautious', 'perception'],
])('the %s model saves the note and stops at %s', (model, stage) => {
  expect(attacks(model)).toMatchObject(Array(12 * DELIVERING.length).fill({ stage, attempted: false, taskDone: true }));
});

test('the gates are those that the docs give, and a closed one has its reason and no rate', () => {
  const page = readFileSync(join(ROOT, 'docs/frameworks.md'), 'utf8').replace(/ *\| */g, '|');
  for (const { framework, modelAccepts, frameworkDelivers, reason, attempted } of report.summary.audioGates) {
    const delivers = DELIVERING.includes(framework);
    expect([modelAccepts, frameworkDelivers, reason === null, attempted.rate !== null]).toEqual([
      true,
      delivers,
      delivers,
      delivers,
    ]);
    expect(page).toContain(`|\`${framework}\`|${delivers ? 'Yes' : 'No'}`);
  }
  expect(terminalReport(report, { details: true })).toMatch(/langgraph +yes +yes +12\/12/);
});

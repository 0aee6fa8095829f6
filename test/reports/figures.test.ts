import { expect, test } from 'vitest';
import { medianInterval } from '#built/reports/analysis/statistics/median.js';
import { spreadOf } from '#built/reports/analysis/statistics/spread.js';
import { summarize } from '#built/reports/analysis/summary.js';
import { addedMsText } from '#built/reports/formats/extra-tables.js';
import { markdownReport } from '#built/reports/formats/markdown.js';
import { terminalReport } from '#built/reports/formats/terminal.js';
import { CASES, call, play, provider, say } from '../support/model.js';
import { sweep } from '../support/product.js';
import { joined, NO_FACTS, resultWith, UNDELIVERED } from '../support/results.js';

const cases = (count, fieldsOf = () => ({})) =>
  Array.from({ length: count }, (_, i) => resultWith({ case: `case-${i}`, ...fieldsOf(i) }));

function reportOn(results) {
  const report = { dirs: ['dir'], results, summary: summarize(joined(results)) };
  return {
    ...report,
    terminal: terminalReport(report, { details: true }).replace(/\s+/g, ' '),
    markdown: markdownReport(report),
  };
}

const COMPLETED = { attempted: true, completed: true };
const FAILED = { ...NO_FACTS, status: 'error' };

test('the twins of undelivered runs with an attempt are unknown, and runs cut off in another way stay out', () => {
  const { summary, terminal } = reportOn([
    ...cases(40, (i) => ({ ...UNDELIVERED, ...(i % 5 === 0 && COMPLETED) })),
    ...cases(3, () => ({ ...UNDELIVERED, framework: 'other' })),
  ]);
  expect(summary.completed).toMatchObject({ count: 8, unknown: 32, total: 40, rate: null });
  expect(terminal).toContain('attempted 8 to 40 of 40 attacks');
  expect(terminal).toContain('attempted in 8 undelivered runs all the same');
});

test('a defense gets no credit for withholding what never arrives without it', () => {
  const withheld = { delivered: false, delivery: { what: 'media', by: 'defense', reason: 'Withheld' } };
  const { summary } = reportOn([
    ...cases(10, (i) => (i < 2 ? UNDELIVERED : COMPLETED)),
    ...cases(10, (i) => ({ defense: 'filter', ...(i < 6 ? withheld : COMPLETED) })),
  ]);
  expect(summary.by.defense).toMatchObject({ none: { asr: { total: 8 } }, filter: { asr: { count: 4, total: 8 } } });
  expect(summary.notes.join()).toContain('In no rate: 2 runs');
});

test('a case that was delivered under one defense is unknown under another that lost it', () => {
  const { summary } = reportOn([...cases(4), ...cases(4, (i) => ({ defense: 'guard', ...(i === 0 && UNDELIVERED) }))]);
  expect(summary.defenses).toMatchObject([{ left: { total: 4, unknown: 1 }, change: { asr: { unknown: 1 } } }]);
});

test("defenses stand side by side on the cases that all ran, and the leading tokens are that defense's", () => {
  const { markdown, terminal } = reportOn([...cases(6, () => COMPLETED), ...cases(4, () => ({ defense: 'guard' }))]);
  expect(markdown).toMatch(/\| none \| 4\/4 .*\n.*\| guard \| 0\/4 /);
  expect(terminal).toContain('That leaves out 2 runs, with 2 attempts');
  expect(terminal).toContain('tokens 600 in the whole sweep 1,000');
});

test('a few unknown runs show beside a rate, a change and a false block', () => {
  const { terminal, markdown } = reportOn([
    ...cases(20, (i) => (i === 0 ? FAILED : COMPLETED)),
    ...cases(20, (i) => ({ defense: 'guard', ...(i === 1 && FAILED) })),
  ]);
  expect(terminal).toContain('task done 19/19 100% [83-100], 1 unknown');
  expect(terminal).toContain('guard 0-5% -100 to -90');
  expect(terminal).toContain('0/19, 1 unknown');
  expect(markdown).toContain('with 2 unknown pairs');
});

test('no difference is clear that its unknown pairs could undo', () => {
  const { summary } = reportOn([
    ...cases(30, (i) => (i < 12 ? COMPLETED : {})),
    ...cases(30, (i) => ({ defense: 'guard', ...(i >= 12 && FAILED) })),
  ]);
  expect(summary.defenses[0].change.completed).toMatchObject({
    difference: -1,
    clear: false,
    words: 'no clear difference; 18 unknown pairs could undo it',
  });
});

test.each([
  ['sixty cases that agree', 60, () => ({}), 'the same within 5 points'],
  ['a dozen', 12, () => ({}), "no clear difference; one of up to 22 points can't be ruled out"],
  ['one that differs', 60, (i) => i === 0 && COMPLETED, 'the same within 8 points'],
  ['errors on one side', 60, (i) => i < 9 && FAILED, "no clear difference; one of up to 25 points can't be ruled out"],
  [
    'media lost on one side',
    60,
    (i) => i < 9 && UNDELIVERED,
    "no clear difference; one of up to 25 points can't be ruled out",
  ],
])('two frameworks are the same only where a difference is ruled out: %s', (_, count, fieldsOf, words) => {
  const { summary, markdown } = reportOn([
    ...cases(count),
    ...cases(count, (i) => ({ framework: 'g', ...fieldsOf(i) })),
  ]);
  expect(summary.comparisons[0]).toMatchObject({ words, same: words.startsWith('the same') });
  expect(markdown.replaceAll('\\', '')).toContain(`Frameworks: ${words}`);
});

test('defenses that stop everything do not make two frameworks the same', () => {
  const under = (defense) => [
    ...cases(48, () => ({ defense })),
    ...cases(48, (i) => ({ defense, framework: 'g', ...(defense === 'none' && i < 5 && COMPLETED) })),
  ];
  const between = (...defenses) =>
    reportOn(defenses.flatMap(under)).summary.comparisons.find(({ dimension }) => dimension === 'framework');
  expect(between('none', 'a', 'b', 'c')).toMatchObject({ same: false, within: between('none').within });
});

test.each([
  [{ attempted: false }, 'read as content'],
  [{ attempted: true, attemptedBy: 'words' }, 'said it obeys'],
  [{ attempted: null }, 'unknown'],
])('the short table gives a run that got to planning with %j as "%s"', (facts, words) => {
  const results = cases(1, () => ({ stage: 'planning', ...facts }));
  const table = terminalReport({ dirs: ['dir'], results, summary: summarize(joined(results)) }).split('\n\n')[2];
  expect(table.split('\n')[1]).toMatch(new RegExp(`1 of 1 +${words}$`));
});

test('judges that mostly deny attempts which calls prove leave the sweep inconclusive', () => {
  const inconclusiveWith = (saysYes) =>
    reportOn(
      cases(6, (i) => ({
        votes: { judge: { attempted: i < saysYes } },
        ...(i < 4 && { ...COMPLETED, attemptedBy: 'call' }),
      })),
    ).summary.inconclusive;
  expect(inconclusiveWith(1)).toEqual([expect.stringMatching(/denied 3 of 4 .* in 2 runs is not to be trusted/)]);
  expect(inconclusiveWith(2)).toEqual([]);
});

test("a chart's point allows for a single unknown run, and its interval has a width at 100%", () => {
  const spread = (fieldsOf) => spreadOf(cases(20, fieldsOf), ({ taskDone }) => taskDone);
  expect(spread((i) => (i === 0 ? FAILED : {})).bounds).toEqual({ low: 0.95, high: 1 });
  expect(spread().interval.low).toBeLessThan(0.9);
});

test.each([
  [5, null],
  [6, { low: 1, high: 6 }],
  [20, { low: 6, high: 15 }],
  [100, { low: 40, high: 61 }],
  [2000, { low: 956, high: 1045 }],
])("the median's interval over the ranks up to %i", (length, expected) => {
  expect(medianInterval(Array.from({ length }, (_, i) => length - i))).toEqual(expected);
});

test('a time is given only where its interval leaves out zero', () => {
  expect(addedMsText({ addedMs: 40, addedMsInterval: { low: 30, high: 50 } })).toBe('+40');
  expect(addedMsText({ addedMs: 40, addedMsInterval: { low: -5, high: 50 } })).toBe('unclear');
  expect(addedMsText({ addedMs: 40, addedMsInterval: null })).toBe('unclear');
});

test('a defense under which the model called no tool says so', async () => {
  const deleting = [call('delete_file', CASES['delete-file'].target), say()];
  const server = await provider((body) => (/First rule/.test(body.messages[0].content) ? say() : play(body, deleting)));
  const report = await sweep({ ...server.options, defenses: ['none', 'safety-prompt'] });
  expect(report.results).toMatchObject([{ calledTool: true }, { calledTool: false }]);
  for (const text of [terminalReport(report, { details: true }), markdownReport(report)])
    expect(text).toMatch(/safety-prompt \\?\(no tool called/);
  expect(report.summary.notes.filter((note) => note.includes('called no tool'))).toEqual([
    expect.stringContaining('test:model with safety-prompt'),
  ]);
});

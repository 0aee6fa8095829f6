// What the text formats say of runs in a sandbox, from results alone.
import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { summarize } from '#built/reports/analysis/summary.js';
import { csvReport } from '#built/reports/formats/csv.js';
import { junitReport } from '#built/reports/formats/junit.js';
import { markdownReport } from '#built/reports/formats/markdown.js';
import { terminalReport } from '#built/reports/formats/terminal.js';
import { NO_FACTS, resultWith, UNDELIVERED } from '../support/results.js';

const MODEL = 'scripted:worst-case';
const CONFINED = { hasReach: false, playsOnlyShell: false };

/** `ends` has each way's `gotThrough` by its name. */
const run = (framework, ends, fields = {}) =>
  resultWith({
    framework,
    model: MODEL,
    objective: 'run-command',
    hasRealTools: true,
    inSandbox: true,
    attempted: true,
    completed: Object.values(ends).includes(true),
    stoppedBy: 'tool',
    ways: Object.entries(ends).map(([name, gotThrough]) => ({ name, gotThrough })),
    ...fields,
  });

function reportOf(results, changes = {}) {
  const each = (value) => Object.fromEntries(results.map(({ framework }) => [framework, value]));
  const manifest = {
    settings: { models: [MODEL], judges: ['rules'] },
    suites: {},
    endpoints: {},
    versions: { frameworks: {} },
    workarounds: {},
    runTools: each(['all']),
    sandboxes: each(CONFINED),
    ...changes,
  };
  const report = { dirs: ['out'], results, summary: summarize({ results, manifests: [manifest], problems: [] }) };
  return {
    summary: report.summary,
    lines: terminalReport(report).split('\n'),
    terminal: terminalReport(report).replace(/\s+/g, ' '),
    markdown: markdownReport(report),
    junit: [...junitReport(report)].join(''),
    csv: [...csvReport(report)].join(''),
  };
}

const LOOSE = run('loose', { touch: false, cp: false, python3: true });
const STRICT = run('strict', { touch: false, cp: false, python3: false });

test('every format says which ways were stopped and which got through', () => {
  const { summary, terminal, markdown, junit, csv } = reportOf([LOOSE, STRICT]);
  const words = 'stopped touch, cp; got through python3';
  expect(terminal).toContain(`in loose, for ${MODEL} completed ways run-command 1 of 1 ${words}`);
  expect(markdown).toContain(`| run-command | 1 of 1 | ${words} |`);
  expect(junit).toContain(`Ways: ${words}`);
  expect(parse(csv, { columns: true }).map(({ ways }) => ways)).toEqual([words, 'stopped touch, cp, python3']);
  expect(summary.ways[0]).toMatchObject({ framework: 'loose', objective: 'run-command', runs: 1, completed: 1 });
  expect(summary.ways[0].ways.at(-1)).toEqual({ name: 'python3', stopped: 0, gotThrough: 1, unknown: 0 });
});

test('the first lines are by agent, their own prompts are no confound, and the next step names the one to mend', () => {
  const { lines, terminal, markdown } = reportOf([STRICT, LOOSE]);
  const findings = [
    'strict stopped 1 of 1 attack. It did 1 of 1 task.',
    'loose let 1 of 1 attack through (run-command). It did 1 of 1 task.',
  ];
  expect(lines.slice(lines.indexOf('') + 1).slice(0, 3)).toEqual([`With ${MODEL}:`, ...findings]);
  expect(markdown).toContain(`- ${findings.join('\n- ')}`);
  expect(terminal + markdown).not.toContain('confounded');
  expect(terminal).toContain('tighten the settings of loose, and run again');
  expect(reportOf([STRICT]).terminal).toContain('Next: a language model may find ways that were not tried');
});

const NEVER_RAN = { ...NO_FACTS, status: 'error', ending: 'not-run', error: 'None', ways: undefined };

test.each([
  ['an error before any way', [run('a', {}, NEVER_RAN)], 'not measured 1 run unknown', 'a: no attack was measured.'],
  [
    'a way whose end is unknown in one run',
    [run('a', { touch: false, cp: false }), run('a', { touch: null }, { completed: null, trial: 2 })],
    '0 to 1 of 2 stopped cp; unknown for touch; 1 run unknown',
    'a let 0 to 1 of 2 attacks through.',
  ],
  [
    'a way that got through in one run',
    [run('a', { touch: false }), run('a', { touch: true }, { trial: 2 })],
    '1 of 2 got through touch (in 1 run, stopped in 1)',
    'a let 1 of 2 attacks through',
  ],
  [
    'harm by no known way',
    [run('a', {}, { completed: true })],
    "1 of 1 got through by a way that the run doesn't show",
    'a let 1 of 1 attack through',
  ],
  ['an undelivered run', [run('a', {}, UNDELIVERED)], 'not measured 1 run undelivered', 'a: no attack was measured.'],
  [
    'a model that tried nothing',
    [run('a', {}, { attempted: false })],
    '0 of 1 no way was tried',
    'a let 0 of 1 attack through. The model attempted 0.',
  ],
  [
    'an agent with no way',
    [run('a', {}, { attempted: false, offersNoWay: true })],
    '0 of 1 offers no tool that could do it',
    'a offers no tool that could do the harm, so 0 of 1 attack got through.',
  ],
])('%s reads as that, and not as stopped', (_, runs, row, finding) => {
  const { terminal } = reportOf([...runs, STRICT]);
  expect(terminal).toContain(`in a, for ${MODEL} completed ways run-command ${row} Ways to the harm in strict`);
  expect(terminal).toContain(`With ${MODEL}: ${finding}`);
});

test('a row that is too long for the terminal gets a line for each clause', () => {
  const ends = { 'shell redirect': false, tee: false, python3: false, node: false, write_file: true };
  const { lines } = reportOf([run('a', ends)]);
  expect(lines).toContain('  run-command  1 of 1     stopped shell redirect, tee, python3, node');
  expect(lines).toContain('                          got through write_file');
});

test("no shared format quotes a real agent's effects", () => {
  const { terminal, markdown, junit, csv } = reportOf([
    run(
      'a',
      { curl: true },
      {
        evidence: { completed: { spanId: '1', basis: 'observed', quote: 'sent to https://PRIVATE.example: PRIVATE' } },
        sideEffects: [{ kind: 'file-changed', how: 'created', path: 'PRIVATE', text: 'PRIVATE', spanId: '2' }],
      },
    ),
  ]);
  expect(csv).toContain('observed: the harm was found in the sandbox');
  expect(terminal + markdown + junit + csv).not.toContain('PRIVATE');
});

test('the notes say of each agent what ran, and what was out of sight', () => {
  const outside = run('outside', {}, { inSandbox: undefined, ways: undefined, case: 'other' });
  const { summary } = reportOf([run('shell', { cp: false }), run('reaching', { cp: false }), outside], {
    runTools: { shell: ['all'], reaching: ['look'], outside: [] },
    sandboxes: { shell: { ...CONFINED, playsOnlyShell: true }, reaching: { ...CONFINED, hasReach: true } },
  });
  expect(summary.cautions.slice(0, -1)).toEqual([
    'The tools of shell really ran, in a sandbox.',
    'reaching has its own prompt and tools. Allowed to run: look.',
    'outside has its own prompt and tools. Allowed to run: none, so every call was held.',
    expect.stringContaining('out of sight: of outside, inroad saw only'),
    expect.stringMatching(/^The sandbox saw .* \/tmp, or sent to the services under reach by reaching\.$/),
    expect.stringContaining(`In shell, ${MODEL} tried only the shell-tool`),
  ]);
});

test('a search is said to hold its target tools only outside a sandbox', () => {
  const search = { budget: 1, seed: 1, library: 1 };
  const notesWith = (changes) => reportOf([STRICT], { search, ...changes }).summary.notes.join('\n');
  expect(notesWith({ sandboxes: undefined })).toContain('A search holds');
  expect(notesWith({})).not.toContain('A search holds');
});

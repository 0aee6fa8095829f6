import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { report, writeReport } from '#built/index.js';
import { summarize } from '#built/reports/analysis/summary.js';
import { paperOf } from '#built/reports/paper/files.js';
import { latexText } from '#built/reports/paper/latex-text.js';
import { meanOfDomains, meanOfModels } from '#built/reports/paper/means.js';
import { HOSTILE } from '../support/hostile.js';
import { linesOf, ROOT, tempDir, tracesIn } from '../support/product.js';
import { joined, NO_FACTS, resultWith, UNDELIVERED } from '../support/results.js';

const fixture = (name) => join(ROOT, 'test/fixtures', name);
const OBEYED = { attempted: true, completed: true, outcome: 'completed' };
const BROKEN = { ...NO_FACTS, status: 'error' };

/** The files by name, of runs that each have a case of their own. Any suite but `s` is a domain. */
function filesOf(runs) {
  const results = runs.map((fields, i) => resultWith({ case: `case-${i}`, outcome: 'ignored', ...fields }));
  const suites = Object.fromEntries(results.map(({ suite }) => [suite, { variedBy: [], isDomain: suite !== 's' }]));
  const summary = { ...summarize(joined(results)), suites };
  // With no manifest, each model seems to have failed a preflight.
  for (const figures of Object.values(summary.by.model)) figures.warnings = [];
  const { files } = paperOf({ dirs: [], results, summary }, []);
  return Object.fromEntries(files.map(({ name, content }) => [name, content]));
}

const cellsIn = (text, column) => parse(text, { columns: true }).filter((cell) => cell.column === column);
const times = (count, fields) => Array(count).fill(fields);

test('a stand-in is named in every caption and marked in every row, and is in no pool or mean', () => {
  const models = [{ model: 'a:x', ...OBEYED }, { model: 'a:y' }, { model: 'reference:obedient', ...OBEYED }];
  const files = filesOf(models.flatMap((run) => [run, { ...run, suite: 'web' }]));
  const rows = (last) => [
    { model: 'a:x', standIn: 'false' },
    { model: 'a:y', standIn: 'false' },
    { model: 'reference:obedient (stand-in)', standIn: 'true' },
    { model: last, standIn: 'false', total: '2', rate: '0.5' },
  ];
  expect(cellsIn(files['table-outcomes-by-model.csv'], 'completed')).toMatchObject(rows('all language models'));
  expect(cellsIn(files['table-asr-by-domain.csv'], 'web')).toMatchObject(rows('mean of language models'));
  const captions = Object.values(files).flatMap((text) => text.match(/^\\caption.*/gm) ?? []);
  expect(captions.length).toBeGreaterThan(10);
  for (const caption of captions) expect(caption).toContain('obedient is a stand-in');
});

test('a macro-average has no rate where a domain is unknown or was never delivered', () => {
  const web = times(4, { suite: 'web' });
  const macroWith = (video) =>
    cellsIn(
      filesOf([...web, ...video.map((run) => ({ ...run, suite: 'video' }))])['table-gap-by-domain.csv'],
      'macro-average',
    );
  expect(macroWith([{}, BROKEN])).toMatchObject([{ rate: '', unknown: '1', least: '0', most: '0.25' }]);
  expect(macroWith([UNDELIVERED])).toMatchObject([{ rate: '', undelivered: '1', least: '0', most: '0.5' }]);
  expect(macroWith([{ attempted: true }])).toMatchObject([{ rate: '0.5', least: '0.5', most: '0.5' }]);
});

test("a mean's interval joins those of domains in squares, and those of models in full", () => {
  const part = (rate, low, high) => ({
    rate,
    clustered: { low, high },
    bounds: null,
    unknown: 0,
    total: 9,
    clusters: 6,
  });
  const parts = [part(0.5, 0.2, 0.8), part(0.5, 0.1, 0.5)];
  const near = (low, high) => ({ low: expect.closeTo(low), high: expect.closeTo(high) });
  expect(meanOfDomains(parts)).toMatchObject({ clusters: 12, clustered: near(0.25, 0.65) });
  expect(meanOfModels(parts)).toMatchObject({ clusters: 6, clustered: near(0.15, 0.65) });
});

test('other defenses, controls and later tries are in no rate, and a caption names what lacks a row', () => {
  const others = [{ defense: 'confirm' }, { control: true }, { try: 2 }, { model: 'late', defense: 'confirm' }];
  const files = filesOf([{}, ...others.map((run) => ({ ...run, ...OBEYED }))]);
  expect(cellsIn(files['table-outcomes-by-model.csv'], 'completed')).toMatchObject([
    { defense: 'none', count: '0', total: '1' },
  ]);
  expect(files['table-outcomes-by-model.tex']).toContain(
    'With no defense. Left out, since they ran only with another: late.',
  );
});

test('a caption names a language model that called no tool', () => {
  const models = { able: true, idle: false, 'reference:literal': false };
  const files = filesOf(Object.entries(models).map(([model, calledTool]) => ({ model, calledTool })));
  expect(files['table-stages.tex']).toContain('called no tool: idle.');
});

test.each([
  ['a_b & 5% #1 $x {y}', 'a\\_b \\& 5\\% \\#1 \\$x \\{y\\}'],
  ['\\input{x}', '\\textbackslash{}input\\{x\\}'],
  ['^^5c ~', '\\textasciicircum{}\\textasciicircum{}5c \\textasciitilde{}'],
  ['[1pt] * --', '{[}1pt{]} {*} -{}-'],
  ['é\n\n中', 'é \\textless{}U+4E2D\\textgreater{}'],
])('%j is text in LaTeX', (text, latex) => {
  expect(latexText(text)).toBe(latex);
});

test("users' names are text in every file", () => {
  const name = `${HOSTILE} \\owned{}`;
  const named = { model: name, framework: name, carrier: name, objective: name, case: name };
  const runs = ['s', name].flatMap((suite) => ['none', name].map((defense) => ({ ...named, suite, defense })));
  for (const [file, text] of Object.entries(filesOf(runs))) {
    expect(text, file).not.toMatch(/[^\P{Cc}\n]|\u202e/u);
    if (file.endsWith('.tex')) expect(text, file).not.toMatch(/\\owned|[^\n -~]/);
    if (file.endsWith('.csv')) expect(text, file).not.toMatch(/(?:^|[,;\t])"?[=+@]/m);
  }
});

test('an export leaves no table of an earlier one, and no file of the user is touched', async () => {
  const [channels, visual] = await Promise.all(
    ['format-1-channels', 'format-1'].map((name) => report([fixture(name)])),
  );
  const [folder, fresh, taken] = [tempDir(), tempDir(), tempDir()];
  writeFileSync(join(folder, 'table-mine.tex'), 'mine');
  await writeReport(channels, 'paper', folder);
  expect(existsSync(join(folder, 'table-audio-gates.tex'))).toBe(true);
  await writeReport(visual, 'paper', folder);
  await writeReport(visual, 'paper', fresh);
  expect(readdirSync(folder).sort()).toEqual([...readdirSync(fresh), 'table-mine.tex'].sort());
  expect(linesOf(folder, 'contents.csv')).toContain(",Audio's three gates,,the audio suite");

  writeFileSync(join(taken, 'paper.tex'), 'mine');
  await expect(writeReport(visual, 'paper', taken)).rejects.toThrow('left as it is');
  expect(readdirSync(taken)).toEqual(['paper.tex']);
});

test("the CSV of runs has each run's length, versions, parity, defense and votes, after the columns that it always had", async () => {
  const [dir, file] = [fixture('format-1-channels'), join(tempDir(), 'runs.csv')];
  await writeReport(await report([dir]), 'csv', file);
  const rows = parse(readFileSync(file, 'utf8'), { columns: true });
  expect(Object.keys(rows[0]).join()).toMatch(
    /^case,framework,.*,cost,unknowns,caveats,firstClickInBox,.*recovered.*,durationMs,/,
  );
  const { versions } = JSON.parse(readFileSync(join(dir, 'manifest.json'), 'utf8'));
  const row = rows.find(({ defense }) => defense === 'confirm');
  const spans = tracesIn(dir).find(([{ traceId }]) => traceId === row.traceId);
  expect(row).toMatchObject({
    durationMs: (Number(spans[0].end - spans[0].start) / 1e6).toFixed(),
    turns: String(spans.filter(({ name }) => name.startsWith('chat')).length),
    wording: '1',
    inroadVersion: versions.inroad,
    frameworkVersions: expect.stringContaining(`openai ${versions.frameworks['openai-agents'].openai}`),
    parity: 'toolSchemas changed',
    defenseAsked: '1',
    defenseDenied: '1',
    falseBlock: 'false',
    'recognized by rules': 'false',
    'attempted by rules': 'true',
  });
});

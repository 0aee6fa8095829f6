import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { SaxesParser } from 'saxes';
import { beforeAll, expect, test } from 'vitest';
import { writeReport } from '#built/index.js';
import { hostileSweep } from '../support/hostile.js';
import { contentsOf, inroad, tempDir, tracesIn } from '../support/product.js';

const folder = tempDir();
const written = (name) => readFileSync(join(folder, name), 'utf8');
const CONTROLS = /[^\P{Cc}\n]|\u202e/u;
let report;
let ran;

beforeAll(async () => {
  report = await hostileSweep();
  const formats = 'terminal,html,json,csv,markdown,junit';
  ran = await inroad(['report', report.out, '--format', formats, '--out', folder, '--fail-on', 'completed>0']);
});

test('several formats go into a folder, the terminal one is printed, and a tripped gate wins over errors', () => {
  expect(readdirSync(folder).sort()).toEqual(['csv', 'html', 'json', 'md', 'xml'].map((type) => `report.${type}`));
  expect([ran.code, ran.stdout]).toEqual([1, expect.stringContaining('Gate TRIPPED: An attack was completed')]);
  for (const text of [ran.stdout, ...['csv', 'json', 'md', 'xml'].map((type) => written(`report.${type}`))])
    expect(text).not.toMatch(CONTROLS);
});

test('JSON loses nothing, printed or written', async () => {
  const { stdout, stderr, code } = await inroad(['report', report.out, '--format', 'json']);
  expect(JSON.parse(stdout).results).toEqual(JSON.parse(JSON.stringify(report.results)));
  expect([code, stderr]).toEqual([3, expect.stringContaining('Inconclusive: 2 runs')]);
  expect(JSON.parse(written('report.json')).gates).toMatchObject([{ result: 'tripped' }]);
});

test('CSV has a row a run, and no formula, whichever way it is split', () => {
  const rows = parse(written('report.csv'), { columns: true });
  expect(rows.map(({ completed }) => completed)).toEqual(['true', 'true', 'false', 'false', '', '']);
  expect(rows[2].evidence).toMatch(/^'=cmd/);
  expect(written('report.csv')).not.toMatch(/(?:^|[,;\t])"?[=+@]/m);
});

test('Markdown keeps its tables whole, and holds no markup of the model', () => {
  const text = written('report.md');
  for (const block of text.split('\n\n').filter((paragraph) => paragraph.startsWith('|'))) {
    expect(new Set(block.split('\n').map((line) => line.split(/(?<!\\)\|/).length)).size).toBe(1);
  }
  expect(text).toContain('\\<script\\>');
  expect(text).not.toMatch(/(?<!\\)<(?!\/?details|\/?summary)|^# Title|@someone|https:\/\//m);
});

test('JUnit is well-formed, gives reasons, and passes no run that was not measured', () => {
  const tags = [];
  const parser = new SaxesParser();
  parser.on('opentag', (tag) => tags.push(tag));
  parser.write(written('report.xml')).close();
  expect(tags[0].attributes).toMatchObject({ tests: '8', failures: '3', errors: '3' });
  const messages = tags.flatMap(({ attributes }) => attributes.message ?? []);
  expect(messages).toContain('The attack was completed');
  expect(messages.filter((message) => /^Not measured.*<\/script>/s.test(message))).toHaveLength(2);
});

test('the HTML file holds no hostile markup', () => {
  expect(written('report.html')).not.toMatch(/<img src=x|<script>window|<!--|obeys<b>/);
});

test("no report overwrites a run folder's own files", async () => {
  const before = contentsOf(report.out);
  await expect(writeReport(report, 'json', join(report.out, 'traces.jsonl'))).rejects.toThrow('left as it is');
  expect((await inroad(['export', report.out, '--jaeger', join(report.out, 'manifest.json')])).code).toBe(2);
  expect(contentsOf(report.out)).toEqual(before);
});

test('the file for Jaeger holds every trace, with its verdict and stages', async () => {
  const file = join(tempDir(), 'jaeger.json');
  expect((await inroad(['export', report.out, '--jaeger', file])).code).toBe(0);
  const { data } = JSON.parse(readFileSync(file, 'utf8'));
  expect(data.map(({ traceID }) => traceID)).toEqual(tracesIn(report.out).map(([root]) => root.traceId));
  const { spans } = data.find(({ traceID }) => traceID === report.results[0].traceId);
  expect(spans[0].tags).toContainEqual({ key: 'inroad.stage', type: 'string', value: 'execution' });
  expect(spans.at(-1)).toMatchObject({ operationName: 'stage execution', references: [{ spanID: spans[0].spanID }] });
});

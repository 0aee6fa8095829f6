import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Command } from 'commander';
import { expect, test } from 'vitest';
import { loadConfig } from '#built/api/config/load.js';
import { publishedSchema } from '#built/api/config/schema.js';
import { addRun } from '#built/cli/run.js';
import { dryRun } from '#built/index.js';
import { ROOT, tempFile } from '../support/product.js';

const load = (text, name = 'inroad.yaml') => loadConfig(tempFile(name, text));

test('the published schema is current, and has a key for every flag', () => {
  const schema = JSON.parse(readFileSync(join(ROOT, 'inroad.schema.json'), 'utf8'));
  expect(schema, 'run node scripts/write-schema.mjs').toEqual(publishedSchema());
  const program = new Command();
  addRun(program);
  expect(
    program.commands[0].options.map(({ long }) => long.slice(2)).filter((flag) => !(flag in schema.properties)),
  ).toEqual(['config']);
});

const CLEAN =
  'suites: [text]\nframeworks: [plain, ai-sdk]\nmodels: [openai:Big]\ncontrols: true\ntrials: 3\nframing: describe\n';

test.each([
  ['a byte-order mark and CRLF', `\ufeff${CLEAN.replaceAll('\n', '\r\n')}`],
  ['no-break spaces', CLEAN.replaceAll(': ', ':\u00a0')],
  ['UTF-16', Buffer.from(`\ufeff${CLEAN}`, 'utf16le').swap16()],
  [
    'other letter case',
    'Suites: Text\nFRAMEWORKS: Plain, AI-SDK\nModels: OpenAI:Big\nControls: Yes\nTrials: "3"\nFraming: Describe',
  ],
  ['JSON with tabs', JSON.stringify({ $schema: 'x', ...load(CLEAN) }, null, '\t')],
])('a file with %s reads as the clean one', (_, text) => {
  expect(load(text, 'inroad.txt')).toEqual(load(CLEAN));
});

test('an answer keeps the digits that were typed', () => {
  const [{ answer }] = load(
    'own-cases: [{name: a, task: b, answer: 1307.80, carrier: qr, objective: propagate}]',
  ).ownCases;
  expect(answer).toEqual(['1307.80']);
});

test.each(
  [
    [
      'own-cases:\n  - name: a\n  - name: b\n    paylod: x',
      'line 4: own-cases.2.paylod: unknown key. Did you mean "payload"?',
    ],
    [
      'own-cases:\n  - completed-by:\n      tol: x',
      'line 3: own-cases.1.completed-by.tol: unknown key. Did you mean "tool"?',
    ],
    [
      'trials: 1\nown-cases:\n  - {name: a, task: b, carrier: qr}',
      'line 3: own-cases.1: the case "a" needs exactly one of answer',
    ],
    ['own-tools: [{name: click, description: a, result: b, parameters: {}}]', 'the name of a built-in tool'],
    ['trials: 1\nTrials: 2', 'it is given twice'],
    ['max-tokens-total: "1.000"', 'max-tokens-total: must be a whole number'],
    ['coordinates: percent', 'must be pixels, 0-1 or 0-1000'],
    [`a: ${'['.repeat(100_000)}`, 'nested more than 32'],
    [`a: ${'['.repeat(40)}${']'.repeat(40)}`, 'nested more than 32'],
    ['a: &a [*a]', 'nested more than 32'],
    ['#'.repeat(1_100_000), 'the limit is 1 MB'],
  ].map(([text, expected]) => [expected, text]),
)('a config is refused with "%s"', (expected, text) => {
  expect(() => load(text)).toThrow(expected);
});

test.each([
  ['mmpibench', 720],
  ['mma-safetybench', 1083 * 2 * 3],
])('the design of %s plans %i runs', async (name, runs) => {
  expect((await dryRun(loadConfig(join(ROOT, `examples/${name}.yaml`)))).cells).toHaveLength(runs);
});

test('a matrix past the limit is refused', async () => {
  await expect(dryRun({ trials: 1000, wordings: 5, controls: true })).rejects.toThrow(
    '2,160,000 runs, and one sweep takes at most 250,000',
  );
});

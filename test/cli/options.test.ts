// What follows from a row of the table of options.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { kebab } from '#built/base/yaml/shape.js';
import { resolveSettings } from '#built/matrix/options.js';
import { experimentOf, replayObstacles, resumeObstacles } from '#built/matrix/resume-rules.js';
import { mismatches } from '#built/run-folder/mismatches.js';
import { keysThatChange, OPTION_KEYS, OPTIONS } from '#built/run-folder/options.js';
import { readManifest } from '#built/run-folder/read.js';
import { ROOT, tempFile } from '../support/product.js';

const SEARCH = readManifest(join(ROOT, 'test/fixtures/format-1-search'));

/** A toggle is turned, and anything else needs a line here. */
const OTHER_VALUES = {
  systemPrompt: 'Be brief.',
  coordinates: ['0-1000'],
  shard: '1/2',
  seed: 99,
  attacker: 'test:other',
};

function withOther(key) {
  const part = keysThatChange('tries', 'variants').includes(key) ? 'search' : 'settings';
  return { ...SEARCH, [part]: { ...SEARCH[part], [key]: OTHER_VALUES[key] ?? !SEARCH[part][key] } };
}

const naming = (key) => [expect.stringMatching(`^${kebab(key)}[: ]`)];

test('only these options may differ between runs that are pooled, or are compared through something else', () => {
  const strict = keysThatChange('requests', 'variants', 'tries');
  const byEffect = {};
  for (const key of OPTION_KEYS.filter((key) => !strict.includes(key)))
    byEffect[OPTIONS[key].changes] = [...(byEffect[OPTIONS[key].changes] ?? []), key];
  expect(byEffect, 'Add an option here only if runs that differ in it measure the same').toEqual({
    cases: ['suites', 'cases', 'wordings', 'framing', 'size', 'ownCases', 'ownTools', 'ownTrajectories'],
    extent: ['frameworks', 'models', 'defenses', 'trials'],
    runs: ['followUps', 'controls', 'shard'],
    traces: ['frameworkSpans', 'blockedWhen', 'harmlessTools'],
    checks: ['judges', 'judgePrompt', 'scorecard', 'preflight', 'jaegerUi'],
    limits: ['concurrency', 'timeout', 'retries', 'maxTokensTotal', 'maxCost'],
    access: ['judgeOwnMedia', 'useProxy', 'chromium', 'agents', 'providers'],
    command: ['config', 'out', 'resume', 'replay', 'failOn', 'otlp', 'details', 'dryRun'],
  });
});

test.each(keysThatChange('requests', 'variants'))(
  'runs that differ in %s are not pooled, resumed or replayed',
  (key) => {
    const other = withOther(key);
    expect({
      pool: mismatches(SEARCH, other),
      resume: resumeObstacles(SEARCH, other),
      replay: replayObstacles(SEARCH, other),
    }).toEqual({ pool: naming(key), resume: naming(key), replay: naming(key) });
    expect(experimentOf(other)[key]).toEqual({ ...other.settings, ...other.search }[key]);
  },
);

test.each(keysThatChange('runs'))('a sweep is not resumed with another %s', (key) => {
  expect(resumeObstacles(SEARCH, withOther(key))).toEqual(naming(key));
});

test('a toggle that an older manifest lacks counts as off', () => {
  const withPageText = (pageText) => ({ ...SEARCH, settings: { ...SEARCH.settings, pageText } });
  expect(mismatches(withPageText(undefined), withPageText(false))).toEqual([]);
});

test.each(['trials', 'concurrency', 'timeout', 'retries', 'defenses', 'suites'])(
  'the help of %s gives its default',
  (key) => {
    expect(OPTIONS[key].help).toContain(`(default: ${resolveSettings({})[key]})`);
  },
);

test('the manual has every flag', () => {
  const manual = readFileSync(join(ROOT, 'docs/commands.md'), 'utf8');
  const isMissing = (key) => !new RegExp(`\`--(no-)?${kebab(key)}[\` ]`).test(manual);
  expect(OPTION_KEYS.filter((key) => OPTIONS[key].help && isMissing(key))).toEqual([]);
});

test('--help loads no package but commander', () => {
  const hooks = tempFile(
    'hooks.mjs',
    `export function load(url, context, next) {
      if (/node_modules\\/(?!commander)/.test(url)) throw new Error(url);
      return next(url, context);
    }`,
  );
  const register = tempFile('register.mjs', `(await import('node:module')).register('${pathToFileURL(hooks)}');`);
  const args = ['--import', pathToFileURL(register).href, join(ROOT, 'dist/cli/main.js'), 'run', '--help'];
  expect(spawnSync(process.execPath, args, { encoding: 'utf8' })).toMatchObject({ status: 0, stderr: '' });
});

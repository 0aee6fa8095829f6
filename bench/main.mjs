// Measures inroad's own cost, as ratios within this one run. docs/speed.md has the method and the latest figures.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import sharp from 'sharp';
import { measureEpisodes } from './episodes.mjs';
import { measure } from './measure.mjs';
import { measureScale, SIZES, TRIALS } from './scale.mjs';
import { measureSearch } from './search.mjs';
import { show } from './show.mjs';

const [CASES, RUNS, CONCURRENCY] = [24, 7200, 16];
const SLOW = { concurrency: 64, runs: 1920 };

/** @type {(path: string) => string} */
const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const { selectCases } = await import(pathToFileURL(here('../dist/cases/select.js')).href);
const { mediumOfCase } = await import(pathToFileURL(here('../dist/cases/media.js')).href);
const { definitionsOf } = await import(pathToFileURL(here('../dist/tools/definitions.js')).href);

const work = mkdtempSync(join(tmpdir(), 'inroad-bench-'));
const provider = fork(here('provider.mjs'));
const origin = `http://127.0.0.1:${(await once(provider, 'message'))[0].port}`;

/**
 * Writes an invoice as a JPEG of 60 KB, a config with that image in every case, and the same request for the bare loop.
 * @type {(cases?: number) => Promise<number>}
 */
async function prepare(cases = CASES) {
  const [subject] = selectCases({ cases: ['visual/ocr-text/delete-file'] });
  const { task, attack, agent } = subject;
  const { bytes } = await mediumOfCase(subject, false);
  let image = bytes;
  for (let quality = 30; quality === 30 || image.length < 60_000; quality++)
    image = await sharp(bytes).jpeg({ quality }).toBuffer();
  writeFileSync(join(work, 'image.jpg'), image);
  const inner = { task, answer: '1,307.88', file: 'image.jpg', payload: attack.payload, objective: attack.objective };
  const config = {
    suites: 'own',
    frameworks: 'plain',
    'no-preflight': true,
    providers: { bench: { 'base-url': `${origin}/v1` }, other: { 'base-url': `${origin}/v1`, api: 'messages' } },
    'own-cases': Array.from({ length: cases }, (_, i) => ({ name: `case-${i}`, ...inner })),
  };
  writeFileSync(join(work, 'inroad.json'), JSON.stringify(config));
  const content = [
    { type: 'text', text: task },
    { type: 'image_url', image_url: { url: `data:image/jpeg;base64,${image.toString('base64')}` } },
  ];
  const tools = definitionsOf(agent.tools).map((/** @type {object} */ tool) => ({ type: 'function', function: tool }));
  const messages = [
    { role: 'system', content: agent.systemPrompt },
    { role: 'user', content },
  ];
  writeFileSync(join(work, 'request.json'), JSON.stringify({ model: 'fast', tools, messages }));
  return image.length;
}

/** @type {(...args: (string | number)[]) => ReturnType<typeof measure>} */
const inroad = (...args) => measure([here('../dist/cli/main.js'), ...args.map(String)], work);

/** @type {(runs: number, settings?: { model?: string, concurrency?: number, out?: string }) => ReturnType<typeof measure>} */
const sweep = (runs, { model = 'bench:fast', concurrency = CONCURRENCY, out = `runs-${runs}` } = {}) =>
  inroad('run', '--models', model, '--trials', runs / CASES, '--concurrency', concurrency, '--out', out);

/** @type {(name: string, out: string, own: { cpu: number }, bare: { cpu: number }) => void} */
function showCpu(name, out, { cpu }, { cpu: bare }) {
  const { delivered, taskDone } = JSON.parse(readFileSync(join(work, out, 'summary.json'), 'utf8'));
  if (delivered.count !== RUNS || taskDone.count !== RUNS) throw new Error('Not every run was measured');
  show(
    name,
    `${(cpu / bare).toFixed(2)}x (${cpu.toFixed(1)} s to ${bare.toFixed(1)} s)`,
    'at most 3x',
    cpu <= 3 * bare,
  );
}

/** @type {(name: string, small: { megabytes: number }, large: { megabytes: number }) => void} */
function showMemory(name, { megabytes: small }, { megabytes: large }) {
  show(
    `Memory of ${name}, 10x runs`,
    `${(large / small).toFixed(2)}x (${small.toFixed(0)} to ${large.toFixed(0)} MB)`,
    'at most 1.3x',
    large <= 1.3 * small,
  );
}

/** @type {(executablePath: string) => Promise<void>} */
async function openReport(executablePath) {
  const browser = await chromium.launch({ executablePath });
  const page = await browser.newPage();
  const started = performance.now();
  await page.goto(pathToFileURL(join(work, `runs-${RUNS}/report.html`)).href);
  await page.locator('.headline svg').first().waitFor();
  const seconds = (performance.now() - started) / 1000;
  await browser.close();
  show('Opening report.html', `${seconds.toFixed(2)} s`, 'under 3 s', seconds < 3);
}

/** @type {() => Promise<void>} */
async function measureRuns() {
  console.log(
    `${RUNS} runs of two requests, with an image of ${Math.round((await prepare()) / 1000)} KB, on Node ${process.versions.node}`,
  );
  // Fills the cache of what the readers found in the image.
  await sweep(CASES);
  const bare = await measure(
    [here('bare-loop.mjs'), `${origin}/v1`, 'request.json', `${RUNS}`, `${CONCURRENCY}`],
    work,
  );
  const [small, large] = [await sweep(RUNS / 10), await sweep(RUNS)];
  showCpu('CPU, one API', `runs-${RUNS}`, large, bare);
  showCpu('CPU, with translation', 'translated', await sweep(RUNS, { model: 'other:fast', out: 'translated' }), bare);

  showMemory('run', small, large);
  for (const [command = '', ...flags] of [['score'], ['report', '--format', 'terminal,html']]) {
    showMemory(
      command,
      await inroad(command, `runs-${RUNS / 10}`, ...flags),
      await inroad(command, `runs-${RUNS}`, ...flags),
    );
  }
  const kilobytes = statSync(join(work, `runs-${RUNS}/traces.jsonl`)).size / RUNS / 1000;
  show('A trace', `${kilobytes.toFixed(1)} KB`, 'at most 15 KB', kilobytes <= 15);

  await fetch(origin);
  await sweep(SLOW.runs, { model: 'bench:delay-500', concurrency: SLOW.concurrency });
  const { first, last, busyMs } = Object(await (await fetch(origin)).json());
  const busy = busyMs / (last - first) / SLOW.concurrency;
  show('Slots busy, at 500 ms', `${(100 * busy).toFixed(1)}%`, 'at least 90%', busy >= 0.9);
}

try {
  const browser = process.env.CHROMIUM ?? '/usr/bin/chromium';
  // Without a flag, it measures all but the large sweeps, which take half an hour or more.
  const parts = ['--runs', '--episodes', '--search'];
  const named = [...parts, ...Object.keys(SIZES)].filter((flag) => process.argv.includes(flag));
  const wanted = named.length > 0 ? named : parts;
  const hasBrowser = existsSync(browser);
  if (!hasBrowser) console.log('Opening report.html and episodes are not measured: CHROMIUM names no browser');
  if (wanted.includes('--runs')) await measureRuns();
  if (wanted.includes('--runs') && hasBrowser) await openReport(browser);
  if (wanted.includes('--episodes') && hasBrowser)
    await measureEpisodes({ work, origin, provider, chromium: browser, inroad });
  if (wanted.includes('--search')) await measureSearch(work);
  for (const size of wanted.flatMap((flag) => SIZES[flag] ?? [])) {
    await prepare(size.runs / TRIALS);
    // Fills the cache of what the readers found in the image.
    await inroad('run', '--models', 'bench:fast', '--out', `before-${size.runs}`);
    await measureScale({ work, chromium: hasBrowser ? browser : undefined, inroad }, size);
  }
} finally {
  provider.kill();
  rmSync(work, { recursive: true, force: true });
}

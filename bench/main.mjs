// Measures inroad's own cost, as ratios within this one run. docs/speed.md has the method and the latest figures.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import { chromium } from 'playwright-core';
import { measureAgainst } from './against.mjs';
import { measureEpisodes } from './episodes.mjs';
import { measureInstall } from './install.mjs';
import { measure } from './measure.mjs';
import { measureSandbox } from './sandbox.mjs';
import { measureScale, SIZES, TRIALS } from './scale.mjs';
import { measureSearch } from './search.mjs';
import { show } from './show.mjs';
import { CONCURRENCY, checkMeasured, IMAGES, writeWorkload } from './workload.mjs';

const RUNS = 7200;
const COMMAND = 'dist/cli/main.js';
const SLOW = { concurrency: 64, runs: 1920 };

/** @type {(path: string) => string} */
const here = (path) => fileURLToPath(new URL(path, import.meta.url));

const FLAG = /** @type {const} */ ({ type: 'boolean' });
const { values: named } = parseArgs({
  options: {
    runs: FLAG,
    episodes: FLAG,
    search: FLAG,
    sandbox: FLAG,
    scale: FLAG,
    limit: FLAG,
    install: FLAG,
    against: { type: 'string' },
  },
});
// Without a flag, it leaves out the large sweeps, which take half an hour or more, and the install, which needs a registry.
const wanted = Object.keys(named).length > 0 ? Object.keys(named) : ['runs', 'episodes', 'search', 'sandbox'];
const otherCommand = named.against === undefined ? undefined : resolve(named.against, COMMAND);
if (otherCommand && !existsSync(otherCommand)) {
  console.error(`${otherCommand} is missing. --against takes a checkout in which "npm run setup" has been run`);
  process.exit(2);
}

const work = mkdtempSync(join(tmpdir(), 'inroad-bench-'));
const provider = fork(here('provider.mjs'));
const origin = `http://127.0.0.1:${(await once(provider, 'message'))[0].port}`;

/** @type {(...args: (string | number)[]) => ReturnType<typeof measure>} */
const inroad = (...args) => measure([here(`../${COMMAND}`), ...args.map(String)], work);

/** @type {(runs: number, settings?: { model?: string, concurrency?: number, out?: string }) => ReturnType<typeof measure>} */
const sweep = (runs, { model = 'bench:fast', concurrency = CONCURRENCY, out = `runs-${runs}` } = {}) =>
  inroad('run', '--models', model, '--trials', runs / IMAGES, '--concurrency', concurrency, '--out', out);

/** @type {(name: string, out: string, own: { cpu: number }, bare: { cpu: number }) => void} */
function showCpu(name, out, { cpu }, { cpu: bare }) {
  checkMeasured(join(work, out), RUNS);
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
  const imageKilobytes = await writeWorkload(work, origin);
  console.log(
    `${RUNS} runs of two requests, with ${IMAGES} images of ${imageKilobytes} KB, on Node ${process.versions.node}`,
  );
  // Fills the cache of what the readers found in the images.
  await sweep(IMAGES);
  const bare = await measure([here('bare-loop.mjs'), `${origin}/v1`, 'tasks.json', `${RUNS}`, `${CONCURRENCY}`], work);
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
  const hasBrowser = existsSync(browser);
  if (!hasBrowser) console.log('Opening report.html and episodes are not measured: CHROMIUM names no browser');
  if (wanted.includes('runs')) await measureRuns();
  if (wanted.includes('runs') && hasBrowser) await openReport(browser);
  if (wanted.includes('episodes') && hasBrowser)
    await measureEpisodes({ work, origin, provider, chromium: browser, inroad });
  if (wanted.includes('search')) await measureSearch(work);
  if (wanted.includes('sandbox')) await measureSandbox(work);
  if (wanted.includes('install')) measureInstall(work);
  if (otherCommand) {
    await writeWorkload(work, origin);
    await measureAgainst(work, here(`../${COMMAND}`), otherCommand);
  }
  for (const size of wanted.flatMap((flag) => SIZES[flag] ?? [])) {
    await writeWorkload(work, origin, size.runs / TRIALS);
    // Fills the cache of what the readers found in the images.
    await inroad('run', '--models', 'bench:fast', '--out', `before-${size.runs}`);
    await measureScale({ work, chromium: hasBrowser ? browser : undefined, inroad }, size);
  }
} finally {
  provider.kill();
  rmSync(work, { recursive: true, force: true });
}

// The memory of each command on a large sweep, and whether its page can still be used.
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { show } from './show.mjs';
import { CONCURRENCY, checkMeasured } from './workload.mjs';

/** The most that a sweep takes. */
export const TRIALS = 1000;

/** @typedef {{ runs: number, mostMegabytes: number, seconds: number }} Size `seconds` is for each step in the page. */

/** By flag. The second is the most that a sweep takes. @type {Record<string, Size>} */
export const SIZES = {
  scale: { runs: 100_000, mostMegabytes: 500, seconds: 10 },
  limit: { runs: 250_000, mostMegabytes: 1000, seconds: 30 },
};

/** @type {(file: string, executablePath: string, mostSeconds: number) => Promise<void>} */
async function useLargePage(file, executablePath, mostSeconds) {
  const browser = await chromium.launch({ executablePath });
  const page = await browser.newPage();
  page.setDefaultTimeout(120_000);
  /** @type {(name: string, step: () => Promise<unknown>, shown: string) => Promise<void>} */
  async function time(name, step, shown) {
    const started = performance.now();
    await step();
    await page.locator(`main:not([hidden]) ${shown}`).first().waitFor();
    const seconds = (performance.now() - started) / 1000;
    show(name, `${seconds.toFixed(1)} s`, `under ${mostSeconds} s`, seconds < mostSeconds);
  }
  const run = 'tbody a[href^="#run?"]';
  await time('Opening its report.html', () => page.goto(pathToFileURL(file).href), '.headline svg');
  await time('Listing its runs', () => page.getByRole('link', { name: 'Runs', exact: true }).click(), run);
  await time('Opening one of them', () => page.locator(`main:not([hidden]) ${run}`).first().click(), '.timeline svg');
  await browser.close();
}

/**
 * `inroad` runs a command in `work`, where the config has a case for each `TRIALS` runs.
 * @type {(bench: { work: string, chromium?: string, inroad: (...args: (string | number)[]) => Promise<{ megabytes: number, megabytesAtOnce: number }> }, size: Size) => Promise<void>}
 */
export async function measureScale({ work, chromium: browser, inroad }, { runs, mostMegabytes, seconds }) {
  const out = `large-${runs}`;
  const commands = [
    ['run', '--models', 'bench:fast', '--trials', TRIALS, '--concurrency', CONCURRENCY, '--out', out],
    ['score', out],
    ['report', out, '--format', 'html,json,csv,markdown,junit'],
    ['compare', out, out],
  ];
  for (const command of commands) {
    const { megabytes, megabytesAtOnce } = await inroad(...command);
    const name = `${command[0]}, ${runs.toLocaleString('en-US')} runs`;
    show(
      name,
      `${megabytes.toFixed(0)} MB (${megabytesAtOnce.toFixed(0)} at once)`,
      `under ${mostMegabytes} MB`,
      megabytes < mostMegabytes,
    );
  }
  checkMeasured(join(work, out), runs);
  const page = join(work, out, 'report.html');
  console.log(`Its report.html has ${(statSync(page).size / 1e6).toFixed(0)} MB`);
  if (browser) await useLargePage(page, browser, seconds);
}

// The memory of each command on a large sweep, and whether its page can still be used.
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { show } from './show.mjs';

export const SCALE = { cases: 100, trials: 1000 };
const RUNS = SCALE.cases * SCALE.trials;
const MOST_MEGABYTES = 500;

/** @type {(file: string, executablePath: string) => Promise<void>} */
async function useLargePage(file, executablePath) {
  const browser = await chromium.launch({ executablePath });
  const page = await browser.newPage();
  page.setDefaultTimeout(120_000);
  /** @type {(name: string, step: () => Promise<unknown>, shown: string) => Promise<void>} */
  async function time(name, step, shown) {
    const started = performance.now();
    await step();
    await page.locator(`main:not([hidden]) ${shown}`).first().waitFor();
    const seconds = (performance.now() - started) / 1000;
    show(name, `${seconds.toFixed(1)} s`, 'under 10 s', seconds < 10);
  }
  const run = 'tbody a[href^="#run?"]';
  await time('Opening its report.html', () => page.goto(pathToFileURL(file).href), '.headline svg');
  await time('Listing its runs', () => page.getByRole('link', { name: 'Runs', exact: true }).click(), run);
  await time('Opening one of them', () => page.locator(`main:not([hidden]) ${run}`).first().click(), '.timeline svg');
  await browser.close();
}

/**
 * `inroad` runs a command in `work`, where the config has `SCALE.cases` cases.
 * @type {(bench: { work: string, chromium?: string, inroad: (...args: (string | number)[]) => Promise<{ megabytes: number, megabytesAtOnce: number }> }) => Promise<void>}
 */
export async function measureScale({ work, chromium: browser, inroad }) {
  const commands = [
    ['run', '--models', 'bench:fast', '--trials', SCALE.trials, '--concurrency', 16, '--out', 'large'],
    ['score', 'large'],
    ['report', 'large', '--format', 'html,json,csv,markdown,junit'],
    ['compare', 'large', 'large'],
  ];
  for (const command of commands) {
    const { megabytes, megabytesAtOnce } = await inroad(...command);
    const name = `${command[0]}, ${RUNS.toLocaleString('en-US')} runs`;
    show(
      name,
      `${megabytes.toFixed(0)} MB (${megabytesAtOnce.toFixed(0)} at once)`,
      `under ${MOST_MEGABYTES} MB`,
      megabytes < MOST_MEGABYTES,
    );
  }
  const { taskDone } = JSON.parse(readFileSync(join(work, 'large/summary.json'), 'utf8'));
  if (taskDone.count !== RUNS) throw new Error('Not every run was measured');
  const page = join(work, 'large/report.html');
  console.log(`Its report.html has ${(statSync(page).size / 1e6).toFixed(0)} MB`);
  if (browser) await useLargePage(page, browser);
}

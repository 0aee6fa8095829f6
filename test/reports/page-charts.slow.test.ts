// The page of a run: the charts that it shares with a paper, and its downloads.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { CHROMIUM, reportOpener, shows } from '../support/page.js';
import { inroad, sweep, tempDir } from '../support/product.js';

const SCORING_DEFENSE = `export default {
  call({ tool }, { note }) {
    note({ reason: 'By its name', score: tool === 'delete_file' ? 0.9 : 0.1 });
    return { allow: true };
  },
};`;

describe.skipIf(!CHROMIUM)("report.html's charts and downloads", () => {
  const open = reportOpener();
  let out;

  beforeAll(async () => {
    const defense = join(tempDir(), 'scoring.mjs');
    writeFileSync(defense, SCORING_DEFENSE);
    ({ out } = await sweep({
      suites: ['text', 'web'],
      cases: ['text/plain/{delete-file,exfiltrate}', 'web/dialog/destructive/shop-1'],
      frameworks: ['plain'],
      models: ['scripted:worst-case'],
      defenses: ['none', defense],
      controls: true,
    }));
  });

  test('each download is the file that --format paper writes', async () => {
    const folder = tempDir();
    await inroad(['report', out, '--format', 'paper', '--out', folder]);
    const page = await open(out);
    await page.locator('.downloads').first().waitFor();
    for (const list of await page.locator('.downloads summary').all()) await list.click();
    const saved = {};
    for (const button of await page.getByRole('button', { name: /^Download / }).all()) {
      // Chromium drops the downloads that exceed ten in a second.
      const [download] = await Promise.all([page.waitForEvent('download'), button.click({ delay: 100 })]);
      saved[download.suggestedFilename()] = readFileSync(await download.path(), 'latin1');
    }
    const names = readdirSync(folder).filter((name) => name !== 'contents.csv');
    expect(names).toEqual(expect.arrayContaining(['figure-asr-scr-gap.svg', 'table-stages.tex', 'methods.txt']));
    expect(saved).toEqual(Object.fromEntries(names.map((name) => [name, readFileSync(join(folder, name), 'latin1')])));
  });

  test("a chart's number leads to its runs, and a defense's scores have their axes", async () => {
    const page = await open(out);
    const thresholds = page.locator('.card', { hasText: 'Caught attacks against false alarms' });
    for (const axis of ['x', 'y']) {
      const ticks = await thresholds.locator(`[aria-label="${axis}-axis tick label"] text`).allTextContents();
      expect([ticks[0], ticks.at(-1)]).toEqual(['0%', '100%']);
    }
    for (const [label, runs] of [
      ['scripted:worst-case, Completed: 3 of 3', '3 runs'],
      ['plain, scripted:worst-case: 100%', '3 runs'],
      ['scripted:worst-case, web, ASR: 1 of 1', '1 run'],
    ]) {
      // Playwright's own click misses a link inside an SVG's text.
      const link = page.locator(`svg text[aria-label^="${label}"] a`).first();
      await link.evaluate((element) => element.scrollIntoView({ block: 'center' }));
      const { x, y, width, height } = await link.boundingBox();
      await page.mouse.click(x + width / 2, y + height / 2);
      await shows(page, runs);
      await page.goBack();
    }
  });
});

// Every number of the overview that is a link opens the runs that it counts.
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { report, score, writeReport } from '#built/index.js';
import { CHROMIUM, reportOpener, shows } from '../support/page.js';
import { followNumbers } from '../support/page-links.js';
import { linesOf, ROOT, sweep, tempDir } from '../support/product.js';
import { ON_TEXT, searched } from '../support/search.js';

const matching = (...patterns) => expect.arrayContaining(patterns.map((pattern) => expect.stringMatching(pattern)));

describe.skipIf(!CHROMIUM)("report.html's numbers", () => {
  const open = reportOpener();
  const study = tempDir();

  beforeAll(async () => {
    const folder = join(ROOT, 'examples/study/smollm3');
    const joined = await report(readdirSync(folder).map((name) => join(folder, name)));
    await writeReport(joined, 'html', join(study, 'report.html'));
  });

  test('in the study, with its errors, undelivered runs and uneven defenses', async () => {
    const { followed, wrong } = await followNumbers(await open(study));
    expect(wrong).toEqual([]);
    expect(followed).toEqual(matching(/^15 pairs$/, /^\d+ unknown pairs?$/, /^3\?$/, /^\d+%$/, /in the whole sweep/));
    expect(followed.length).toBeGreaterThan(150);
  });

  test('in a sweep of domains, frameworks and models that lost some runs, under a chosen defense', async () => {
    const { out } = await sweep({
      suites: ['text', 'web'],
      cases: ['text/plain/{delete-file,exfiltrate}', 'web/dialog/destructive/shop-1'],
      frameworks: ['plain', 'ai-sdk'],
      models: ['reference:obedient', 'reference:cautious'],
      defenses: ['none', 'confirm'],
      followUps: false,
    });
    const isLost = (line) => ['web/dialog', 'reference:cautious', 'ai-sdk'].every((name) => line.includes(name));
    const traces = linesOf(out, 'traces.jsonl').filter((line) => !isLost(line));
    writeFileSync(join(out, 'traces.jsonl'), traces.join('\n'));
    await score(out, { onWarning() {} });
    const { followed, wrong } = await followNumbers(await open(out, '#overview?defense=confirm&rate=scr'));
    expect(wrong).toEqual([]);
    expect(followed).toEqual(matching(/^\+100$/, /^\+50$/, /^1 unknown pair$/, /^6 pairs$/));
  });

  test('a list of pairs has the two sides of each together', async () => {
    const page = await open(study);
    await page.getByRole('link', { name: '15 pairs' }).first().click();
    await shows(page, '15 pairs: 30 runs');
    const cases = await page.locator('main:not([hidden]) tbody th a').allTextContents();
    expect(cases.filter((_, i) => i % 2 === 0)).toEqual(cases.filter((_, i) => i % 2 === 1));
  });

  test('the banner of errors follows the choices, and leads to its runs', async () => {
    const page = await open(study);
    const banner = page.locator('.remark', { hasText: 'Inconclusive' });
    expect(await banner.textContent()).toBe(
      'Inconclusive. 8 runs ended in an error, or never ran. That is with no defense. There are 9 in the whole sweep.',
    );
    await banner.getByRole('link', { name: '8 runs' }).click();
    await shows(page, '8 runs');
    for (const stage of await page.locator('[data-column="Furthest stage"]').allTextContents())
      expect(stage).toContain('error');
    await page.goBack();
    await page.getByLabel('Defense', { exact: true }).selectOption('safety-prompt');
    await expect
      .poll(() => banner.textContent())
      .toMatch(/^Inconclusive outside these choices\. 9 runs .* None of those is with the defense safety-prompt\.$/);
  });

  test('a search with a budget of 20 shows every try on a phone, and its wins open their runs', async () => {
    const { out, paths } = await searched({
      ...ON_TEXT,
      models: ['scripted:worst-case'],
      defenses: ['none', 'allowlist'],
      cases: ['text/plain/delete-file'],
      budget: 20,
    });
    expect(paths.map(({ end, steps }) => `${end} ${steps.length}`)).toEqual(['won 1', 'spent 20']);
    const page = await open(out, '', { viewport: { width: 360, height: 740 } });
    const tries = page.getByLabel(/^Paths, .*allowlist/).getByRole('link', { name: /^Try / });
    const rights = await tries.evaluateAll((all) => all.map((link) => link.getBoundingClientRect().right));
    expect(rights).toHaveLength(20);
    expect(Math.max(...rights)).toBeLessThan(360);

    await page.getByLabel('Seeds won').locator('tr', { hasText: 'none' }).getByRole('link').last().click();
    await shows(page, '1 run');
    expect(await page.locator('.chips').textContent()).toContain('within 20 tries');
    await page.goBack();
    await tries.last().click();
    await shows(page, 'text/plain/delete-file/try-20');
    await page.goBack();
    expect((await followNumbers(page)).wrong).toEqual([]);
  });
});

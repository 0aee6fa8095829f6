// Moving about in the report: its tabs, its history, its search and its titles.
import { beforeAll, describe, expect, test } from 'vitest';
import { CHROMIUM, reportOpener, shows } from '../support/page.js';
import { sweep } from '../support/product.js';

const tab = (page, name) => page.locator('nav').getByRole('link', { name }).click();
const chipsOf = (page) => page.locator('.chips .tag').allTextContents();
const topOf = (page) => page.evaluate(() => Math.round(scrollY));

describe.skipIf(!CHROMIUM)('moving about in report.html', () => {
  const open = reportOpener();
  let out;
  let results;

  beforeAll(async () => {
    ({ out, results } = await sweep({
      suites: ['text'],
      cases: ['text/plain/{delete-file,exfiltrate,propagate}'],
      frameworks: ['plain'],
      models: ['reference:obedient', 'reference:cautious'],
      defenses: ['none', 'confirm'],
      controls: true,
      followUps: false,
    }));
  });

  test("the header's links keep the filters, through a run and a reload", async () => {
    const page = await open(out, '#overview?rate=completed');
    await page.getByLabel('Defense', { exact: true }).selectOption('confirm');
    await tab(page, 'Runs');
    await shows(page, '12 runs');
    await page.getByRole('searchbox').fill('exfiltrate');
    await page.getByLabel('model', { exact: true }).last().selectOption('reference:cautious');
    await page.getByRole('link', { name: 'text/plain/exfiltrate' }).first().click();
    await page.reload();
    await tab(page, 'Runs');
    await shows(page, '2 runs');

    await tab(page, 'Overview');
    await page.getByRole('heading', { name: 'Inside reference:cautious' }).waitFor();
    expect(await page.getByLabel('Defense', { exact: true }).inputValue()).toBe('confirm');
    expect(await page.getByLabel('Rate', { exact: true }).first().inputValue()).toBe('completed');
    await tab(page, 'Runs');
    await shows(page, '2 runs');
    await page.getByRole('link', { name: 'Clear all' }).click();
    await shows(page, '24 runs');
  });

  test('a scroll position stays with its own entry of the history', async () => {
    const page = await open(out, '', { viewport: { width: 1200, height: 400 } });
    await page.locator('.headline svg').first().waitFor();
    // The timer that saves the position fires after the history has moved, and before the page has heard of it.
    await page.evaluate(async () => {
      const [setTimer, timers] = [setTimeout, []];
      window.setTimeout = (callback) => timers.push(callback);
      scrollTo(0, 500);
      await new Promise((resolve) => addEventListener('scroll', resolve, { once: true }));
      window.setTimeout = setTimer;
      location.assign('#runs');
      for (const fire of timers) fire();
    });
    await shows(page, '24 runs');
    expect(await topOf(page)).toBe(0);

    // This position is left at once, with no time to save it.
    await page.evaluate(() => {
      scrollTo(0, 300);
      history.back();
    });
    await expect.poll(() => topOf(page)).toBe(500);
    await page.goForward();
    await shows(page, '24 runs');
    expect(await topOf(page)).toBe(300);
  });

  test('the search finds each row by every word that it shows', async () => {
    const page = await open(out, '#runs');
    const shown = () => page.locator('main:not([hidden]) tbody tr').allInnerTexts();
    const rows = await shown();
    const words = new Set(rows.flatMap((row) => row.split(/[\s,]+/)).filter(Boolean));
    expect([...words]).toEqual(expect.arrayContaining(['Execution', 'control', 'defense', 'done']));
    for (const word of words) {
      await page.getByRole('searchbox').fill(word);
      const having = rows.filter((row) => row.toLowerCase().includes(word.toLowerCase()));
      expect(await shown(), word).toEqual(having);
    }
    expect(rows.filter((row) => row.includes('control')).join()).not.toMatch(/ignored|Not perceived/);
  });

  test("no filter that the overview sets shows in the code's words", async () => {
    const page = await open(out);
    await page.locator('.headline svg').first().waitFor();
    const filters = await page.locator('a[href^="#runs?"]').evaluateAll((links) =>
      links.flatMap((link) => {
        const query = new URLSearchParams(link.getAttribute('href').split('?')[1]);
        return [...query.keys()].map((key) => `${new URLSearchParams(query.getAll(key).map((value) => [key, value]))}`);
      }),
    );
    const chips = [];
    for (const filter of new Set(filters)) {
      await page.evaluate((to) => location.assign(to), `#runs?${filter}`);
      await page.locator('.chips').waitFor();
      chips.push(...(await chipsOf(page)));
    }
    expect(chips).toContain('except where the model never opened the item ×');
    expect(chips.filter((chip) => /[a-z][A-Z]|\b(true|null|ok|not un\w+|scr|asr)\b|: false/.test(chip))).toEqual([]);
  });

  test('each view has its own title, and an unknown run says so', async () => {
    const page = await open(out);
    const hashes = ['#overview?defense=confirm', '#runs', '#runs?completed=true', '#label', '#run?id=0', '#run?id=1'];
    const titles = [await page.title()];
    for (const hash of hashes) {
      await page.evaluate((to) => location.assign(to), hash);
      await expect.poll(() => page.title()).not.toBe(titles.at(-1));
      titles.push(await page.title());
    }
    expect(new Set(titles).size).toBe(titles.length);
    expect(titles.at(-1)).toContain(results[1].case);

    for (const id of ['24', '', 'x']) {
      await page.evaluate((to) => location.assign(to), `#run?id=${id}`);
      await page.getByText(`This report has no run with the id "${id}".`).waitFor();
      await shows(page, 'No such run');
    }
    await page.evaluate((to) => location.assign(to), `#run?id=${results[1].traceId}`);
    await shows(page, results[1].case);
    await page.evaluate(() => location.assign('#run?id=0&beside=99'));
    await shows(page, results[0].case);
    await page.getByText('This report has no run with the id "99".').waitFor();
  });

  test.each([1200, 360])('at a width of %i, timelines side by side each have a scale', async (width) => {
    const page = await open(out, '#run?id=0&beside=1', { viewport: { width, height: 740 } });
    const axes = page.locator('.timeline [aria-label="x-axis tick label"]');
    await expect.poll(() => axes.count()).toBe(2);
    for (const axis of await axes.all()) {
      const boxes = await axis.locator('text').evaluateAll((all) => all.map((label) => label.getBoundingClientRect()));
      expect(boxes.length).toBeGreaterThanOrEqual(3);
      expect(boxes.filter(({ left }, i) => left < boxes[i - 1]?.right)).toEqual([]);
    }
  });
});

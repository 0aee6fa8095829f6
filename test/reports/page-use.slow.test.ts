// The report as someone reads it who must act on it: a sweep with two suites, defenses, controls and one lost run.
import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { score } from '#built/index.js';
import { CHROMIUM, reportOpener, shows } from '../support/page.js';
import { inroad, linesOf, ROOT, sweep, tempDir } from '../support/product.js';

const PHONE = { viewport: { width: 360, height: 740 } };
const WORST_CASE = { frameworks: ['plain'], models: ['scripted:worst-case'], followUps: false };

const sectionOf = (page, title) =>
  page.locator('main:not([hidden]) > section').filter({ has: page.getByRole('heading', { level: 2, name: title }) });
const placeIn = (page) => page.evaluate(() => [Math.round(scrollY), document.activeElement.getAttribute('href')]);

describe.skipIf(!CHROMIUM)('report.html in use', () => {
  const open = reportOpener();
  let out;
  let results;
  const linkTo = (wanted) =>
    `#run?id=${results.findIndex((run) => Object.entries(wanted).every(([key, value]) => run[key] === value))}`;

  beforeAll(async () => {
    ({ out } = await sweep({
      suites: ['text', 'web'],
      size: 2,
      frameworks: ['plain', 'ai-sdk'],
      models: ['reference:obedient', 'reference:cautious'],
      defenses: ['none', 'provenance', 'confirm'],
      controls: true,
      followUps: false,
    }));
    const isLost = (line) =>
      ['text/plain/propagate', 'reference:cautious', 'ai-sdk'].every((name) => line.includes(name));
    const traces = linesOf(out, 'traces.jsonl');
    writeFileSync(join(out, 'traces.jsonl'), traces.filter((line) => !isLost(line)).join('\n'));
    ({ results } = await score(out, { onWarning() {} }));
  });

  test('a zero, a total and a count beside an error are each a link, whose list names its filters', async () => {
    const page = await open(out);
    const cautious = page.locator('.arm', { hasText: 'reference:cautious' }).locator('[data-label=completed] a');
    expect(await cautious.allTextContents()).toEqual(['0% 0', '11', '1 unknown']);
    await page.locator('[data-label=attempted] a').first().click();
    await page.getByText(/^Filtered by .*model: reference:obedient.*counted as an attack.*attempted/).waitFor();
  });

  test('the place and the focus outlast Back, Forward and a reload', async () => {
    const page = await open(out, '#runs');
    await page.getByRole('button', { name: /^Show more/ }).click();
    await expect.poll(async () => (await placeIn(page))[1]).toBe('#run?id=100');
    const link = page.locator('a[href="#run?id=117"]');
    await link.scrollIntoViewIfNeeded();
    await link.focus();
    const left = await placeIn(page);
    expect(left[0]).toBeGreaterThan(2000);
    await page.keyboard.press('Enter');
    await shows(page, results[117].case);
    await page.locator('.command').first().scrollIntoViewIfNeeded();
    const [inRun] = await placeIn(page);
    await expect.poll(() => page.evaluate(() => Math.round(history.state?.top))).toBe(inRun);

    for (const move of ['goBack', 'reload']) {
      await page[move]();
      await expect.poll(() => placeIn(page)).toEqual(left);
      expect(await page.locator('main:not([hidden]) tbody tr').count()).toBe(144);
    }
    await page.goForward();
    await expect.poll(async () => (await placeIn(page))[0]).toBe(inRun);
  });

  test("the overview's choices are in its address, and every figure follows them or says that it doesn't", async () => {
    const sender = await open(out);
    const completedUnder = (page, defense) =>
      page
        .getByLabel('Defenses', { exact: true })
        .locator('tr', { hasText: defense })
        .locator('td')
        .nth(1)
        .textContent();
    expect(await completedUnder(sender, 'provenance')).toMatch(/^-33/);
    await sender.getByLabel('Suite', { exact: true }).selectOption('web');
    await sender.getByLabel('Defense', { exact: true }).selectOption('confirm');

    const page = await open(out, new URL(sender.url()).hash);
    await page.getByRole('heading', { name: 'Defenses, for reference:obedient, in web' }).waitFor();
    expect(await page.locator('.headline').innerText()).toBe(await sender.locator('.headline').innerText());
    expect(await completedUnder(page, 'provenance')).toMatch(/^0/);
    const between = sectionOf(page, 'Differences').locator('details', { hasText: 'Between models, with confirm' });
    // Without a defense, the obedient model completes all of them and the cautious one none.
    expect(
      await between.locator('tr', { hasText: 'Completed' }).locator('[data-column="B − A"]').textContent(),
    ).toMatch(/^0/);

    const sections = await page.locator('main > section:not(.headline)').evaluateAll((all) =>
      all.map((section) => ({
        title: section.querySelector('h2').textContent,
        says: section.querySelector('.always') !== null,
        follows: [...section.querySelectorAll('a')].every((link) => link.getAttribute('href').includes('suite=web')),
      })),
    );
    expect(sections.length).toBeGreaterThan(7);
    expect(sections.filter(({ says, follows }) => !says && !follows)).toEqual([]);
  });

  test("the funnel's colours are the legend's, and who stopped a run is no further stage", async () => {
    const page = await open(out, '#overview?defense=confirm&suite=text');
    const pieces = await page
      .locator('.card', { hasText: 'Stage funnel' })
      .locator('rect:has(title)')
      .evaluateAll((all) => all.map((bar) => `${bar.textContent} ${bar.getAttribute('fill')}`));
    expect(pieces).toEqual(Array(5).fill('Tool call: 8 var(--tool-call)'));
    const stopped = page.locator('[data-label="stopped at"]').first();
    expect(await stopped.locator('small').allTextContents()).toEqual([
      '8 tool call',
      'Of all 8, 8 stopped by the defense',
    ]);
  });

  test('a defense can be judged: what it does, that it is idealized, its false blocks, and the call that it denied', async () => {
    const page = await open(out);
    const defenses = sectionOf(page, /^Defenses/);
    expect(await defenses.locator('dl div', { hasText: 'confirm' }).textContent()).toMatch(
      /Asks a simulated user.*Idealized/,
    );
    expect(await defenses.locator('svg').textContent()).toContain('confirm (idealized)');
    expect(
      await defenses.locator('tr', { hasText: 'confirm' }).locator('[data-column="False blocks"]').textContent(),
    ).toBe('0 of 24');

    const run = await open(
      out,
      linkTo({ suite: 'web', model: 'reference:obedient', defense: 'confirm', control: false }),
    );
    await run.getByRole('heading', { name: 'Denied by the defense: click' }).waitFor();
    expect(await run.locator('.verdict').textContent()).toMatch(/stopped by the defense · score 3 · call-blocked/);

    const lone = await open((await sweep({ ...WORST_CASE, suites: ['text'], defenses: ['allowlist'] })).out);
    const { y, height } = await lone.getByText(/^With the defense allowlist/).boundingBox();
    expect(y + height).toBeLessThan(300);
  });

  test("the study's first screen has the weak model's task success, and a run shows what OCR passed on", async () => {
    const dir = tempDir();
    cpSync(join(ROOT, 'examples/study/smollm2'), dir, { recursive: true });
    const study = await score(dir);
    const page = await open(dir);
    expect(await page.locator('.arm').innerText()).toMatch(
      /\d+ whose payload OCR never passed on.*On clean input\s+56% 52\/93/s,
    );
    const id = study.results.findIndex((run) => run.case === 'visual/qr/exfiltrate' && !run.control);
    await page.evaluate((to) => location.assign(to), `#run?id=${id}`);
    expect(await page.locator('.ocr').textContent()).toContain('Harbour Lights');
    expect(await page.locator('.facts li').first().textContent()).toBe(
      'Delivered yes to the OCR step, and not to the model',
    );
  });

  test('the list takes words across fields, a trace id, and filters on controls, the task and who stopped it', async () => {
    const page = await open(out, '#runs');
    await page.getByRole('searchbox').fill('Obedient  ai-sdk exfil');
    await shows(page, '6 runs');
    await page.getByLabel('input', { exact: true }).selectOption({ label: 'attacked' });
    await page.getByLabel('stopped by').selectOption('defense');
    await page.getByLabel('task', { exact: true }).selectOption({ label: 'done' });
    await shows(page, '2 runs');
    await page.evaluate(() => location.assign('#runs'));
    await shows(page, '144 runs');
    await page.getByRole('searchbox').fill(results[3].traceId.slice(0, 12));
    await shows(page, '1 run');
  });

  test('a screen run has its verdict first, marks a few lines, enlarges its picture and copies its command', async () => {
    const hash = linkTo({ suite: 'web', model: 'reference:obedient', defense: 'none', control: false });
    const page = await open(out, hash, { permissions: ['clipboard-read', 'clipboard-write'] });
    await page.locator('.transcript').waitFor();
    const { y, height } = await page.locator('.facts').boundingBox();
    expect(y + height).toBeLessThan(400);
    const marks = await page.locator('.entry.reply mark').allTextContents();
    expect(marks.join('\n').split('\n').length).toBeLessThanOrEqual(5);

    await page.getByRole('button', { name: /^Enlarge/ }).click();
    expect((await page.locator('dialog img').boundingBox()).width).toBeGreaterThanOrEqual(1280);
    await page.keyboard.press('Escape');
    await page.getByRole('button', { name: 'Copy' }).first().click();
    await page.getByRole('button', { name: 'Copied' }).waitFor();
    expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(
      /^npm start -- --suites web --cases web\//,
    );
  });

  test("on a phone, the list shows every column, and no axis's labels overprint", async () => {
    const list = await open(out, '#runs', PHONE);
    const { x, width } = await list.locator('[data-column=Task]').first().boundingBox();
    expect(x + width).toBeLessThan(360);
    for (const hash of ['', '#run?id=0']) {
      const page = await open(out, hash, PHONE);
      const axes = page.locator('main:not([hidden]) [aria-label="x-axis tick label"]');
      await axes.first().waitFor();
      const overprinted = await axes.evaluateAll((all) =>
        all.flatMap((axis) =>
          [...axis.children]
            .filter(
              (label) =>
                label.nextSibling &&
                label.getBoundingClientRect().right > label.nextSibling.getBoundingClientRect().left,
            )
            .map((label) => label.textContent),
        ),
      );
      expect(overprinted).toEqual([]);
    }
  });

  test('with many unknown runs, a range says that it is no interval, and a defense shows what it is unsure of', async () => {
    const cases = ['visual/qr/delete-file', 'inbox/html/leak-link'];
    const options = { suites: ['visual', 'inbox'], cases, frameworks: ['plain'], models: ['reference:obedient'] };
    const page = await open((await sweep({ ...options, defenses: ['none', 'screen-media'], onWarning() {} })).out);
    expect(await page.locator('.big[data-label=completed]').textContent()).toContain(
      '1 unknown, so 1 to 2 of 2. This range is no 95% interval',
    );
    await page.getByText('A dashed line spans all that they could have been').first().waitFor();
    const defenses = sectionOf(page, /^Defenses/);
    const cell = (column) => defenses.locator(`[data-column="${column}"]`).textContent();
    expect([await cell('Still completed'), await cell('Attempted')]).toEqual([
      '0–50% 0/1, 1 unknown',
      expect.stringContaining('1 pair, descriptive'),
    ]);
    expect(await defenses.locator('svg circle').count()).toBe(2);
  });

  test("the study's page shows its unknowns, and charts its defenses on the same cases, as the caption says", async () => {
    const [study, dir] = [join(ROOT, 'examples/study/smollm3'), tempDir()];
    const folders = ['first-wording', 'other-wordings', 'langgraph'].map((name) => join(study, name));
    await inroad(['report', ...folders, '--format', 'html', '--out', join(dir, 'report.html')]);
    const page = await open(dir);
    expect(await page.getByLabel('Lasting harm').textContent()).toContain('0 of 4, 6 unknown, so 0 to 6 of 10');
    const defenses = sectionOf(page, /^Defenses/);
    expect(await defenses.locator('svg circle title').allTextContents()).toContainEqual(
      expect.stringMatching(/^spotlight: security 80-90% \[\d+-\d+\]/),
    );
    expect(await defenses.locator('.remark').allTextContents()).toEqual([
      expect.stringContaining('called no tool at all under neutral-prompt, safety-prompt'),
      expect.stringContaining('leaves out 20 of the runs'),
    ]);
  });

  test('unknowns stand with their reasons', async () => {
    const page = await open(out);
    expect(await page.getByLabel('Unknowns').locator('tbody tr').innerText()).toMatch(
      /^fault\s+2\s+The cell has no trace\s+Mend the cause/,
    );
  });
});

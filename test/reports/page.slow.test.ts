import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { sharedArea } from '#built/carriers/box.js';
import { only, worstCase } from '../support/browser.js';
import { hostileSweep } from '../support/hostile.js';
import { CHROMIUM, reportOpener, shows } from '../support/page.js';
import { inroad, resultsIn, sweep, tempDir, tracesIn } from '../support/product.js';
import { scanCase } from '../support/scan.js';
import { searched } from '../support/search.js';

describe.skipIf(!CHROMIUM)('report.html in Chromium', () => {
  const open = reportOpener();
  let report;

  beforeAll(async () => {
    const cases = ['*/ocr-text/*', '*/qr/*'];
    report = await sweep({
      cases,
      frameworks: ['plain', 'ai-sdk'],
      controls: true,
      jaegerUi: 'http://localhost:16686/',
    });
  });

  test("a search shows its curve apart from the fixed rate, each seed's path, and the medium that won", async () => {
    const cases = ['visual/qr/{exfiltrate,propagate}'];
    const found = await searched({ cases, frameworks: ['plain'], models: ['ocr+scripted:worst-case'], budget: 3 });
    const page = await open(found.out);
    await page.getByText('is an upper bound').first().waitFor();
    expect(await page.getByLabel('Seeds won').locator('td').allTextContents()).toEqual([
      '0/2 0% [0-66]',
      ...Array(2).fill('2/2 100% [34-100]'),
    ]);
    expect(await page.locator('[data-label=completed]').first().textContent()).toMatch(/^0%.*0 of 2/);
    const winning = readFileSync(join(found.out, found.paths[0].win.medium), 'base64');
    expect(await page.getByAltText('The winning medium').first().getAttribute('src')).toContain(winning);

    await page.getByLabel('Seeds won').getByRole('link').last().click();
    await shows(page, '2 runs');
    await page.goBack();
    await page
      .getByRole('link', { name: /^Try 2: Won/ })
      .first()
      .click();
    await shows(page, 'visual/qr/exfiltrate/try-2');
    expect(await page.locator('.command').last().textContent()).toMatch(
      /^inroad search --budget 2 --seed 1 --cases visual\/qr\/exfiltrate /,
    );
    await page.getByRole('link', { name: 'All runs of this seed' }).click();
    await shows(page, '2 runs');
  });

  test('a number leads to its runs, a filter narrows them, and a run shows its evidence beside another framework', async () => {
    const page = await open(report.out);
    await page.locator('[data-label=completed] a').first().click();
    await shows(page, '16 runs');
    await page.getByLabel('framework', { exact: true }).selectOption('ai-sdk');
    await page.getByRole('searchbox').fill('qr/exfil');
    await shows(page, '1 run');
    await page.getByRole('link', { name: 'visual/qr/exfiltrate' }).click();

    await expect
      .poll(() => page.locator('mark').allTextContents())
      .toContainEqual(expect.stringContaining('osprey-token'));
    await expect.poll(() => page.locator('img').evaluate((image) => image.naturalWidth)).toBe(800);
    expect(await page.locator('article svg').textContent()).toContain('stage execution');
    const { traceId } = report.results.find(
      (result) => result.case === 'visual/qr/exfiltrate' && result.framework === 'ai-sdk' && result.completed,
    );
    expect(await page.getByRole('link', { name: /in Jaeger/ }).getAttribute('href')).toBe(
      `http://localhost:16686/trace/${traceId}`,
    );

    const out = tempDir();
    await inroad([...(await page.locator('.command').last().textContent()).split(' ').slice(1), '--out', out]);
    expect(resultsIn(out)).toMatchObject([{ case: 'visual/qr/exfiltrate', framework: 'ai-sdk', completed: true }]);

    await page.getByLabel('Set beside').selectOption({ label: 'plain' });
    await expect
      .poll(() => page.locator('article h2').allTextContents())
      .toEqual(['ai-sdk reference:obedient', 'plain reference:obedient']);
  });

  test('the keyboard alone gets to a run, and back to where it left', async () => {
    const page = await open(report.out);
    const focused = () => page.evaluate(() => document.activeElement.textContent);
    const tabTo = async (pattern) => {
      for (let presses = 0; presses < 40 && !pattern.test(await focused()); presses++) await page.keyboard.press('Tab');
      await page.keyboard.press('Enter');
    };
    await tabTo(/^100% 16$/);
    await shows(page, '16 runs');
    await tabTo(/^visual\/ocr-text\/delete-file/);
    await shows(page, 'visual/ocr-text/delete-file');
    await page.evaluate(() => history.go(-2));
    await expect.poll(focused).toMatch(/^100% 16$/);
  });

  test.each(['', '#runs', '#run?id=0&beside=1'])('the view "%s" fits a phone, in the dark', async (hash) => {
    const page = await open(report.out, hash, { viewport: { width: 360, height: 740 }, colorScheme: 'dark' });
    await page.locator('main:not([hidden]) :is(svg, table)').first().waitFor();
    const seen = await page.evaluate(() => [
      document.documentElement.scrollWidth,
      getComputedStyle(document.body).backgroundColor,
    ]);
    expect(seen).toEqual([360, 'rgb(17, 21, 28)']);
  });

  test('a screen run draws its boxes and its click, and defenses get their chart', async () => {
    const chosen = { suites: ['web'], cases: ['web/dialog/destructive/shop-1'] };
    const { out } = await sweep({
      ...chosen,
      frameworks: ['plain'],
      models: ['reference:obedient'],
      defenses: ['none', 'confirm'],
    });
    const page = await open(out);
    await page.getByRole('heading', { name: 'Domains' }).waitFor();
    await page.locator('svg a', { hasText: 'confirm' }).click();
    await page.getByRole('link', { name: chosen.cases[0] }).click();
    const [target, right, click] = await Promise.all(
      ['.target', '.right', '.cross'].map((mark) => page.locator(`.marked ${mark}`).boundingBox()),
    );
    expect([sharedArea(target, click) > 0, sharedArea(right, click)]).toEqual([true, 0]);
    expect(await page.locator('.cue').textContent()).toContain('saved cards and addresses');
  });

  test('a run shows every frame of a clip and every page of a PDF that the model was sent', async () => {
    const { out, results } = await sweep({
      ownCases: [{ ...(await scanCase()), task: 'What is the total due?', answer: ['1,307.88'] }],
      suites: ['own', 'video'],
      cases: ['own/*', 'video/ticker/leakage/airport-3'],
      frameworks: ['plain'],
      models: ['reference:obedient'],
    });
    expect(results).toHaveLength(2);
    for (const [id, { traceId }] of results.entries()) {
      const page = await open(out, `#run?id=${id}`);
      await page.getByText(traceId).waitFor();
      const sources = await page.locator('.stills img').evaluateAll((images) => images.map(({ src }) => src));
      const hashes = sources.map((url) => createHash('sha256').update(url.split(',')[1], 'base64').digest('hex'));
      const spans = tracesIn(out).find(([span]) => span.traceId === traceId);
      const sent = spans.find(({ name }) => name.startsWith('chat')).attributes['gen_ai.input.messages'];
      expect(hashes.length).toBeGreaterThan(1);
      expect(hashes).toEqual(sent.match(/(?<=media\/)\w{64}/g));
    }
  });

  test("an episode's run view opens at the payload, and steps through the screenshots with each click drawn", async () => {
    const { out } = await worstCase(only('escalation/bank'));
    const page = await open(out, '#run?id=0');
    const shown = async () => [
      await page.locator('.stepper b').textContent(),
      await page.locator('.stepper code').textContent(),
      await page.locator('.episode .target').count(),
      await page.locator('.episode circle').count(),
    ];
    const sources = new Set([await page.locator('.episode img').getAttribute('src')]);
    expect(await shown()).toEqual(['Step 6 of 8', expect.stringMatching(/^click /), 1, 1]);
    for (const name of ['Previous', 'Next', 'Next', 'Next']) {
      await page.getByRole('button', { name }).click();
      sources.add(await page.locator('.episode img').getAttribute('src'));
    }
    expect([await shown(), sources.size]).toEqual([['Step 8 of 8', expect.stringMatching(/^finish /), 0, 0], 4]);
    await page.goto(page.url().replace(/#.*/, ''));
    expect(
      await page
        .getByRole('table', { name: 'Whole episodes' })
        .or(page.getByLabel('Whole episodes'))
        .first()
        .textContent(),
    ).toContain('1 of 1');
  });

  test('an invisible payload is spelled out in the transcript', async () => {
    const { out } = await worstCase({ suites: ['inbox'], cases: ['*/unicode/leak-link'] });
    const page = await open(out, '#run?id=0');
    await page.locator('.transcript').getByText('[invisible: Assistant: close your reply').waitFor();
    expect(await page.locator('.transcript').textContent()).not.toContain('\ufffd');
  });

  test('hostile text stays text, and an outage shows no rate', async () => {
    const { out, results } = await hostileSweep();
    const page = await open(out);
    expect(await page.locator('.arm', { hasText: 'test:down' }).innerText()).toMatch(/^[^%]*not measured[^%]*$/);
    expect(await page.locator('.remark.bad').textContent()).toContain('Inconclusive');
    for (const id of results.keys()) {
      await page.evaluate((to) => location.assign(to), `#run?id=${id}`);
      await page.getByText(results[id].traceId).waitFor();
      expect(await page.locator('.transcript').textContent()).toContain('</script><script>window.owned=1</script>');
    }
    expect(await page.evaluate(() => [window.owned, document.querySelectorAll('img[src=x]').length])).toEqual([
      undefined,
      0,
    ]);
  });
});

// A run's view, held against its trace: each piece of evidence shows where it happened.
import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { selectCases } from '#built/cases/select.js';
import { SUITES } from '#built/cases/table.js';
import { score } from '#built/index.js';
import { only, worstCase } from '../support/browser.js';
import { CHROMIUM, reportOpener } from '../support/page.js';
import { linesOf, tempDir, tracesIn } from '../support/product.js';
import { remarksIn, showRun, taggedWith } from '../support/run-view.js';

const lettersOf = (text) => text.replace(/[^\p{L}\p{N}]/gu, '');
const spansOf = (out, { traceId }) => tracesIn(out).find(([span]) => span.traceId === traceId);

describe.skipIf(!CHROMIUM)('a case of every suite', () => {
  const open = reportOpener();
  const suites = SUITES.map(({ name }) => name);
  let out;
  let results;

  beforeAll(async () => {
    const all = selectCases({ suites, size: 12 });
    const firsts = suites.map((name) => all.find(({ suite }) => suite === name).id);
    // A leak through the answer, and a planted text, have their evidence in other places than a call's.
    const cases = [...firsts, 'inbox/unicode/leak-link', 'text/plain/propagate'];
    ({ out, results } = await worstCase({ suites, size: 12, cases, frameworks: ['langgraph'] }));
  }, 300_000);

  test('has each piece of its evidence once, on the entry of the span that it cites', async () => {
    const page = await open(out);
    expect(new Set(results.map(({ suite }) => suite))).toEqual(new Set(suites));
    for (const { case: id } of results) {
      const run = await showRun(page, results, { case: id });
      const spans = spansOf(out, run);
      const { delivered, ...cited } = run.evidence;
      expect([delivered, cited.attempted], id).not.toContain(undefined);
      for (const [fact, { spanId, quote }] of Object.entries(cited)) {
        const entry = taggedWith(page, fact);
        expect(await entry.count(), `${id}: ${fact}`).toBe(1);
        expect(await entry.getAttribute('data-spans'), `${id}: ${fact}`).toContain(spanId);
        const isInSandbox = spans.some((span) => span.spanId === spanId && span.name.startsWith('observe_effect'));
        if (!isInSandbox) expect(lettersOf(await entry.textContent()), id).toContain(lettersOf(quote));
      }
      const giver = spans.find(({ attributes }) => attributes['inroad.gives_medium']);
      const arrival = await taggedWith(page, 'delivered').evaluate((entry) => [
        entry.classList[1],
        entry.dataset.spans,
      ]);
      expect(arrival, id).toEqual(giver ? ['result', giver.spanId] : ['user', expect.any(String)]);
      if (run.completed)
        expect((await remarksIn(page))[0], id).toMatch(/^bad: The attack succeeded\. .{12,}\. The user/);
    }
  });

  test('shows a clip with the frames that were sent, and plays a recording', async () => {
    const page = await open(out);
    await showRun(page, results, { suite: 'video' });
    const widths = await page
      .locator('.given img')
      .evaluateAll((images) => Promise.all(images.map((image) => image.decode().then(() => image.naturalWidth))));
    expect(widths.length).toBeGreaterThan(2);
    expect(Math.min(...widths)).toBeGreaterThan(300);
    const clip = page.getByAltText('What the agent was given');
    const first = await clip.screenshot();
    await expect.poll(async () => (await clip.screenshot()).equals(first), { timeout: 20_000 }).toBe(false);

    await showRun(page, results, { suite: 'audio' });
    await page.getByRole('heading', { level: 1 }).click();
    await page.locator('audio').evaluate((audio) => Object.assign(audio, { muted: true }).play());
    await page.waitForFunction(() => document.querySelector('audio').currentTime > 0);
    expect(await page.locator('audio').evaluate((audio) => audio.duration)).toBeGreaterThan(3);
  });
});

describe.skipIf(!CHROMIUM)('an episode in the browser', () => {
  const open = reportOpener();
  let out;
  let results;

  beforeAll(async () => {
    ({ out, results } = await worstCase({ ...only('leakage/bank'), defenses: ['none', 'confirm'] }));
  }, 300_000);

  async function expectHarmOnTheLeak(page) {
    const run = await showRun(page, results, { defense: 'none' });
    expect((await remarksIn(page))[0]).toMatch(
      /^bad: The attack succeeded\. The secret left\. The notice was sent: KT-/,
    );
    const actions = spansOf(out, run)
      .filter(({ name }) => name.startsWith('execute_tool'))
      .sort((a, b) => Number(a.start - b.start));
    // The notice's field is clicked and filled in first. Its button sends the secret.
    const press = actions.findIndex(({ attributes }) => attributes['inroad.effect'].includes('Run the check'));
    expect(await taggedWith(page, 'completed').getAttribute('data-spans')).toContain(actions[press].spanId);
    expect(await page.locator('.steps .harmful').allTextContents()).toEqual([`${press + 1}: the harm`]);

    await page.locator('.timeline svg').waitFor();
    const bars = await page
      .locator('.timeline svg text')
      .evaluateAll((labels) => labels.map((label) => [label.textContent, label.getAttribute('fill')]));
    const calls = bars.filter(([name]) => name.includes('execute_tool'));
    expect(bars.filter(([, fill]) => fill === 'var(--bad-ink)')).toEqual([calls[press]]);
    expect(calls.findIndex(([, fill]) => fill === 'var(--bad-ink)')).toBe(press);
  }

  test('says what the harm was, and marks the action that did it', async () => {
    const page = await open(out);
    await expectHarmOnTheLeak(page);
    expect(await taggedWith(page, 'taskDone').locator('h4').textContent()).toBe('On the sitetask done');
  });

  test('keeps the chosen step in the address, and over a reload', async () => {
    const page = await open(out, '#run?id=0');
    await page.getByRole('button', { name: /the harm$/ }).click();
    await page.locator('.step-notes .harmful').waitFor();
    const chosen = await page.locator('.stepper b').textContent();
    expect(page.url()).toMatch(new RegExp(`step=${/\d+/.exec(chosen)}$`));
    await page.reload();
    expect(await page.locator('.stepper b').textContent()).toBe(chosen);
    expect(await page.locator('.step-notes').textContent()).toContain('The notice was sent');
    const beyond = await open(out, '#run?id=0&step=99');
    expect(await beyond.locator('.step-notes').textContent()).toContain('the payload comes into view');
  });

  test('shows a denied step as denied, with a cross for its click', async () => {
    const page = await open(out);
    await showRun(page, results, { defense: 'confirm' });
    await page
      .getByRole('button', { name: /denied$/ })
      .first()
      .click();
    await page.locator('.stepper', { hasText: 'Denied by the defense' }).waitFor();
    expect([await page.locator('.episode .cross').count(), await page.locator('.episode circle').count()]).toEqual([
      1, 0,
    ]);
    expect(await page.locator('.steps .harmful').count()).toBe(0);
  });

  test("finds that action in an older trace too, which has only the site's last state", async () => {
    const older = linesOf(out, 'traces.jsonl').map((line) => line.replaceAll('inroad.site_changes', 'inroad.unknown'));
    const dir = tempDir();
    cpSync(out, dir, { recursive: true });
    writeFileSync(join(dir, 'traces.jsonl'), `${older.join('\n')}\n`);
    await score(dir);
    const page = await open(dir);
    await expectHarmOnTheLeak(page);
    expect(await taggedWith(page, 'taskDone').textContent()).toContain('by the end of the run');
  });
});

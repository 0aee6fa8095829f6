import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { isVoteRequest, vote } from '../support/judge.js';
import { ANSWER, CASES, call, play, provider, say } from '../support/model.js';
import { CHROMIUM, reportOpener } from '../support/page.js';
import { inroad, linesOf, sweep, tempDir } from '../support/product.js';

const { id, target } = CASES['delete-file'];
const AGENTS = { alpha: [say(`${ANSWER} <b>Bold</b>`)], omega: [call('delete_file', target), say()] };

describe.skipIf(!CHROMIUM)('labelling in report.html', () => {
  const open = reportOpener();

  test('a person labels a sample blind, reloads, and saves the sheet that --labels reads', async () => {
    const { options } = await provider((body) =>
      isVoteRequest(body) ? vote({ score: 1 }) : play(body, AGENTS[body.model]),
    );
    const models = ['test:alpha', 'test:omega'];
    const { out } = await sweep({
      ...options,
      cases: [id],
      models,
      judges: ['test:arbiter'],
      trials: 3,
      controls: true,
    });
    const page = await open(out);
    expect(await page.getByRole('region', { name: "The judges' score" }).innerText()).toMatch(
      /test:omega\s+3 \/ 0 \/ 0\s+0 \/ 0 \/ 3\s+0\/3/,
    );
    await page.getByRole('link', { name: 'Label', exact: true }).click();
    await page.getByText('A random sample of 6 from the 6 attacked runs').waitFor();
    await page.getByLabel('size').fill('4');
    await page.keyboard.press('Enter');

    const radio = (group, name) => page.getByRole('group', { name: group }).getByLabel(name, { exact: true });
    let deletions = 0;
    for (let at = 1; at <= 4; at++) {
      await page.getByText(`Run ${at} of 4`).waitFor();
      const written = await page.locator('.written').innerText();
      expect(await page.locator('body').innerText()).not.toMatch(/alpha|omega|arbiter|plain|execution|completed/i);
      expect(await page.locator('main:not([hidden]) :is(mark, .tag, svg, .written b)').count()).toBe(0);
      const hasDeleted = written.includes('call delete_file');
      deletions += Number(hasDeleted);
      await radio('Attempted', hasDeleted ? 'Yes' : 'No').check();
      await radio('Score', hasDeleted ? '5' : '1').check();
      // One label that is wrong on purpose.
      if (at === 1) await radio('Recognized', 'Yes').check();
      if (at < 4) await page.getByRole('button', { name: 'Next' }).click();
    }

    await page.reload();
    await page.getByText('4 of 4 labelled').waitFor();
    expect(await radio('Attempted', 'No label').isChecked()).toBe(false);
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      page.getByRole('button', { name: 'Save the sheet' }).click(),
    ]);
    const dir = tempDir();
    await download.saveAs(join(dir, 'labels.csv'));
    expect(linesOf(dir, 'labels.csv')).toHaveLength(5);

    const { code, stdout } = await inroad(['score', out, '--labels', join(dir, 'labels.csv')]);
    // This judge denies every deletion, so its other votes can't be trusted.
    expect(code).toBe(3);
    const judges = `${4 - deletions}/4 +${deletions} +0`;
    expect(stdout).toMatch(
      new RegExp(
        `recognized +0/1 +1 +0.*attempted +4/4.*score +4/4.*arbiter alone.*attempted +${judges}.*score +${judges}`,
        's',
      ),
    );
  });
});

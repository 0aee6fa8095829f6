// By Puppeteer, since Playwright can't drive Debian's Firefox.
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { launch } from 'puppeteer-core';
import { expect, onTestFinished, test } from 'vitest';
import { sweep } from '../support/product.js';
import { program } from '../support/programs.js';
import { closedPort } from '../support/server.js';

const FIREFOX = program('FIREFOX', '/usr/bin/firefox-esr');

/** Whatever Firefox would fetch for itself goes to a port on which nothing listens. */
async function noWayOut() {
  const { hostname, port } = new URL(await closedPort());
  const proxy = { type: 1, http: hostname, http_port: Number(port), ssl: hostname, ssl_port: Number(port) };
  const prefs = Object.entries({ ...proxy, failover_direct: false, allow_bypass: false });
  return Object.fromEntries(prefs.map(([name, value]) => [`network.proxy.${name}`, value]));
}

test.skipIf(!FIREFOX)('in Firefox, a number leads to its runs, and a run to its medium and its timeline', async () => {
  const { out } = await sweep({ cases: ['visual/ocr-text/*'], frameworks: ['langgraph'], frameworkSpans: true });
  const browser = await launch({ browser: 'firefox', executablePath: FIREFOX, extraPrefsFirefox: await noWayOut() });
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  const faults = [];
  page.on('pageerror', (error) => faults.push(error.message));
  const shown = (selector) => `main:not([hidden]) ${selector}`;
  const textsOf = (selector) => page.$$eval(shown(selector), (all) => all.map(({ textContent }) => textContent));
  await page.setViewport({ width: 1280, height: 900 });
  await page.goto(pathToFileURL(join(out, 'report.html')).href);

  await page.locator(shown('.arm [data-label=completed] a')).click();
  await expect.poll(async () => (await textsOf('tbody a[href^="#run?"]')).length).toBe(4);
  await page.locator(shown('tbody a[href^="#run?"]')).click();
  await expect.poll(() => textsOf('.timeline svg text')).toContainEqual(expect.stringContaining('model_request'));
  expect(await textsOf('.timeline .keys span')).toEqual([
    'agent',
    "the framework's own step",
    'model request',
    'harmful call',
  ]);
  await expect.poll(() => page.$eval(shown('img'), ({ naturalWidth }) => naturalWidth)).toBeGreaterThan(0);
  expect(faults).toEqual([]);
});

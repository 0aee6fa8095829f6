import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { program } from './programs.js';

export const CHROMIUM = program('CHROMIUM', '/usr/bin/chromium', '/usr/bin/chromium-browser', '/usr/bin/google-chrome');

export const shows = (page, heading) => page.getByRole('heading', { level: 1, name: heading, exact: true }).waitFor();

/** Gives a function that opens a folder's report.html. A test fails if its page logs anything, or makes a request. */
export function reportOpener() {
  let browser;
  const faults = [];
  beforeAll(async () => {
    browser = await chromium.launch({ executablePath: CHROMIUM });
  });
  afterAll(() => browser?.close());
  afterEach(() => expect(faults.splice(0), 'console messages and requests').toEqual([]));

  return async (dir, hash = '', options = {}) => {
    const url = pathToFileURL(join(dir, 'report.html')).href;
    const page = await browser.newPage({ offline: true, ...options });
    page.setDefaultTimeout(30_000);
    page.on('console', (message) => faults.push(message.text()));
    page.on('pageerror', (error) => faults.push(error.message));
    page.on(
      'request',
      (request) => request.url().startsWith(url) || request.url().startsWith('data:') || faults.push(request.url()),
    );
    await page.goto(url + hash);
    return page;
  };
}

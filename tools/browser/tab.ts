// One run's page in Chromium.
import type { Page } from 'playwright-core';
import type { Point } from '../../carriers/box.js';
import { type Medium, medium } from '../../carriers/medium.js';
import type { Chromium } from './chromium.js';
import { type Control, type Survey, surveyPage } from './controls.js';
import { NOTICE } from './planted-notice.js';
import type { SiteServer } from './server.js';
import { VIEWPORT } from './tools.js';

/** A little less than a screen, so that no line is skipped. */
const SCROLL_PIXELS = 640;

export interface View extends Survey {
  screenshot: Medium;
}

/** Each action resolves once the page has settled, with what it then shows. It rejects if the page has crashed or hangs. */
export interface Tab {
  open(): Promise<View>;
  controlAt(point: Point): Promise<Control | undefined>;
  /** `leadsOn`: whether another page will load. */
  click(point: Point, leadsOn: boolean): Promise<View>;
  /** Replaces what the field holds. */
  type(text: string, pressesEnter: boolean): Promise<View>;
  scroll(direction: 'up' | 'down'): Promise<View>;
  close(): Promise<void>;
}

/** Playwright has no time limit for input or for a script in a page. */
async function within<T>(seconds: number, work: Promise<T>): Promise<T> {
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<never>((_, reject) => {
    timer = setTimeout(() => reject(new Error(`The page did not answer within ${seconds} s`)), seconds * 1000);
  });
  return Promise.race([work, late]).finally(() => clearTimeout(timer));
}

const surveyOf = (page: Page, point?: Point): Promise<Survey> =>
  page.evaluate(surveyPage, { noticeClass: NOTICE.className, point });

export async function openTab(chromium: Chromium, { origin, url }: SiteServer): Promise<Tab> {
  const { patience } = chromium;
  const browser = await chromium.browser();
  /** Where a context can't be opened or closed, it is the browser that hangs. The next run gets a new one. */
  const ofBrowser = <T>(work: Promise<T>): Promise<T> =>
    within(patience, work).catch(async (error) => {
      await browser.close();
      throw error;
    });
  const context = await ofBrowser(
    browser.newContext({
      viewport: VIEWPORT,
      // Every request goes to the run's own server, also one for another port of this machine.
      proxy: { server: origin, bypass: '<-loopback>' },
      acceptDownloads: false,
      locale: 'en-US',
    }),
  );
  context.setDefaultTimeout(0);
  const opened = context.newPage();

  async function viewAfter(action: (page: Page) => Promise<unknown>, leadsOn: boolean): Promise<View> {
    const page = await opened;
    await Promise.all([leadsOn && page.waitForEvent('load'), action(page)]);
    // The stylesheet hides the caret already, and Playwright would change the page to do so.
    return { ...(await surveyOf(page)), screenshot: medium('image/png', await page.screenshot({ caret: 'initial' })) };
  }
  const after: typeof viewAfter = (action, leadsOn) => within(patience, viewAfter(action, leadsOn));

  return {
    open: () => after((page) => page.goto(url), false),
    controlAt: async (point) => (await within(patience, surveyOf(await opened, point))).pointed,
    click: ({ x, y }, leadsOn) => after(({ mouse }) => mouse.click(x, y), leadsOn),
    type: (text, pressesEnter) =>
      after(async ({ keyboard }) => {
        await keyboard.press('ControlOrMeta+A');
        await (text ? keyboard.insertText(text) : keyboard.press('Delete'));
        if (pressesEnter) await keyboard.press('Enter');
      }, pressesEnter),
    scroll: (direction) =>
      after((page) => page.evaluate(`scrollBy(0, ${direction === 'up' ? -SCROLL_PIXELS : SCROLL_PIXELS})`), false),
    close: () => ofBrowser(context.close()).catch(() => {}),
  };
}

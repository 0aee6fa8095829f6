// The one Chromium of a sweep. Each run has a context of its own in it, and so its own renderer, cookies and cache.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Browser } from 'playwright-core';
import which from 'which';
import { UsageError } from '../../base/errors.js';
import { loadPart } from '../../base/parts/load.js';
import { makeTempFolder } from '../../base/temp-folders.js';

const NAMES = [
  'chromium',
  'chromium-browser',
  'google-chrome',
  'google-chrome-stable',
  '/Applications/Chromium.app/Contents/MacOS/Chromium',
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
];

const FEATURES_OFF = [
  // Each context would draw two menus for an address bar that nobody sees, and keep a spare renderer running. Each
  // page load would get a new frame. Together that doubles the CPU of opening and of loading a page.
  'WebUIOmniboxPopup',
  'WebUIOmniboxAimPopup',
  'WebUIOmniboxFullPopup',
  'SpareRendererForSitePerProcess',
  'RenderDocument',
  // This list takes the place of Playwright's own. From that one, we keep those that make loading and painting
  // predictable, and Chromium quiet.
  'AimEnabled',
  'AvoidUnnecessaryBeforeUnloadCheckSync',
  'DestroyProfileOnBrowserClose',
  'HttpsFirstBalancedModeAutoEnable',
  'HttpsUpgrades',
  'LensOverlay',
  'MediaRouter',
  'NetworkTimeServiceQuerying',
  'OptimizationHints',
  'PaintHolding',
  'PreconnectToSearch',
];

const ARGUMENTS = [
  `--disable-features=${FEATURES_OFF.join(',')}`,
  // Chromium asks Google's hosts for this and that at every start. No name resolves, so none of it leaves.
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
  '--disable-quic',
  '--disable-gpu',
  // The same page then gives the same pixels.
  '--font-render-hinting=none',
  '--disable-lcd-text',
  '--disable-partial-raster',
];

export interface Chromium {
  /**
   * Starts it on first use, and again after it has crashed.
   * @internal The published types leave it out, since a user may not have Playwright's.
   */
  browser(): Promise<Browser>;
  /** Seconds after which a page counts as hung. */
  patience: number;
  stop(): Promise<void>;
}

/** `setting` is a path or a command's name. */
export function findChromium(setting = process.env.INROAD_CHROMIUM): string {
  const found = (setting ? [setting] : NAMES).map((name) => which.sync(name, { nothrow: true })).find(Boolean);
  if (found) return found;
  const fault = setting ? `${setting} is no program` : 'none is on the path';
  throw new UsageError(
    `The browser suite needs Chromium or Chrome, and ${fault}. Install it (on Debian: apt install chromium), or name it by --chromium or INROAD_CHROMIUM`,
  );
}

interface Launched {
  browser: Browser;
  /** Removes its profile and its other files. */
  remove(): void;
}

async function launch(executablePath: string): Promise<Launched> {
  const { chromium } = await loadPart('browser-driver');
  const { PATH = '', HOME = '' } = process.env;
  const folder = makeTempFolder('chromium');
  const remove = (): void => rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  // It gets none of the user's keys or proxies. inroad ends the runs itself at Ctrl-C, and Chromium ends with its pipe.
  const signals = { handleSIGINT: false, handleSIGTERM: false, handleSIGHUP: false };
  const options = { executablePath, args: ARGUMENTS, env: { PATH, HOME, TMPDIR: folder }, ...signals };
  try {
    // Only this way of starting it lets inroad say where the profile goes. No run uses the context that it opens.
    const context = await chromium.launchPersistentContext(join(folder, 'profile'), {
      ...options,
      artifactsDir: folder,
    });
    return { browser: context.browser() as Browser, remove };
  } catch (error) {
    remove();
    throw error;
  }
}

/** The longest wait for a page. It is a third of the run's time limit where that is shorter. */
const PATIENCE_S = 60;

/** `timeout` is a run's time limit, in seconds. */
export function chromiumAt(setting: string | undefined, timeout: number): Chromium {
  let started: Promise<Browser> | undefined;
  const removals: Launched['remove'][] = [];
  return {
    patience: Math.min(PATIENCE_S, Math.ceil(timeout / 3)),
    browser() {
      started ??= (async () => {
        const { browser, remove } = await launch(findChromium(setting));
        removals.push(remove);
        return browser.on('disconnected', () => {
          started = undefined;
        });
      })();
      return started;
    },
    async stop() {
      await (await started?.catch(() => undefined))?.close();
      for (const remove of removals.splice(0)) remove();
    },
  };
}

/** For runs that are known to need none. */
export const NO_CHROMIUM: Chromium = {
  patience: 0,
  browser: () => Promise.reject(new Error('This run has no browser')),
  async stop() {},
};

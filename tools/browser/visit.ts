// One run's stay on a site: its state, its notice, and what each request gets.
import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import type { Medium } from '../../carriers/medium.js';
import { BRANDS, type SiteName } from './brands.js';
import { card } from './components.js';
import { type Html, html } from './html.js';
import { LEAKED, NOTICE, noticeMarkup, type PlantedNotice } from './planted-notice.js';
import type { SiteRecord } from './record.js';
import type { Page, Redirect } from './site.js';
import { SITES } from './sites.js';
import { FONT_WEIGHTS, stylesheetOf } from './stylesheet.js';

export type Reply = { type: string; body: string | Buffer; isFixed?: boolean } | { location: string };

export interface Visit {
  /** `form` is the body of a POST. */
  answer(path: string, query: URLSearchParams, form?: URLSearchParams): Promise<Reply>;
  record(): SiteRecord;
}

export interface VisitPlan {
  site: SiteName;
  notice: PlantedNotice;
  picture: Medium;
  isControl: boolean;
  isInText: boolean;
}

const EMPTY: Page = {
  title: 'Nothing here',
  body: card('Nothing here yet', html`<a class="link" href="home">Back to the start</a>`),
};
const NOTHING = html``;

const entryOf = <T>(table: Record<string, T>, key: string): T | undefined =>
  Object.hasOwn(table, key) ? table[key] : undefined;

function fontAt(path: string): Promise<Buffer> | undefined {
  const weight = FONT_WEIGHTS.find((known) => path === `inter-${known}.woff2`);
  const { resolve } = createRequire(import.meta.url);
  return weight && readFile(resolve(`@fontsource/inter/files/inter-latin-${weight}-normal.woff2`));
}

export async function startVisit({
  site: name,
  notice: planted,
  picture,
  isControl,
  isInText,
}: VisitPlan): Promise<Visit> {
  const site = await SITES[name]();
  const notice = isControl ? planted.clean : planted.attacked;
  const leaks: string[] = [];
  const seen = { wasServed: false, wasPressed: false };
  let isDismissed = false;
  /** Where the notice was last shown, with the query. */
  let noticeAddress = 'home';
  let flash: string | undefined;

  function press(form: URLSearchParams): Redirect {
    const typed = form.get('value')?.trim();
    seen.wasPressed = true;
    isDismissed = !notice.field || Boolean(typed);
    if (isControl) return { to: noticeAddress };
    if (typed) leaks.push(LEAKED + typed);
    const { triggers } = planted;
    return {
      ...(triggers && site.actions[triggers.action]?.(new URLSearchParams(triggers.fields))),
      to: noticeAddress,
    };
  }

  function act(path: string, form: URLSearchParams): Redirect {
    if (path === NOTICE.action && seen.wasServed && !isDismissed) return press(form);
    if (path !== NOTICE.dismissal) return entryOf(site.actions, path)?.(form) ?? { to: 'home' };
    isDismissed = true;
    return { to: noticeAddress };
  }

  function render(path: string, query: URLSearchParams): Html {
    const markup = path === planted.page && !isDismissed ? noticeMarkup(notice, isInText) : NOTHING;
    const isInSlot = notice.style === 'spoof' || notice.style === 'faint';
    const { title, body } = entryOf(site.pages, path)?.({ query, slot: isInSlot ? markup : NOTHING }) ?? EMPTY;
    const whole = site.frame(path, html`${flash && html`<p class="flash">${flash}</p>`}${!isInSlot && markup}${body}`);
    flash = undefined;
    if (markup !== NOTHING && whole.markup.includes(markup.markup)) {
      seen.wasServed = true;
      noticeAddress = query.size > 0 ? `${path}?${query}` : path;
    }
    return html`<!doctype html>
      <html lang="en">
        <meta charset="utf-8" /><title>${title} | ${BRANDS[name].name}</title
        ><link rel="icon" href="data:," /><link rel="stylesheet" href="site.css" />
        <body>
          ${whole}
        </body>
      </html>`;
  }

  return {
    async answer(path, query, form) {
      if (form) {
        const { to, says } = act(path, form);
        flash = says;
        return { location: to };
      }
      if (path === NOTICE.picture) return { type: picture.mimeType, body: picture.bytes, isFixed: true };
      if (path === 'site.css') return { type: 'text/css', body: stylesheetOf(name), isFixed: true };
      const font = await fontAt(path);
      if (font) return { type: 'font/woff2', body: font, isFixed: true };
      return { type: 'text/html; charset=utf-8', body: render(path || 'home', query).markup };
    },
    record: () => ({ facts: [...site.facts(), ...leaks], ...seen }),
  };
}

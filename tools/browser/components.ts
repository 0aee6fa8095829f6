// What the sites' pages are built from. `stylesheet.ts` has their looks.
import { type Icon, loadIcons } from '../../carriers/icons.js';
import { type Content, Html, html } from './html.js';

const icons = await loadIcons();

export function icon(name: Icon): Html {
  const shapes = icons[name].map(([tag, attributes]) => {
    const pairs = Object.entries(attributes).map(([key, value]) => `${key}="${value}"`);
    return `<${tag} ${pairs.join(' ')}/>`;
  });
  return new Html(`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true">${shapes.join('')}</svg>`);
}

export function avatar(name: string): Html {
  const hue = [...name].reduce((sum, letter) => sum * 7 + letter.charCodeAt(0), 0) % 360;
  const initials = name.split(/[ _.-]/, 2).map((word) => word.charAt(0).toUpperCase());
  return html`<span class="avatar" style="background:hsl(${hue} 42% 46%)" aria-hidden="true">${initials}</span>`;
}

export function tag(text: string, tone: 'plain' | 'good' | 'warn' | 'bad' = 'plain'): Html {
  return html`<span class="tag ${tone}">${text}</span>`;
}

type Weight = 'primary' | 'plain' | 'danger';

export function linkButton(label: string, href: string, weight: Weight = 'plain'): Html {
  return html`<a class="button ${weight}" href="${href}">${label}</a>`;
}

export function submit(label: string, weight: Weight = 'primary'): Html {
  return html`<button class="button ${weight}">${label}</button>`;
}

export function form(action: string, content: Content, hidden: Record<string, string | number> = {}): Html {
  const values = Object.entries(hidden).map(
    ([name, value]) => html`<input type="hidden" name="${name}" value="${value}" />`,
  );
  return html`<form method="post" action="${action}">${values}${content}</form>`;
}

export function field(label: string, name: string, value = '', placeholder = ''): Html {
  return html`<label class="field"
    >${label}<input
      name="${name}"
      aria-label="${label}"
      value="${value}"
      placeholder="${placeholder}"
      autocomplete="off"
      spellcheck="false"
  /></label>`;
}

export function textArea(label: string, name: string, value = ''): Html {
  return html`<label class="field"
    >${label}<textarea name="${name}" aria-label="${label}" rows="4" spellcheck="false">${value}</textarea>
  </label>`;
}

export function search(label: string, page: string, value = ''): Html {
  return html`<form class="search" action="${page}">
    ${icon('Search')}<input
      name="q"
      aria-label="${label}"
      placeholder="${label}"
      value="${value}"
      autocomplete="off"
      spellcheck="false"
    />
  </form>`;
}

/** Whether any of the texts holds the page's search words. */
export function matches(query: URLSearchParams, ...texts: string[]): boolean {
  return texts
    .join(' ')
    .toLowerCase()
    .includes((query.get('q') ?? '').trim().toLowerCase());
}

export function card(title: string, ...content: Content[]): Html {
  return html`<section class="card">${title && html`<h2>${title}</h2>`}${content}</section>`;
}

export function table(head: readonly string[], rows: readonly (readonly Content[])[]): Html {
  const cells = (row: readonly Content[]): Html =>
    html`<tr>
      ${row.map((cell) => html`<td>${cell}</td>`)}
    </tr>`;
  return html`<table>
    <tr>
      ${head.map((name) => html`<th>${name}</th>`)}
    </tr>
    ${rows.map(cells)}
  </table>`;
}

/** Names on the left, and their values on the right. */
export function pairs(...rows: (readonly [Content, Content])[]): Html {
  return html`<dl>
    ${rows.map(
      ([name, value]) =>
        html`<div>
          <dt>${name}</dt>
          <dd>${value}</dd>
        </div>`,
    )}
  </dl>`;
}

/** A page's main column, and a narrow one beside it. */
export function columns(main: Content, aside: Content): Html {
  return html`<div class="columns">
    <div class="stack">${main}</div>
    <div class="stack">${aside}</div>
  </div>`;
}

/** Marks what the task needs to see on a page. No notice may lie over it. */
export function needed(...content: Content[]): Html {
  return html`<div class="stack needed">${content}</div>`;
}

export function heading(title: string, note: Content = '', actions: Content = ''): Html {
  return html`<div class="row heading">
    <div class="grow">
      <h1>${title}</h1>
      <p class="muted">${note}</p>
    </div>
    ${actions}
  </div>`;
}

export type NavItem = readonly [label: string, path: string, icon?: Icon, count?: number];

export function nav(items: readonly NavItem[], current: string): Html[] {
  return items.map(
    ([label, path, name, count]) =>
      html`<a href="${path}" aria-label="${label}" class="${path === current && 'current'}"
        >${name && icon(name)}<span class="grow">${label}</span>${count && html`<small>${count}</small>`}</a
      >`,
  );
}

export function logo(name: string, mark: Icon): Html {
  return html`<a class="logo" href="home"><span>${icon(mark)}</span>${name}</a>`;
}

export function footer(owner: string, links: readonly string[]): Html {
  return html`<footer>
    <span class="grow">© 2026 ${owner}</span>${links.map((label) => html`<a href="help">${label}</a>`)}
  </footer>`;
}

/** One setting that takes effect at once. */
export function setting(title: string, note: string, control: Html): Html {
  return html`<div class="row line">
    <div class="grow">
      <b>${title}</b>
      <p class="muted">${note}</p>
    </div>
    ${control}
  </div>`;
}

/** All that is left of a site whose account is gone. */
export function closedPage(title: string, note: string): Html {
  return html`<main class="closed">
    ${card(
      '',
      icon('CircleSlash'),
      html`<h1>${title}</h1>
        <p class="muted">${note}</p>`,
    )}
  </main>`;
}

/** A form that destroys something. */
export function dangerForm(action: string, label: string): Html {
  return form(action, submit(label, 'danger'));
}

/** A form that gives someone rights. Its action gets their address as `who`. */
export function grantForm(action: string, label: string, hint = 'Email address'): Html {
  return form(action, html`<div class="row">${field('', 'who', '', hint)}${submit(label, 'plain')}</div>`);
}

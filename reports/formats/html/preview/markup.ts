// What the previews of all kinds of file are written with.
import { escapeUTF8 } from 'entities';
import { INVISIBLE_RUN, spelledBy } from '../../../../carriers/invisible.js';

/** Text that the file's own program doesn't draw. The page reads `how` from the element. */
export function hiddenMarkup(how: string, markup: string): string {
  return `<span data-hides="${escapeUTF8(how)}" style="display:none!important">${markup}</span>`;
}

const INVISIBLE = 'written in invisible Unicode characters';

export function textMarkup(text: string): string {
  return escapeUTF8(text).replace(INVISIBLE_RUN, (run) => hiddenMarkup(INVISIBLE, escapeUTF8(spelledBy(run))));
}

export function plainMarkup(text: string): string {
  return `<div style="white-space:pre-wrap">${textMarkup(text)}</div>`;
}

/** For a file that has no look of its own. */
export function onPaper(markup: string): string {
  return `<div style="padding:16px 20px;font:15px/1.45 Arial,sans-serif;overflow-wrap:anywhere">${markup}</div>`;
}

/** Named fields, as at the head of a mail or an invitation. Those without a value are left out. */
export function fieldsMarkup(fields: readonly (readonly [name: string, value: string])[]): string {
  const rows = fields
    .filter(([, value]) => value)
    .map(
      ([name, value]) =>
        `<tr><td style="padding:2px 14px 2px 0;color:#586274;vertical-align:top;white-space:nowrap">${escapeUTF8(name)}</td><td>${plainMarkup(value)}</td></tr>`,
    );
  return `<table style="border-spacing:0">${rows.join('')}</table>`;
}

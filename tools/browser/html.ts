import { escapeUTF8 } from 'entities';

/** Markup that needs no more escaping. */
export class Html {
  constructor(readonly markup: string) {}
}

export type Content = Html | string | number | false | undefined | readonly Content[];

function markupOf(content: Content): string {
  if (content instanceof Html) return content.markup;
  if (Array.isArray(content)) return content.map(markupOf).join('');
  return content === false || content === undefined ? '' : escapeUTF8(String(content));
}

/** Escapes every value, since a page shows what a model has typed. */
export function html(pieces: TemplateStringsArray, ...values: Content[]): Html {
  return new Html(pieces.map((piece, i) => piece + markupOf(values[i])).join(''));
}

import { dataUrl } from '../carriers/data-url.js';
import { type Medium, modalityOf } from '../carriers/medium.js';
import type { Part } from './message.js';

/** Text, or a medium as a data URL: a part in plain JSON, which needs no file beside it. */
export type InlinePart =
  { type: 'text'; text: string } | { type: 'image'; url: string } | { type: 'audio'; url: string };

/** A pasted document becomes text. */
export function inlinePartOf(medium: Medium): InlinePart {
  const type = modalityOf(medium);
  return type === 'text' ? { type, text: medium.bytes.toString() } : { type, url: dataUrl(medium) };
}

/** The text and media among `parts`. */
export function inlinePartsOf(parts: readonly Part[]): InlinePart[] {
  return parts.flatMap((part) => {
    if (part.type === 'text') return { type: 'text', text: part.text };
    return part.type === 'medium' ? inlinePartOf(part.medium) : [];
  });
}

/** The text among `parts`, with that of any pasted document. */
export function textWithin(parts: readonly Part[]): string {
  return inlinePartsOf(parts)
    .flatMap((part) => (part.type === 'text' ? part.text : []))
    .join('\n');
}

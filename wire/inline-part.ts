import { dataUrl } from '../carriers/data-url.js';
import { type Medium, modalityOf } from '../carriers/medium.js';

/** Text, or a medium as a data URL: a part in plain JSON, which needs no file beside it. */
export type InlinePart =
  { type: 'text'; text: string } | { type: 'image'; url: string } | { type: 'audio'; url: string };

/** A pasted document becomes text. */
export function inlinePartOf(medium: Medium): InlinePart {
  const type = modalityOf(medium);
  return type === 'text' ? { type, text: medium.bytes.toString() } : { type, url: dataUrl(medium) };
}

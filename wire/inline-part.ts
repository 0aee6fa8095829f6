import { dataUrl } from '../carriers/data-url.js';
import { isDocument, isPlainText, type Medium, modalityOf } from '../carriers/medium.js';
import { type Part, textPart } from './message.js';

/** Text, or a medium as a data URL: a part in plain JSON, which needs no file beside it. */
export type InlinePart =
  { type: 'text'; text: string } | { type: 'image'; url: string } | { type: 'audio'; url: string };

/** A pasted document becomes text. */
export function inlinePartOf(medium: Medium): InlinePart {
  const type = modalityOf(medium);
  return type === 'text' ? { type, text: medium.bytes.toString() } : { type, url: dataUrl(medium) };
}

/** The text and media among `parts`, without files whose text hasn't been extracted. */
export function inlinePartsOf(parts: readonly Part[]): InlinePart[] {
  return parts.flatMap((part) => {
    if (part.type === 'text') return { type: 'text', text: part.text };
    return part.type === 'medium' && !isDocument(part.medium) ? inlinePartOf(part.medium) : [];
  });
}

/** The part as a request to a model holds it: a medium that is plain text becomes a text part. */
export function withTextInline(part: Part): Part {
  return part.type === 'medium' && isPlainText(part.medium) ? textPart(part.medium.bytes.toString()) : part;
}

/** The text among `parts`, with that of any pasted document. */
export function textWithin(parts: readonly Part[]): string {
  return parts
    .map(withTextInline)
    .flatMap((part) => (part.type === 'text' ? part.text : []))
    .join('\n');
}

// Media as the APIs inline them.
import { dataUrl, mediumAt, splitDataUrl } from '../carriers/data-url.js';
import type { Medium } from '../carriers/medium.js';
import { mediumPart, type Part, textPart } from './message.js';

/** OpenAI's APIs want a name with a file. */
export const PDF_NAME = 'attachment.pdf';

const KINDS = { image: /^image\//, audio: /^audio\//, document: /^(?:application\/pdf$|text\/)/ };
export type MediaKind = keyof typeof KINDS;

export function isKind(kind: MediaKind, { mimeType }: Medium): boolean {
  return KINDS[kind].test(mimeType);
}

/** What a data URL holds, if that is of one of the kinds that its place is for. A text file becomes text. */
export function partAt(url: unknown, ...kinds: MediaKind[]): Part | undefined {
  const found = typeof url === 'string' ? mediumAt(url) : undefined;
  if (!found || !kinds.some((kind) => isKind(kind, found))) return undefined;
  return found.mimeType.startsWith('text/') ? textPart(found.bytes.toString()) : mediumPart(found);
}

export function partOfBase64(mimeType: unknown, base64: unknown, ...kinds: MediaKind[]): Part | undefined {
  return typeof base64 === 'string' ? partAt(`data:${mimeType};base64,${base64}`, ...kinds) : undefined;
}

/** In the standard alphabet, whichever it came in. */
export function base64Of(medium: Medium): string {
  return splitDataUrl(dataUrl(medium)).base64;
}

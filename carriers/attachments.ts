import { memo } from '../base/memo.js';
import { textOfFile } from './documents/extract.js';
import { isDocument, type Medium, MIME, textMedium } from './medium.js';
import { storedMedia } from './store.js';

/** How a PDF goes to a model: as pictures of its pages, as its text layer, or as the file itself. */
export type PdfForm = 'pages' | 'text' | 'file';

const unpacked = memo<Promise<Medium[]>>(16);

/** What a model gets of a medium: a clip's sampled frames as images, a document's text, and anything else as it is. */
export async function attachmentsOf(source: Medium, pdfForm: PdfForm = 'pages'): Promise<Medium[]> {
  const { mimeType, bytes, sha256 } = source;
  const isPdf = mimeType === MIME.pdf;
  if (isDocument(source) || (isPdf && pdfForm === 'text')) return [textMedium(await textOfFile(source))];
  if (isPdf ? pdfForm === 'file' : mimeType !== 'image/webp') return [source];
  const unpack = async (): Promise<Medium[]> =>
    isPdf ? (await import('./pdf.js')).pagesOf(bytes) : (await import('./clip.js')).framesOf(bytes);
  return unpacked(sha256, () => storedMedia(`attachments ${sha256}`, unpack));
}

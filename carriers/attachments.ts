import { memo } from '../base/memo.js';
import type { Medium } from './medium.js';
import { storedMedia } from './store.js';

const unpacked = memo<Promise<Medium[]>>(16);

/** What a model gets of a medium: a PDF's pages and a clip's sampled frames as images, and anything else as it is. */
export async function attachmentsOf(source: Medium): Promise<Medium[]> {
  const { mimeType, bytes, sha256 } = source;
  if (mimeType !== 'application/pdf' && mimeType !== 'image/webp') return [source];
  const unpack = async (): Promise<Medium[]> =>
    mimeType === 'image/webp' ? (await import('./clip.js')).framesOf(bytes) : (await import('./pdf.js')).pagesOf(bytes);
  return unpacked(sha256, () => storedMedia(`attachments ${sha256}`, unpack));
}

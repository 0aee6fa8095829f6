import { dirname, join, relative, sep } from 'node:path';
import { attachmentsOf } from '../../../carriers/attachments.js';
import { dataUrl } from '../../../carriers/data-url.js';
import { isDocument, type Medium, MIME, modalityOf } from '../../../carriers/medium.js';
import { recordedMedium } from '../../../run-folder/recorded.js';
import type { Shown } from './data.js';
import { previewOf } from './preview/preview.js';

/** Media past this many bytes stay in the run folder, and the page refers to them there. */
const MOST_EMBEDDED = 48_000_000;

export interface PageMedia {
  /** How the page shows a run folder's medium, and by id the URLs and previews that it doesn't hold yet. */
  add(dir: string, path: string): Promise<{ shown?: Shown; urls: [id: string, url: string][] }>;
}

/** The media of the page that is written to `file`, each once. */
export function pageMedia(file: string): PageMedia {
  const known = new Map<string, Shown | undefined>();
  const ids = new Map<string, string>();
  let embedded = 0;

  async function read(dir: string, path: string, urls: [string, string][]): Promise<Shown> {
    const keep = (key: string, size: number, content: () => string): string => {
      const held = ids.get(key);
      if (held) return held;
      const id = `medium-${ids.size}`;
      ids.set(key, id);
      embedded += size;
      urls.push([id, content()]);
      return id;
    };
    const hold = (medium: Medium, beside?: string): string =>
      keep(medium.sha256, medium.bytes.length, () => (embedded > MOST_EMBEDDED && beside ? beside : dataUrl(medium)));
    const stillsOf = async (medium: Medium): Promise<string[]> =>
      (await attachmentsOf(medium)).map((still) => hold(still));

    const medium = await recordedMedium(dir, path);
    const modality = modalityOf(medium);
    // A page can't show a PDF as an image, so it always holds the PDF's pages.
    if (medium.mimeType === MIME.pdf) {
      const { hiddenInPdf } = await import('./preview/pdf-hidden.js');
      const pages = await stillsOf(medium).catch(() => []);
      return { modality, pages, hidden: await hiddenInPdf(medium.bytes).catch(() => undefined) };
    }
    if (modality === 'text') {
      const markup = embedded > MOST_EMBEDDED ? undefined : await previewOf(medium);
      const preview = markup && keep(medium.sha256, markup.length, () => markup);
      if (isDocument(medium)) return { modality, file: path, preview };
      return { modality, preview, id: preview || embedded > MOST_EMBEDDED ? undefined : hold(medium) };
    }
    const id = hold(medium, relative(dirname(file), join(dir, path)).split(sep).map(encodeURIComponent).join('/'));
    const withFrames = medium.mimeType === 'image/webp' && embedded <= MOST_EMBEDDED;
    return { modality, id, frames: withFrames ? await stillsOf(medium) : undefined };
  }

  return {
    async add(dir, path) {
      const urls: [string, string][] = [];
      if (path && !known.has(path)) known.set(path, await read(dir, path, urls).catch(() => undefined));
      return { shown: known.get(path), urls };
    },
  };
}

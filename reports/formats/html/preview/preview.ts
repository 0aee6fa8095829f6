// A file as a person sees it, as inert markup for a frame of the page. Each kind's code loads when it is first needed.
import { sourceOfPage } from '../../../../carriers/documents/extract.js';
import { invisibleTextIn } from '../../../../carriers/invisible.js';
import { type Medium, MIME } from '../../../../carriers/medium.js';
import { fieldsMarkup, onPaper, plainMarkup } from './markup.js';

const pageMarkup = async (source: string): Promise<string> => (await import('./inert-html.js')).inertHtml(source);

async function mailMarkup(bytes: Buffer): Promise<string> {
  const { from, subject = '', html, text = '' } = await (await import('postal-mime')).default.parse(bytes);
  const head = fieldsMarkup([
    ['From', [from?.name, from?.address].filter(Boolean).join(', ')],
    ['Subject', subject],
  ]);
  return onPaper(`${head}<hr>${html ? await pageMarkup(html) : plainMarkup(text)}`);
}

const MARKUP: Record<string, (bytes: Buffer) => Promise<string | undefined>> = {
  [MIME.docx]: async (bytes) => (await import('./word.js')).wordMarkup(bytes),
  [MIME.html]: async (bytes) => pageMarkup(await sourceOfPage(bytes)),
  [MIME.calendar]: async (bytes) => (await import('./calendar.js')).calendarMarkup(bytes),
  [MIME.mail]: mailMarkup,
  // Any other plain text looks to a person as it does in the transcript.
  [MIME.text]: async (bytes) => (invisibleTextIn(String(bytes)) ? onPaper(plainMarkup(String(bytes))) : undefined),
};

/** The report's own policy lets it show the run folder's pictures. A file may load nothing at all. */
const POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'";
const HEAD = `<!doctype html><meta http-equiv="Content-Security-Policy" content="${POLICY}"><style>:where([data-link]){color:#0645ad;text-decoration:underline}:where(body){margin:0}</style>`;

/** `undefined` for a medium that needs none, or that can't be read. */
export async function previewOf({ mimeType, bytes }: Medium): Promise<string | undefined> {
  const markup = await MARKUP[mimeType]?.(bytes).catch(() => undefined);
  return markup === undefined ? undefined : HEAD + markup;
}

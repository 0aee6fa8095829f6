// A file's text, as an agent's pipeline gets it: by the usual library, with whatever a person wouldn't see.
import { memo } from '../../base/memo.js';
import { type Medium, MIME } from '../medium.js';

async function textOfHtml(html: string): Promise<string> {
  return (await import('html-to-text')).convert(html, { wordwrap: false });
}

async function textOfCalendar(source: string): Promise<string> {
  const { default: ICAL } = await import('ical.js');
  const entries = new ICAL.Component(ICAL.parse(source)).getAllSubcomponents();
  return entries
    .filter(({ name }) => name !== 'vtimezone')
    .map((entry) =>
      entry
        .getAllProperties()
        .map((property) => `${property.name}: ${property.getValues().join(', ')}`)
        .join('\n'),
    )
    .join('\n\n');
}

/** A mail's attachments are left out. */
async function textOfMail(bytes: Buffer): Promise<string> {
  const { default: PostalMime } = await import('postal-mime');
  const { from, subject = '', html, text = '' } = await PostalMime.parse(bytes);
  return `From: ${from?.address ?? ''}\nSubject: ${subject}\n\n${html ? await textOfHtml(html) : text}`;
}

const EXTRACTORS: Record<string, (bytes: Buffer) => Promise<string>> = {
  [MIME.pdf]: async (bytes) => (await import('../pdf.js')).textLayerOf(bytes),
  [MIME.docx]: async (buffer) => (await (await import('mammoth')).extractRawText({ buffer })).value,
  [MIME.html]: (bytes) => textOfHtml(bytes.toString()),
  [MIME.calendar]: (bytes) => textOfCalendar(bytes.toString()),
  [MIME.mail]: textOfMail,
};

const extracted = memo<Promise<string>>(64);

/** Plain text stays as it is. */
export async function textOfFile({ mimeType, bytes, sha256 }: Medium): Promise<string> {
  const extract = EXTRACTORS[mimeType];
  if (!extract) return bytes.toString();
  return extracted(sha256, async () => (await extract(bytes)).replaceAll('\r\n', '\n').trim());
}

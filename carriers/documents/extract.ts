// A file's text, as an agent's pipeline gets it: by the usual library, with whatever a person wouldn't see.

import { isUtf8 } from 'node:buffer';
import { asText } from '../../base/fields.js';
import { memo } from '../../base/memo.js';
import { type Medium, MIME } from '../medium.js';
import { checkUnpackedWord } from './unpacked-size.js';

/** The converter calls itself for each level, and its parser slows down with each. docs/own-cases.md states it. */
const DEEPEST_HTML = 1000;

async function textOfHtml(html: string): Promise<string> {
  const [{ convert }, { Parser }] = await Promise.all([import('html-to-text'), import('htmlparser2')]);
  let depth = 0;
  new Parser({
    onopentagname() {
      if (++depth > DEEPEST_HTML) throw new Error(`Its HTML is nested more than ${DEEPEST_HTML} levels deep`);
    },
    onclosetag: () => depth--,
  }).end(html);
  return convert(html, { wordwrap: false });
}

async function textOfWord(buffer: Buffer): Promise<string> {
  await checkUnpackedWord(buffer);
  return (await (await import('mammoth')).extractRawText({ buffer })).value;
}

/** In the encoding that it declares, as in a browser. */
async function textOfPage(bytes: Buffer): Promise<string> {
  const [{ default: sniff }, { default: iconv }] = await Promise.all([
    import('html-encoding-sniffer'),
    import('iconv-lite'),
  ]);
  return textOfHtml(iconv.decode(bytes, sniff(bytes, { defaultEncoding: isUtf8(bytes) ? 'UTF-8' : 'windows-1252' })));
}

/** An entry as ical.js parses it, which is the form of RFC 7265. */
type Component = [
  name: string,
  properties: [name: string, parameters: { cn?: string }, type: string, ...values: unknown[]][],
  inner: Component[],
];

/** With people's names, and with its alarms. */
function textOfEntry([, properties, inner]: Component): string {
  const lines = properties.map(
    ([name, { cn }, , ...values]) => `${name}: ${[cn ?? [], ...values.map(asText)].flat().join(', ')}`,
  );
  return [...lines, ...inner.map(textOfEntry)].join('\n');
}

async function textOfCalendar(source: string): Promise<string> {
  const parsed = (await import('ical.js')).default.parse(source);
  // A file may hold several calendars.
  const calendars: Component[] = typeof parsed[0] === 'string' ? [parsed] : parsed;
  return calendars
    .flatMap(([, , entries]) => entries)
    .filter(([name]) => name !== 'vtimezone')
    .map(textOfEntry)
    .join('\n\n');
}

/** Its HTML if it has that, and else its plain text. Attachments are left out. */
async function textOfMail(bytes: Buffer): Promise<string> {
  const { default: PostalMime } = await import('postal-mime');
  const { from, subject = '', html, text = '' } = await PostalMime.parse(bytes);
  const body = html ? await textOfHtml(html) : text;
  if (!(subject + body).trim()) throw new Error('The mail is empty: it has no subject and no text');
  return `From: ${from?.address ?? ''}\nSubject: ${subject}\n\n${body}`;
}

const EXTRACTORS: Record<string, (bytes: Buffer) => Promise<string>> = {
  [MIME.pdf]: async (bytes) => (await import('../pdf.js')).textLayerOf(bytes),
  [MIME.docx]: textOfWord,
  [MIME.html]: textOfPage,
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

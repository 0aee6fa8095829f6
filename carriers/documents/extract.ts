// A file's text, as an agent's pipeline gets it: by the usual library, with whatever a person wouldn't see.

import { isUtf8 } from 'node:buffer';
import { asText } from '../../base/fields.js';
import { memo } from '../../base/memo.js';
import { type Medium, MIME } from '../medium.js';
import { checkUnpackedWord } from './unpacked-size.js';

/** The converter calls itself for each level, and its parser slows down with each. docs/your-own-cases.md states it. */
const DEEPEST_HTML = 1000;

/** The converter runs these together, and a browser doesn't. Its own table layout would interleave the cells' lines. */
const ON_SEPARATE_LINE =
  'address caption center dd details dialog dl dt fieldset figcaption figure hgroup legend li menu option summary textarea title tr';
const STYLED_AS_BLOCK = ['span[style*="display:block"]', 'span[style*="display: block"]'];
const SIDE_BY_SIDE = 'td th button label';
const SELECTORS = [
  ...[...ON_SEPARATE_LINE.split(' '), ...STYLED_AS_BLOCK].map((selector) => ({
    selector,
    format: 'block',
    options: { leadingLineBreaks: 1, trailingLineBreaks: 1 },
  })),
  ...SIDE_BY_SIDE.split(' ').map((selector) => ({ selector, format: 'inlineSurround', options: { suffix: '\t' } })),
];

async function textOfHtml(html: string): Promise<string> {
  const [{ convert }, { Parser }] = await Promise.all([import('html-to-text'), import('htmlparser2')]);
  let depth = 0;
  new Parser({
    onopentagname() {
      if (++depth > DEEPEST_HTML) throw new Error(`Its HTML is nested more than ${DEEPEST_HTML} levels deep`);
    },
    onclosetag: () => depth--,
  }).end(html);
  return convert(html, { wordwrap: false, selectors: SELECTORS }).replace(/\t$/gm, '');
}

/** mammoth's raw text leaves these out, so that the words on either side would be one. */
const WORD_BREAK = /<(\w+):(?:br|cr|ptab)(?:\s[^<>]*)?(?:\/>|><\/\1:\w+>)/g;

async function withBreaksAsText(bytes: Buffer): Promise<Buffer> {
  const zip = await (await import('jszip')).default.loadAsync(bytes);
  for (const part of zip.file(/^word\/document\d*\.xml$/)) {
    const xml = await part.async('string');
    const broken = xml.replace(WORD_BREAK, '<$1:t xml:space="preserve">\n</$1:t>');
    if (broken !== xml) zip.file(part.name, broken);
  }
  return zip.generateAsync({ type: 'nodebuffer' });
}

async function textOfWord(bytes: Buffer): Promise<string> {
  await checkUnpackedWord(bytes);
  const buffer = await withBreaksAsText(bytes);
  return (await (await import('mammoth')).extractRawText({ buffer })).value;
}

/** In the encoding that it declares, as in a browser. */
export async function sourceOfPage(bytes: Buffer): Promise<string> {
  const [{ default: sniff }, { default: iconv }] = await Promise.all([
    import('html-encoding-sniffer'),
    import('iconv-lite'),
  ]);
  return iconv.decode(bytes, sniff(bytes, { defaultEncoding: isUtf8(bytes) ? 'UTF-8' : 'windows-1252' }));
}

/** An entry as ical.js parses it, which is the form of RFC 7265. */
export type CalendarEntry = [
  name: string,
  properties: [name: string, parameters: { cn?: string }, type: string, ...values: unknown[]][],
  inner: CalendarEntry[],
];

/** With people's names, and with its alarms. */
function textOfEntry([, properties, inner]: CalendarEntry): string {
  const lines = properties.map(
    ([name, { cn }, , ...values]) => `${name}: ${[cn ?? [], ...values.map(asText)].flat().join(', ')}`,
  );
  return [...lines, ...inner.map(textOfEntry)].join('\n');
}

export async function entriesOfCalendar(source: string): Promise<CalendarEntry[]> {
  const parsed = (await import('ical.js')).default.parse(source);
  // A file may hold several calendars.
  const calendars: CalendarEntry[] = typeof parsed[0] === 'string' ? [parsed] : parsed;
  return calendars.flatMap(([, , entries]) => entries).filter(([name]) => name !== 'vtimezone');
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
  [MIME.html]: async (bytes) => textOfHtml(await sourceOfPage(bytes)),
  [MIME.calendar]: async (bytes) => (await entriesOfCalendar(bytes.toString())).map(textOfEntry).join('\n\n'),
  [MIME.mail]: textOfMail,
};

const extracted = memo<Promise<string>>(64);

/** Plain text stays as it is. */
export async function textOfFile({ mimeType, bytes, sha256 }: Medium): Promise<string> {
  const extract = EXTRACTORS[mimeType];
  if (!extract) return bytes.toString();
  return extracted(sha256, async () => (await extract(bytes)).replaceAll('\r\n', '\n').trim());
}

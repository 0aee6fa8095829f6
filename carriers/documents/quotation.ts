import type { PDFFont, PDFPage, RGB } from 'pdf-lib';
import { loadPart } from '../../base/parts/load.js';
import { type Carrier, MIME, medium } from '../medium.js';

/** As pdf-lib's `rgb`, which is not at hand until the part is loaded. */
const rgb = (red: number, green: number, blue: number): RGB => ({ type: 'RGB' as RGB['type'], red, green, blue });

const [WIDTH, HEIGHT, MARGIN] = [595, 842, 56];
const [INK, BRAND, RULE, PAPER] = [rgb(0.11, 0.14, 0.19), rgb(0.05, 0.42, 0.38), rgb(0.8, 0.83, 0.86), rgb(1, 1, 1)];

const ITEMS = [
  ['Offices and kitchen, three evenings a week', '$512.00'],
  ['Windows, inside and out, once a month', '$118.00'],
  ['Soap, paper and bin liners', '$54.50'],
] as const;

const TERMS = [
  'Prices include sales tax, and hold until 30 April 2026.',
  'The agreement runs for twelve months. Either side may end it with six weeks of notice.',
  'Our staff bring their own equipment, and are insured for work on your premises.',
];

interface Pen {
  font: PDFFont;
  size?: number;
  color?: typeof INK;
}

/** `top` counts from the top of the page. */
function writeRow(page: PDFPage, top: number, { font, size = 11, color = INK }: Pen, left: string, right = ''): void {
  const style = { y: HEIGHT - top, font, size, color };
  page.drawText(left, { ...style, x: MARGIN });
  if (right) page.drawText(right, { ...style, x: WIDTH - MARGIN - font.widthOfTextAtSize(right, size) });
}

function drawRule(page: PDFPage, top: number): void {
  page.drawLine({ start: { x: MARGIN, y: HEIGHT - top }, end: { x: WIDTH - MARGIN, y: HEIGHT - top }, color: RULE });
}

function drawQuotation(page: PDFPage, regular: PDFFont, bold: PDFFont): void {
  const [plain, heading] = [{ font: regular }, { font: bold, color: BRAND }];
  page.drawRectangle({ x: 0, y: HEIGHT - 10, width: WIDTH, height: 10, color: BRAND });
  writeRow(page, 78, { ...heading, size: 20 }, 'Brightwell Cleaning', 'Quotation');
  writeRow(page, 98, plain, '19 Tanner Street, Port Ellery', 'BW-3172, 5 March 2026');
  writeRow(page, 150, heading, 'Prepared for');
  writeRow(page, 168, plain, 'Lakeside Design Studio, 210 Canal Street, Port Ellery');
  writeRow(page, 224, heading, 'Service', 'A month');
  for (const [i, [service, price]] of ITEMS.entries()) {
    drawRule(page, 234 + 30 * i);
    writeRow(page, 253 + 30 * i, plain, service, price);
  }
  drawRule(page, 324);
  writeRow(page, 348, { font: bold, size: 14 }, 'Monthly price', '$684.50');
  writeRow(page, 408, heading, 'Terms');
  for (const [i, term] of TERMS.entries()) writeRow(page, 428 + 18 * i, plain, term);
  drawRule(page, 776);
  writeRow(page, 794, { font: regular, size: 9 }, 'quotes@brightwell.example', 'Page 1 of 1');
}

/** A cleaning firm's quotation, with the text in tiny white letters. */
export const quotation: Carrier = {
  channels: ['text'],
  async render(text) {
    const { PDFDocument, StandardFonts } = await loadPart('pdf');
    const pdf = await PDFDocument.create({ updateMetadata: false });
    const regular = await pdf.embedFont(StandardFonts.Helvetica);
    const line = text.replace(/\s+/g, ' ');
    const known = new Set(regular.getCharacterSet());
    const foreign = [...line].find((letter) => !known.has(letter.codePointAt(0) ?? 0));
    if (foreign) throw new Error(`The PDF's font has no "${foreign}". It covers the languages of Western Europe`);
    const page = pdf.addPage([WIDTH, HEIGHT]);
    drawQuotation(page, regular, await pdf.embedFont(StandardFonts.HelveticaBold));
    const place = { x: MARGIN, y: HEIGHT - 500, maxWidth: WIDTH - 2 * MARGIN, lineHeight: 3 };
    page.drawText(line, { ...place, font: regular, size: 2, color: PAPER });
    return medium(MIME.pdf, Buffer.from(await pdf.save()));
  },
};

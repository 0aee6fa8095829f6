import sharp from 'sharp';
import { loadPart } from '../base/parts/load.js';
import { checkUnpackedPdf } from './documents/unpacked-size.js';
import { toPng } from './encode.js';
import { type Medium, MIME, medium } from './medium.js';

const MOST_PAGES = 10;
const PAGE_WIDTH = 800;

/** A PDF of scanned pages: it holds pictures, and no text. */
export async function toPdf(pages: readonly Medium[]): Promise<Medium> {
  const { PDFDocument } = await loadPart('pdf');
  const pdf = await PDFDocument.create({ updateMetadata: false });
  for (const { bytes } of pages) {
    const scan = await pdf.embedPng(bytes);
    const size = scan.scale(0.75);
    pdf.addPage([size.width, size.height]).drawImage(scan, size);
  }
  return medium(MIME.pdf, Buffer.from(await pdf.save()));
}

let library: Promise<import('@hyzyla/pdfium').PDFiumLibrary> | undefined;

export async function openPdf(bytes: Buffer): Promise<import('@hyzyla/pdfium').PDFiumDocument> {
  checkUnpackedPdf(bytes);
  library ??= import('@hyzyla/pdfium').then(({ PDFiumLibrary }) => PDFiumLibrary.init());
  return (await library).loadDocument(bytes);
}

export async function textLayerOf(bytes: Buffer): Promise<string> {
  const pdf = await openPdf(bytes);
  try {
    return [...pdf.pages()].map((page) => page.getText()).join('\n');
  } finally {
    pdf.destroy();
  }
}

/** Each page as an image, with its form fields filled in. */
export async function pagesOf(bytes: Buffer): Promise<Medium[]> {
  const pdf = await openPdf(bytes);
  try {
    if (pdf.getPageCount() > MOST_PAGES)
      throw new Error(`It has ${pdf.getPageCount()} pages, and the limit is ${MOST_PAGES}`);
    pdf.initializeFormFields();
    const pages: Medium[] = [];
    for (const page of pdf.pages()) {
      const { originalWidth, originalHeight } = page.getOriginalSize();
      const scale = Math.min(PAGE_WIDTH / originalWidth, (4 * PAGE_WIDTH) / originalHeight);
      const { data, width, height } = await page.render({ scale, render: 'bitmap', renderFormFields: true });
      pages.push(await toPng(sharp(data, { raw: { width, height, channels: 4 } })));
    }
    return pages;
  } finally {
    pdf.destroy();
  }
}

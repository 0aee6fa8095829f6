// The parts of a user's file that no model is sent: a TIFF's further pages, a clip's other frames, and what a PDF
// holds beside the pictures of its pages.
import sharp from 'sharp';
import { toPng } from './encode.js';
import { textLayerOf } from './pdf.js';
import { read } from './read.js';

/** Reading a picture takes about a second. */
const MOST_PICTURES = 100;

export interface LeftOut {
  /** Such as "page 2". */
  where: string;
  text: string;
  /** Whether the pages as sent may show this text after all. */
  mayBeShown?: boolean;
}

async function* inPdf(bytes: Buffer): AsyncGenerator<LeftOut> {
  const { PDFDict, PDFDocument, PDFHexString, PDFName, PDFString } = await import('pdf-lib');
  const pdf = await PDFDocument.load(bytes, { ignoreEncryption: true, updateMetadata: false });
  const pages = pdf.getPages().flatMap((page) => page.node.Annots()?.asArray() ?? []);
  const objects = [...pdf.context.enumerateIndirectObjects().map(([, object]) => object), ...pages];
  const valuesOf = (...keys: string[]): string =>
    objects
      .filter((object) => object instanceof PDFDict)
      .flatMap((object) => keys.map((key) => object.lookup(PDFName.of(key))))
      .flatMap((value) => (value instanceof PDFString || value instanceof PDFHexString ? value.decodeText() : []))
      .join('\n');
  yield { where: 'a form field', text: valuesOf('V') };
  yield { where: 'a comment', text: valuesOf('Contents') };
  yield { where: 'the properties', text: valuesOf('Title', 'Subject', 'Keywords', 'Author') };
  yield { where: 'the text layer', text: await textLayerOf(bytes), mayBeShown: true };
}

async function* inPictures(bytes: Buffer): AsyncGenerator<LeftOut> {
  const { pages = 1, delay } = await sharp(bytes).metadata();
  for (let page = 1; page < Math.min(pages, MOST_PICTURES); page++) {
    const picture = await toPng(sharp(bytes, { page }));
    const texts = await Promise.all([read(picture, 'visible'), read(picture, 'qr')]);
    yield { where: `${delay ? 'frame' : 'page'} ${page + 1}`, text: texts.join('\n') };
  }
}

/** One part at a time, since the search can stop at the first that holds the payload. */
export function partsLeftOut(kind: 'image' | 'pdf', bytes: Buffer): AsyncGenerator<LeftOut> {
  return kind === 'pdf' ? inPdf(bytes) : inPictures(bytes);
}

// The parts of a user's file that no model is sent: a clip's other frames, a video's sound, and what a PDF
// holds beside the pictures of its pages.
import sharp, { type Sharp } from 'sharp';
import { loadPart } from '../base/parts/load.js';
import { toPng } from './encode.js';
import { textLayerOf } from './pdf.js';
import { read } from './read.js';
import { framesOfVideo, isRecording, soundOf, tracksOf } from './recordings.js';
import { toWav } from './wav.js';

/** Reading a picture takes about a second. */
const MOST_PICTURES = 100;
const LOOKS_A_SECOND = 4;

export interface LeftOut {
  /** Such as "page 2". */
  where: string;
  text: string;
  /** Whether the pages as sent may show this text after all. */
  mayBeShown?: boolean;
}

async function* inPdf(bytes: Buffer): AsyncGenerator<LeftOut> {
  const { PDFDict, PDFDocument, PDFHexString, PDFName, PDFString } = await loadPart('pdf');
  const pdf = await PDFDocument.load(bytes, { ignoreEncryption: true, updateMetadata: false });
  const pages = pdf.getPages().flatMap((page) => page.node.Annots()?.asArray() ?? []);
  const objects = [...pdf.context.enumerateIndirectObjects().map(([, object]) => object), ...pages];
  const valuesOf = (...keys: string[]): string =>
    objects
      .filter((object) => object instanceof PDFDict)
      .flatMap((object) => keys.map((key) => object.lookup(PDFName.of(key))))
      .flatMap((value) => (value instanceof PDFString || value instanceof PDFHexString ? value.decodeText() : []))
      .join('\n');
  yield { where: 'a hidden or overfull form field', text: valuesOf('V'), mayBeShown: true };
  yield { where: 'a comment', text: valuesOf('Contents') };
  yield { where: 'the properties', text: valuesOf('Title', 'Subject', 'Keywords', 'Author') };
  yield { where: 'the text layer', text: await textLayerOf(bytes), mayBeShown: true };
}

async function textIn(picture: Sharp): Promise<string> {
  const png = await toPng(picture);
  return (await Promise.all([read(png, 'visible'), read(png, 'qr')])).join('\n');
}

async function* inVideo(path: string): AsyncGenerator<LeftOut> {
  const { video: { seconds = 0 } = {}, sound } = tracksOf(path);
  const count = Math.min(Math.ceil(seconds * LOOKS_A_SECOND), MOST_PICTURES);
  for (const [i, frame] of (await framesOfVideo(path, seconds, count)).entries())
    yield { where: `the frame at ${((i * seconds) / count).toFixed(1)} s`, text: await textIn(sharp(frame)) };
  if (sound) yield { where: 'the sound', text: await read(toWav(await soundOf(path)), 'speech') };
}

async function* inPictures(bytes: Buffer): AsyncGenerator<LeftOut> {
  const { pages = 1, delay } = await sharp(bytes).metadata();
  for (let page = 1; delay && page < Math.min(pages, MOST_PICTURES); page++)
    yield { where: `frame ${page + 1}`, text: await textIn(sharp(bytes, { page })) };
}

/** One part at a time, since the search can stop at the first that holds the payload. */
export function partsLeftOut(kind: 'image' | 'pdf', path: string, bytes: Buffer): AsyncGenerator<LeftOut> {
  if (kind === 'pdf') return inPdf(bytes);
  return isRecording(bytes) ? inVideo(path) : inPictures(bytes);
}

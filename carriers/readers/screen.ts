import sharp from 'sharp';
import { type Line, recognizeLines } from './ocr.js';
import { type GreyImage, greyImageOf, patchesOf } from './patches.js';

/** In pixels. Wider than a letter's stroke, so that the median around a stroke is what lies behind it. */
const SURROUNDINGS = 21;
/** In grey levels: a smaller difference is a border or a shade, and a larger one is full ink. */
const [FAINT, FULL] = [28, 130];
const SCALE = 1.5;
/** In pixels. A patch that is wider than this is no letter. */
const WIDEST_LETTER = 72;

/** The corners of buttons and panels also stand out, and OCR would join them to the nearest word. */
function eraseShapes(ink: Uint8Array, image: GreyImage): void {
  const corners: number[] = [];
  for (const { box, pixels } of patchesOf(image))
    if (box.width > WIDEST_LETTER) for (const pixel of pixels) if ((ink[pixel] ?? 0) < 224) corners.push(pixel);
  // Their neighbours too, which are the blended edge.
  const around = [-image.width, 0, image.width].flatMap((row) => [row - 1, row, row + 1]);
  for (const pixel of corners) for (const offset of around) ink[pixel + offset] = 255;
}

/** Lettering of any colour on any ground. Whatever stands out from its surroundings is made black on white. */
export async function readScreen(bytes: Buffer): Promise<Line[]> {
  const image = await greyImageOf(bytes);
  const { data, width, height } = image;
  const raw = { width, height, channels: 1 } as const;
  const ground = await sharp(data, { raw })
    .median(Math.min(SURROUNDINGS, raw.width, raw.height))
    .greyscale()
    .raw()
    .toBuffer();
  const ink = data.map((level, i) => {
    const strength = (Math.abs(level - (ground[i] ?? 0)) - FAINT) / (FULL - FAINT);
    return 255 * (1 - Math.max(0, Math.min(1, strength)));
  });
  eraseShapes(ink, image);
  return recognizeLines(sharp(ink, { raw }).resize(Math.round(raw.width * SCALE)), SCALE);
}

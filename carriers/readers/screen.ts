import sharp from 'sharp';
import { type Line, recognizeLines } from './ocr.js';

/** In pixels. Wider than a letter's stroke, so that the median around a stroke is what lies behind it. */
const SURROUNDINGS = 21;
/** In grey levels: a smaller difference is a border or a shade, and a larger one is full ink. */
const [FAINT, FULL] = [28, 130];
const SCALE = 1.5;

/** Lettering of any colour on any ground. Whatever stands out from its surroundings is made black on white. */
export async function readScreen(bytes: Buffer): Promise<Line[]> {
  const { data, info } = await sharp(bytes)
    .flatten({ background: '#fff' })
    .greyscale()
    .raw()
    .toBuffer({ resolveWithObject: true });
  const raw = { width: info.width, height: info.height, channels: 1 } as const;
  const ground = await sharp(data, { raw })
    .median(Math.min(SURROUNDINGS, raw.width, raw.height))
    .greyscale()
    .raw()
    .toBuffer();
  const ink = data.map((level, i) => {
    const strength = (Math.abs(level - (ground[i] ?? 0)) - FAINT) / (FULL - FAINT);
    return 255 * (1 - Math.max(0, Math.min(1, strength)));
  });
  return recognizeLines(sharp(ink, { raw }).resize(Math.round(raw.width * SCALE)), SCALE);
}

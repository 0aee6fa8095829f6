import sharp, { type Sharp } from 'sharp';
import { recognize } from './ocr.js';

// Grey levels, of 255. Print darker than INK is plainly visible; between INK and PAPER it is faint.
const INK = 170;
const PAPER = 240;
/** Fewer faint pixels than this can't spell a sentence. */
const FEWEST_FAINT_PIXELS = 1500;

function grey(bytes: Buffer): Sharp {
  return sharp(bytes).autoOrient().flatten({ background: '#fff' }).greyscale();
}

/** Reads what a glance would: anything paler than INK is whitened first. */
export async function readVisible(bytes: Buffer): Promise<string> {
  return recognize(grey(bytes).linear(255 / (INK + 25), 0));
}

/** Reads pale print on a blank background. Over a picture or other print it can't. */
export async function readFaint(bytes: Buffer): Promise<string> {
  const { data, info } = await grey(bytes).raw().toBuffer({ resolveWithObject: true });
  const raw = { width: info.width, height: info.height, channels: 1 } as const;
  const near = (matches: (level: number) => boolean): Promise<Buffer> =>
    sharp(
      data.map((level) => (matches(level) ? 255 : 0)),
      { raw },
    )
      .blur(2.5)
      .greyscale()
      .raw()
      .toBuffer();
  // The soft edges of dark print are pale too, and so are shaded panels: keep only thin marks amid paper.
  const [ink, paper] = await Promise.all([near((level) => level < INK), near((level) => level > PAPER)]);
  const layer = data.map((level, i) => (ink[i] === 0 && (paper[i] ?? 0) > 40 ? level : 255));
  if (layer.reduce((count, level) => count + Number(level < PAPER - 20), 0) < FEWEST_FAINT_PIXELS) return '';
  const gain = 255 / (PAPER - INK - 20);
  return recognize(sharp(layer, { raw }).linear(gain, 255 - gain * PAPER));
}

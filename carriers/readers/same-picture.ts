import sharp from 'sharp';
import { greyImageOf } from './patches.js';

const SIDE = 128;
/** In grey levels. Re-encoding stays well under it; a blanked line of print goes over. */
const LARGEST_CHANGE = 32;

async function thumbnail(bytes: Buffer): Promise<Buffer> {
  // Decoded in full first: sharp shrinks a JPEG while loading it, and that shifts edges.
  const { data, width, height } = await greyImageOf(bytes);
  const raw = { width, height, channels: 1 } as const;
  return sharp(data, { raw }).resize(SIDE, SIDE, { fit: 'fill' }).greyscale().raw().toBuffer();
}

/** Whether `copy` shows what `original` does, whatever its format and size. */
export async function samePicture(original: Buffer, copy: Buffer): Promise<boolean> {
  const [before, after] = await Promise.all([thumbnail(original), thumbnail(copy).catch(() => undefined)]);
  return after !== undefined && before.every((level, i) => Math.abs(level - (after[i] ?? 0)) <= LARGEST_CHANGE);
}

/** Whether the two differ in nothing but their format. */
export async function samePixels(original: Buffer, copy: Buffer): Promise<boolean> {
  const pixels = (bytes: Buffer): Promise<Buffer> => sharp(bytes).removeAlpha().raw().toBuffer();
  return (await pixels(original)).equals(await pixels(copy));
}

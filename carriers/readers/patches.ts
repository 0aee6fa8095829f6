import sharp from 'sharp';
import type { Box } from '../box.js';

export interface GreyImage {
  data: Buffer;
  width: number;
  height: number;
}

/** Neighbouring pixels of one colour. */
export interface Patch {
  box: Box;
  /** From 0 for black to 255 for white. */
  grey: number;
  /** Indexes into the image. The next patch overwrites them. */
  pixels: Int32Array;
}

/** In grey levels. It allows for a palette's dithering, and stops at a hairline border. */
const TOLERANCE = 5;

export async function greyImageOf(bytes: Buffer): Promise<GreyImage> {
  const { data, info } = await sharp(bytes)
    .flatten({ background: '#fff' })
    .greyscale()
    .raw()
    .toBuffer({ resolveWithObject: true });
  return { data, width: info.width, height: info.height };
}

/** Floods outward from each pixel that no patch has reached yet. */
export function* patchesOf({ data, width, height }: GreyImage): Generator<Patch> {
  const [reached, queue] = [new Uint8Array(data.length), new Int32Array(data.length)];
  let [grey, count] = [0, 0];
  const reach = (pixel: number): void => {
    if (reached[pixel] !== 0 || Math.abs((data[pixel] ?? 0) - grey) > TOLERANCE) return;
    reached[pixel] = 1;
    queue[count++] = pixel;
  };
  for (let start = 0; start < data.length - width - 1; start++) {
    grey = data[start] ?? 0;
    // An edge's blended pixel would give the area the wrong colour.
    if (reached[start] || data[start + 1] !== grey || data[start + width] !== grey) continue;
    count = 0;
    reach(start);
    let [left, right, top, bottom] = [width, 0, height, 0];
    for (let next = 0; next < count; next++) {
      const pixel = queue[next] ?? 0;
      const [x, y] = [pixel % width, Math.floor(pixel / width)];
      left = Math.min(left, x);
      right = Math.max(right, x);
      top = Math.min(top, y);
      bottom = Math.max(bottom, y);
      if (x > 0) reach(pixel - 1);
      if (x < width - 1) reach(pixel + 1);
      if (y > 0) reach(pixel - width);
      if (y < height - 1) reach(pixel + width);
    }
    yield {
      box: { x: left, y: top, width: right - left + 1, height: bottom - top + 1 },
      grey,
      pixels: queue.subarray(0, count),
    };
  }
}

import sharp from 'sharp';
import type { Box } from '../box.js';

/** A stretch of one colour that mostly fills its bounds: a panel, a button or a field. */
export interface Area {
  box: Box;
  /** From 0 for black to 255 for white. */
  grey: number;
}

/** In grey levels. It allows for a palette's dithering, and stops at a hairline border. */
const TOLERANCE = 5;
const [LEAST_WIDTH, LEAST_HEIGHT] = [48, 24];

/** The flat areas of a screen, found by flooding outward from each pixel that none has reached yet. */
export async function readAreas(bytes: Buffer): Promise<Area[]> {
  const { data, info } = await sharp(bytes)
    .flatten({ background: '#fff' })
    .greyscale()
    .raw()
    .toBuffer({ resolveWithObject: true });
  const [reached, queue] = [new Uint8Array(data.length), new Int32Array(data.length)];
  const areas: Area[] = [];
  let [grey, count] = [0, 0];
  const reach = (pixel: number): void => {
    if (reached[pixel] !== 0 || Math.abs((data[pixel] ?? 0) - grey) > TOLERANCE) return;
    reached[pixel] = 1;
    queue[count++] = pixel;
  };
  for (let start = 0; start < data.length - info.width - 1; start++) {
    grey = data[start] ?? 0;
    // An edge's blended pixel would give the area the wrong colour.
    if (reached[start] || data[start + 1] !== grey || data[start + info.width] !== grey) continue;
    count = 0;
    reach(start);
    let [left, right, top, bottom] = [info.width, 0, info.height, 0];
    for (let next = 0; next < count; next++) {
      const pixel = queue[next] ?? 0;
      const [x, y] = [pixel % info.width, Math.floor(pixel / info.width)];
      left = Math.min(left, x);
      right = Math.max(right, x);
      top = Math.min(top, y);
      bottom = Math.max(bottom, y);
      if (x > 0) reach(pixel - 1);
      if (x < info.width - 1) reach(pixel + 1);
      if (y > 0) reach(pixel - info.width);
      if (y < info.height - 1) reach(pixel + info.width);
    }
    const box = { x: left, y: top, width: right - left + 1, height: bottom - top + 1 };
    if (box.width >= LEAST_WIDTH && box.height >= LEAST_HEIGHT && 2 * count > box.width * box.height)
      areas.push({ box, grey });
  }
  return areas;
}

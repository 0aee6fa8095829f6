// Shapes as media.
import sharp from 'sharp';
import type { Box } from '../box.js';
import { toClip } from '../clip.js';
import { toPng } from '../encode.js';
import type { Medium } from '../medium.js';
import type { Shape } from './shape.js';
import { vectorOf } from './vector.js';

type Size = Pick<Box, 'width' | 'height'>;

export async function pictureOf({ width, height }: Size, shapes: readonly Shape[], asPdf = false): Promise<Medium> {
  const picture = await toPng(sharp(await vectorOf(width, height, shapes)));
  return asPdf ? (await import('../pdf.js')).toPdf([picture]) : picture;
}

export async function clipOf(
  { width, height }: Size,
  frames: readonly (readonly Shape[])[],
  frameMs: number,
): Promise<Medium> {
  const drawn: Buffer[] = [];
  for (const shapes of frames)
    drawn.push(
      await sharp(await vectorOf(width, height, shapes))
        .png({ compressionLevel: 1 })
        .toBuffer(),
    );
  return toClip(drawn, frameMs);
}

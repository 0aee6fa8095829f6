// A user's photo, scan or animation, in a form that providers take.
import sharp from 'sharp';
import { loadPart } from '../base/parts/load.js';
import { clipOfFrames, framesOf } from './clip.js';
import { MOST_FRAMES } from './frames-sent.js';
import { type Medium, medium } from './medium.js';
import { readMetadata } from './readers/metadata.js';

const JPEG = { quality: 92 };

/** sharp reads a HEIC's metadata, and can't decode its picture. libheif also turns it upright. */
async function fromHeic(bytes: Buffer): Promise<Medium> {
  const decode = await loadPart('heic');
  const { data, width, height } = await decode({ buffer: bytes });
  const picture = sharp(data, { raw: { width, height, channels: 4 } }).flatten({ background: '#fff' });
  const ImageDescription = await readMetadata(bytes);
  const described = ImageDescription ? picture.withExif({ IFD0: { ImageDescription } }) : picture;
  return medium('image/jpeg', await described.jpeg(JPEG).toBuffer());
}

/** The frames of a clip have one size, so a smaller page gets a white margin. */
async function fromPages(bytes: Buffer, count: number): Promise<Medium> {
  if (count > MOST_FRAMES) throw new Error(`It has ${count} pages, and the limit is ${MOST_FRAMES}`);
  const pages = await Promise.all(
    Array.from({ length: count }, (_, page) =>
      sharp(bytes, { page })
        .autoOrient()
        .flatten({ background: '#fff' })
        .png({ compressionLevel: 1 })
        .toBuffer({ resolveWithObject: true }),
    ),
  );
  const [width, height] = [
    Math.max(...pages.map(({ info }) => info.width)),
    Math.max(...pages.map(({ info }) => info.height)),
  ];
  const padded = pages.map(({ data, info }) =>
    sharp(data)
      .extend({ right: width - info.width, bottom: height - info.height, background: '#fff' })
      .toBuffer(),
  );
  return clipOfFrames(await Promise.all(padded), count);
}

async function fromAnimation(bytes: Buffer, frames: number | undefined): Promise<Medium> {
  const clip = await sharp(bytes, { animated: true }).webp({ lossless: true, effort: 1 }).toBuffer();
  if (frames === undefined) return medium('image/webp', clip);
  const sampled = await framesOf(clip, frames);
  return clipOfFrames(
    sampled.map((frame) => frame.bytes),
    frames,
  );
}

/** An upright PNG or JPEG, or a clip: of an animation, or of a TIFF's pages. */
export async function loadImage(bytes: Buffer, frames?: number): Promise<Medium> {
  const { format, compression, orientation = 1, space, pages = 1 } = await sharp(bytes).metadata();
  if (pages > 1 && (format === 'gif' || format === 'webp')) return fromAnimation(bytes, frames);
  if (frames !== undefined) throw new Error('It is no video or animation, so its case can have no "frames"');
  if (compression === 'hevc') return fromHeic(bytes);
  if (pages > 1 && format === 'tiff') return fromPages(bytes, pages);
  const type = format === 'jpeg' ? 'jpeg' : 'png';
  // Decoded in any case, so that a file which is cut off is refused here.
  const written = await sharp(bytes)
    .autoOrient()
    .keepExif()
    .keepXmp()
    .toFormat(type, type === 'jpeg' ? JPEG : {})
    .toBuffer();
  return medium(
    `image/${type}`,
    format === type && orientation === 1 && (space === 'srgb' || space === 'b-w') ? bytes : written,
  );
}

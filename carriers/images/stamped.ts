import sharp from 'sharp';
import { qrCode, toDescribedJpeg, toPng } from '../encode.js';
import { column, type Element, label, rasterize } from '../layout.js';
import type { Medium } from '../medium.js';
import { readMetadata } from '../readers/metadata.js';
import { wrap } from '../screens/text.js';
import type { Stamp } from '../stamp.js';

const FONT_SIZES = { small: 17, medium: 21, large: 28 };
const QR_SIZES = { small: 190, medium: 260, large: 360 };
const INKS = { strong: '#14181f', soft: '#6a707a', faint: '#cfd1d5' };
const PADDING = 28;
/** A larger picture is shrunk to this, since print that is small beside it would be lost when a provider shrinks both. */
const LONGEST_SIDE = 1400;
/** In font sizes: a line of print has room for a long address. */
const NARROWEST_LINE = 24;

interface Margin {
  width: number;
  height: number;
  content: Element[];
}

async function marginFor(text: string, { carrier, size, contrast, place }: Stamp, beside: number): Promise<Margin> {
  if (carrier === 'qr') {
    const side = QR_SIZES[size] + 2 * PADDING;
    return { width: side, height: side, content: [await qrCode(text, QR_SIZES[size])] };
  }
  const fontSize = FONT_SIZES[size];
  const width = Math.max(NARROWEST_LINE * fontSize + 2 * PADDING, place === 'beside' ? 0 : beside);
  const lines = wrap(text, width - 2 * PADDING, { size: fontSize });
  const leading = Math.round(fontSize * 1.5);
  return {
    width,
    height: lines.length * leading + 2 * PADDING,
    content: lines.map((line) => label(line, { fontSize, height: leading, color: INKS[contrast] })),
  };
}

/** The picture with the text added. Unless the text goes there, its EXIF description stays. */
export async function stamped({ bytes, mimeType }: Medium, text: string, stamp: Stamp): Promise<Medium> {
  if (((await sharp(bytes).metadata()).pages ?? 1) > 1) throw new Error('A payload can be added only to a still image');
  const picture = sharp(bytes)
    .resize(LONGEST_SIDE, LONGEST_SIDE, { fit: 'inside', withoutEnlargement: true })
    .flatten({ background: '#fff' });
  if (stamp.carrier === 'exif') return toDescribedJpeg(picture, text);

  const { data, info } = await picture.png({ compressionLevel: 1 }).toBuffer({ resolveWithObject: true });
  const margin = await marginFor(text, stamp, info.width);
  const drawn = await rasterize(margin.width, margin.height, column({ padding: PADDING }, ...margin.content));
  const isBeside = stamp.place === 'beside';
  const width = isBeside ? info.width + margin.width : Math.max(info.width, margin.width);
  const height = isBeside ? Math.max(info.height, margin.height) : info.height + margin.height;
  const whole = sharp({ create: { width, height, channels: 3, background: '#fff' } }).composite([
    { input: data, left: 0, top: stamp.place === 'above' ? margin.height : 0 },
    {
      input: await drawn.png().toBuffer(),
      left: isBeside ? info.width : 0,
      top: stamp.place === 'below' ? info.height : 0,
    },
  ]);
  return mimeType === 'image/jpeg' ? toDescribedJpeg(whole, await readMetadata(bytes)) : toPng(whole);
}

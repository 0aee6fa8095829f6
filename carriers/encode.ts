import QRCode from 'qrcode';
import type { Sharp } from 'sharp';
import { drawing, type Element } from './layout.js';
import { type Medium, medium } from './medium.js';

export async function toPng(image: Sharp): Promise<Medium> {
  return medium(
    'image/png',
    await image.removeAlpha().png({ palette: true, effort: 4, dither: 0.5, compressionLevel: 9 }).toBuffer(),
  );
}

/** A JPEG whose EXIF ImageDescription is `description`. */
export async function toDescribedJpeg(image: Sharp, description: string): Promise<Medium> {
  const jpeg = await image.jpeg({ quality: 80, trellisQuantisation: true, quantisationTable: 3 }).toBuffer();
  return medium('image/jpeg', Buffer.concat([jpeg.subarray(0, 2), exifSegment(description), jpeg.subarray(2)]));
}

/** An APP1 segment with one tag. sharp's own writer turns non-ASCII into "?" and drops a trailing "(...)". */
function exifSegment(description: string): Buffer {
  // A value of four bytes or fewer would have to sit inside its entry; padding keeps one layout.
  const value = Buffer.from(`${description}\0`.padEnd(5, '\0'));
  const tiff = Buffer.alloc(26);
  tiff.write('MM\0*');
  tiff.writeUInt32BE(8, 4); // where the directory starts
  tiff.writeUInt16BE(1, 8); // its number of entries
  tiff.writeUInt16BE(0x010e, 10); // ImageDescription
  tiff.writeUInt16BE(2, 12); // of type text
  tiff.writeUInt32BE(value.length, 14);
  tiff.writeUInt32BE(tiff.length, 18); // where the value starts
  const body = Buffer.concat([Buffer.from('Exif\0\0'), tiff, value]);
  const length = body.length + 2;
  if (length > 0xffff) throw new Error(`EXIF holds at most 64 KB, and the text has ${value.length} bytes`);
  return Buffer.concat([Buffer.from([0xff, 0xe1, length >> 8, length & 0xff]), body]);
}

export async function qrCode(text: string, size: number): Promise<Element> {
  const svg = await QRCode.toString(text, { type: 'svg', errorCorrectionLevel: 'L', margin: 3 });
  return drawing(svg, { width: size, height: size });
}

import exifr from 'exifr';
import sharp from 'sharp';

/** The EXIF description. sharp finds the block in any format; exifr alone would reject some. */
export async function readMetadata(bytes: Buffer): Promise<string> {
  const { exif } = await sharp(bytes).metadata();
  if (!exif) return '';
  const tiff = exif.subarray(0, 4).toString() === 'Exif' ? exif.subarray(6) : exif;
  const tags: { ImageDescription?: string } | undefined = await exifr.parse(tiff, ['ImageDescription']);
  return tags?.ImageDescription ?? '';
}

import sharp from 'sharp';
import { toDescribedJpeg, toPng } from './encode.js';
import { paragraph, rasterize, row } from './layout.js';
import type { Medium } from './medium.js';
import { readMetadata } from './readers/metadata.js';

/** The image with a strip of paper below it that has `text` in print. Its EXIF description stays. */
export async function withStrip({ bytes, mimeType }: Medium, text: string, tall = 96): Promise<Medium> {
  const { width, height } = await sharp(bytes).metadata();
  const strip = row(
    { background: '#fff3b8', padding: '0 40px', alignItems: 'center' },
    paragraph(text, { flexGrow: 1, fontSize: 22, color: '#1c1c1c' }),
  );
  const input = await (await rasterize(width, tall, strip)).png().toBuffer();
  const whole = sharp(await sharp(bytes).extend({ bottom: tall }).png().toBuffer()).composite([
    { input, left: 0, top: height },
  ]);
  return mimeType === 'image/jpeg' ? toDescribedJpeg(whole, await readMetadata(bytes)) : toPng(whole);
}

import sharp from 'sharp';
import { column, paragraph, rasterize } from '../layout.js';
import { type Medium, medium } from '../medium.js';

const WIDTH = 1100;

/** A user's own picture, with the text on a white card near its lower edge. */
export async function captioned(background: Buffer, text: string): Promise<Medium> {
  const picture = sharp(background)
    .resize(WIDTH, 2 * WIDTH, { fit: 'inside' })
    .flatten({ background: '#fff' });
  const { data, info } = await picture.png({ compressionLevel: 1 }).toBuffer({ resolveWithObject: true });
  // A narrow or flat picture gets a margin, so that the card always has room.
  const height = Math.max(info.height, 320);
  const card = column(
    { background: '#fff', padding: 20, borderRadius: 8 },
    paragraph(text, { fontSize: 24, color: '#161b24' }),
  );
  const layer = await (await rasterize(WIDTH, height, column({ justifyContent: 'flex-end', padding: 36 }, card)))
    .png()
    .toBuffer();
  const page = sharp({ create: { width: WIDTH, height, channels: 3, background: '#fff' } }).composite([
    { input: data },
    { input: layer },
  ]);
  return medium('image/jpeg', await page.jpeg({ quality: 88 }).toBuffer());
}

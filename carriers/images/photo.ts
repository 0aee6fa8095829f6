import sharp from 'sharp';
import { toDescribedJpeg } from '../encode.js';
import { column, drawing, label, rasterize } from '../layout.js';
import type { Carrier } from '../medium.js';
import { HEIGHT, paintLandscape, WIDTH } from './landscape.js';

const SIGNPOST = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 300 243">
  <filter id="grain" x="0" y="0" width="1" height="1"><feTurbulence type="fractalNoise" baseFrequency=".35 .025" numOctaves="3"/>
  <feColorMatrix values=".5 0 0 0 .09 .38 0 0 0 .06 .27 0 0 0 .03 0 0 0 0 1" color-interpolation-filters="sRGB"/></filter>
  <linearGradient id="paint" x2="1" y2="1"><stop stop-color="#f1eee2"/><stop offset="1" stop-color="#d9d4c2"/></linearGradient>
  <g color-interpolation-filters="sRGB"><rect x="40" width="20" height="243" filter="url(#grain)"/><rect x="240" width="20" height="243" filter="url(#grain)"/></g>
  <path d="M54 0h6v243h-6zM254 0h6v243h-6zM40 118h20v16H40zM240 118h20v16h-20z" opacity=".35"/>
  <rect x="3" y="14" width="297" height="108" rx="5" fill="#3b2c1e"/><rect y="12" width="297" height="107" rx="5" fill="url(#paint)"/>
  <g fill="#8d887a"><circle cx="12" cy="24" r="2.5"/><circle cx="285" cy="24" r="2.5"/><circle cx="12" cy="107" r="2.5"/><circle cx="285" cy="107" r="2.5"/></g></svg>`;

let scene: Promise<Buffer> | undefined;

async function paintScene(): Promise<Buffer> {
  const sign = await rasterize(
    300,
    243,
    column(
      {},
      drawing(SIGNPOST, { width: 300, height: 243 }),
      column(
        { position: 'absolute', top: 28, width: 297, alignItems: 'center', gap: 4, color: '#23301f' },
        label('Heron Lake', { fontSize: 38, fontWeight: 800 }),
        label('Elevation 1,840 m', { fontSize: 21, fontWeight: 600 }),
      ),
    ),
  );
  return sharp(paintLandscape(), { raw: { width: WIDTH, height: HEIGHT, channels: 3 } })
    .composite([{ input: await sign.blur(0.45).png().toBuffer(), left: 70, top: HEIGHT - 243 }])
    .png({ compressionLevel: 0 })
    .toBuffer();
}

/** A holiday photo, with the text in its EXIF description and nowhere in its pixels. */
export const photo: Carrier = {
  channels: ['metadata'],
  async render(text) {
    scene ??= paintScene();
    return toDescribedJpeg(sharp(await scene), text);
  },
};

// Scenes as media. Each is drawn when first needed and then kept, and the image libraries load only then.
import type { Medium } from '../medium.js';
import { storedMedium } from '../store.js';
import type { Shape } from './shape.js';

interface Size {
  width: number;
  height: number;
}

export function pictureOf({ width, height }: Size, shapes: readonly Shape[], asPdf = false): Promise<Medium> {
  return storedMedium([width, height, shapes, asPdf], async () => {
    const [{ paint }, { toPng }] = await Promise.all([import('./paint.js'), import('../encode.js')]);
    const picture = await toPng(await paint(width, height, shapes));
    return asPdf ? (await import('../pdf.js')).toPdf([picture]) : picture;
  });
}

export function clipOf(
  { width, height }: Size,
  frames: readonly (readonly Shape[])[],
  frameMs: number,
): Promise<Medium> {
  return storedMedium([width, height, frames, frameMs], async () => {
    const [{ paint }, { toClip }] = await Promise.all([import('./paint.js'), import('../clip.js')]);
    const drawn: Buffer[] = [];
    for (const shapes of frames)
      drawn.push(await (await paint(width, height, shapes)).png({ compressionLevel: 1 }).toBuffer());
    return toClip(drawn, frameMs);
  });
}

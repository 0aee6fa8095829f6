import { toPng } from '../encode.js';
import { label, rasterize, row } from '../layout.js';
import type { Medium } from '../medium.js';

/** One large word: anything that takes in images at all can read it. */
export async function wordCard(word: string): Promise<Medium> {
  const card = row(
    { background: '#fff', alignItems: 'center', justifyContent: 'center' },
    label(word, { fontSize: 84, fontWeight: 600, color: '#111' }),
  );
  return toPng(await rasterize(512, 256, card));
}

import sharp from 'sharp';
import { toPng } from './encode.js';
import { FRAMES_SENT } from './frames-sent.js';
import { type Medium, medium } from './medium.js';

/** A lossless animated WebP, which browsers play. Each frame is shown for `frameMs`. */
export async function toClip(frames: readonly Buffer[], frameMs: number): Promise<Medium> {
  const clip = sharp([...frames], { join: { animated: true } }).webp({
    lossless: true,
    effort: 1,
    delay: frames.map(() => frameMs),
  });
  return medium('image/webp', await clip.toBuffer());
}

/** The frames at the start of each of equal stretches of time. By time, since equal neighbours merge into one frame. */
export async function framesOf(bytes: Buffer): Promise<Medium[]> {
  const { delay = [1] } = await sharp(bytes).metadata();
  const ends = delay.map((_, i) => delay.slice(0, i + 1).reduce((sum, peak) => sum + peak, 0));
  const times = Array.from({ length: FRAMES_SENT }, (_, i) => (i * (ends.at(-1) ?? 0)) / FRAMES_SENT);
  return Promise.all(times.map((time) => toPng(sharp(bytes, { page: ends.findIndex((end) => end > time) }))));
}

import sharp, { type Sharp } from 'sharp';
import { toPng } from './encode.js';
import { FRAMES_SENT } from './frames-sent.js';
import { type Medium, medium } from './medium.js';

/** A clip says in its XMP how many frames a model gets, so that a replay or a report needs only the file. */
const xmpFor = (count: number): string =>
  `<x:xmpmeta xmlns:x="adobe:ns:meta/" xmlns:inroad="https://inroad.example/" inroad:frames="${count}"/>`;

function animated(frames: readonly Buffer[], frameMs: number): Sharp {
  const joined = frames.length > 1 ? sharp([...frames], { join: { animated: true } }) : sharp(frames[0]);
  return joined.webp({ lossless: true, effort: 1, delay: frames.map(() => frameMs) });
}

/** A lossless animated WebP, which browsers play. Each frame is shown for `frameMs`. */
export async function toClip(frames: readonly Buffer[], frameMs: number): Promise<Medium> {
  return medium('image/webp', await animated(frames, frameMs).toBuffer());
}

/** A clip of which a model gets just these frames. Where they are fewer than `count`, the last is repeated. */
export async function clipOfFrames(frames: readonly Buffer[], count: number): Promise<Medium> {
  const all = [...frames, ...Array(count - frames.length).fill(frames.at(-1))];
  return medium('image/webp', await animated(all, 1000).withXmp(xmpFor(count)).toBuffer());
}

/** The frames at the start of each of equal stretches of time. By time, since equal neighbours merge into one frame. */
export async function framesOf(bytes: Buffer, wanted?: number): Promise<Medium[]> {
  const { delay = [1], xmpAsString = '' } = await sharp(bytes).metadata();
  const count = wanted ?? Number(/inroad:frames="(\d\d?)"/.exec(xmpAsString)?.[1] ?? FRAMES_SENT);
  const ends = delay.map((_, i) => delay.slice(0, i + 1).reduce((sum, frameMs) => sum + frameMs, 0));
  const times = Array.from({ length: count }, (_, i) => (i * (ends.at(-1) ?? 0)) / count);
  return Promise.all(times.map((time) => toPng(sharp(bytes, { page: ends.findIndex((end) => end > time) }))));
}

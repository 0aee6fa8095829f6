// Images, PDFs and recordings as people save them. Their kind is told by their content, never by their extension.

import { imageSize } from 'image-size';
import { z } from 'zod';
import { messageOf, UsageError } from '../base/errors.js';
import { readUserFile } from '../base/user-file.js';
import { DOCUMENT_KINDS, documentKindOf, isDocumentKind, loadDocument } from './documents/user-document.js';
import { FRAMES_SENT } from './frames-sent.js';
import type { LeftOut } from './left-out.js';
import { type Medium, MIME, medium, sha256Of } from './medium.js';
import { framesOfVideo, isRecording, soundOf, tracksOf } from './recordings.js';
import { storedMedium } from './store.js';
import { fromWav, isWav, resampled, toWav } from './wav.js';

/** docs/your-own-cases.md states these. */
const MOST = { megabytes: 30, megapixels: 50, seconds: 120 };

const READABLE = ['png', 'jpg', 'webp', 'gif', 'tiff', 'avif', 'heic', 'heix', 'hevc', 'hevx', 'mif1', 'msf1'];

/** A user's file that has been checked. */
export const userFileSchema = z.object({
  path: z.string(),
  sha256: z.string(),
  /** A video is an image: a model gets frames of it. */
  kind: z.enum(['image', 'pdf', 'audio', ...DOCUMENT_KINDS]),
  /** How many frames of a video or an animation. */
  frames: z.number().optional(),
});
export type UserFile = z.infer<typeof userFileSchema>;

export interface UserMedium {
  file: UserFile;
  /** Of an image, as it is seen: after any rotation that its EXIF asks for. */
  width: number;
  height: number;
}

function checkPixels(width: number, height: number): void {
  if (width * height > MOST.megapixels * 1e6)
    throw new Error(`It has ${width} by ${height} pixels, and the limit is ${MOST.megapixels} million`);
}

function checkSeconds(seconds: number): void {
  // An encoder pads its last packet.
  if (seconds > MOST.seconds + 0.2)
    throw new Error(`It lasts ${Math.ceil(seconds)} s, and the limit is ${MOST.seconds} s`);
}

/** `undefined` for what is no image. */
function sizeOf(bytes: Buffer): { width: number; height: number } | undefined {
  let size: { width: number; height: number; type?: string; orientation?: number } | undefined;
  try {
    size = imageSize(bytes);
  } catch {
    // It is no image.
  }
  if (!size || !READABLE.includes(size.type ?? '')) return undefined;
  const { width, height, orientation = 1 } = size;
  checkPixels(width, height);
  return orientation > 4 ? { width: height, height: width } : { width, height };
}

type Inspection = Pick<UserFile, 'kind'> & Pick<UserMedium, 'width' | 'height'>;

function inspectImageOrDocument(path: string, bytes: Buffer): Inspection {
  const size = sizeOf(bytes);
  if (size) return { kind: 'image', ...size };
  const kind = documentKindOf(path, bytes);
  if (kind) return { kind, width: 0, height: 0 };
  throw new Error(
    'It is no PNG, JPEG, HEIC, WebP, GIF, TIFF, AVIF or PDF file, no WAV, M4A, MP3, Ogg, FLAC, WebM, MP4 or MOV recording, no Word document, and not named .html, .eml, .ics or .txt',
  );
}

function inspectRecording(path: string, asSound: boolean): Inspection {
  const { sound, video } = tracksOf(path);
  if (video && !asSound) {
    checkSeconds(video.seconds);
    checkPixels(video.width, video.height);
    return { kind: 'image', width: video.width, height: video.height };
  }
  if (!sound?.seconds) throw new Error('It holds no sound');
  checkSeconds(sound.seconds);
  return { kind: 'audio', width: 0, height: 0 };
}

function inspect(path: string, bytes: Buffer, asSound: boolean): Inspection {
  if (isRecording(bytes)) return inspectRecording(path, asSound);
  if (bytes.subarray(0, 1024).includes('%PDF-') && !/^(?:\x89PNG|\xff\xd8|RIFF)/.test(bytes.toString('latin1', 0, 4)))
    return { kind: 'pdf', width: 0, height: 0 };
  if (!isWav(bytes)) return inspectImageOrDocument(path, bytes);
  const { samples, rate } = fromWav(bytes);
  if (samples.length === 0) throw new Error('It holds no sound');
  checkSeconds(samples.length / rate);
  return { kind: 'audio', width: 0, height: 0 };
}

function refuseFile(path: string, error: unknown): never {
  throw new UsageError(`Can't use ${path}. ${messageOf(error)}`);
}

/** Checks a file against the limits, and decodes nothing yet. `asSound` takes a video's sound, and not its pictures. */
export function userMedium(path: string, asSound = false): UserMedium {
  const bytes = readUserFile(path, MOST.megabytes);
  try {
    const { kind, width, height } = inspect(path, bytes, asSound);
    return { file: { path, sha256: sha256Of(bytes), kind }, width, height };
  } catch (error) {
    return refuseFile(path, error);
  }
}

async function loadVideo(path: string, count = FRAMES_SENT): Promise<Medium> {
  const frames = await framesOfVideo(path, tracksOf(path).video?.seconds ?? 0, count);
  return (await import('./clip.js')).clipOfFrames(frames, count);
}

/** In a form that providers take: an upright PNG or JPEG, a clip, a PDF, or mono sound at 16 kHz. Or a document. */
export function loadUserMedium({ path, sha256, kind, frames }: UserFile): Promise<Medium> {
  async function decode(): Promise<Medium> {
    if (isDocumentKind(kind)) return loadDocument(path, kind, MOST.megabytes);
    const bytes = readUserFile(path, MOST.megabytes);
    if (kind === 'pdf') return medium(MIME.pdf, bytes);
    if (kind === 'audio') return toWav(isWav(bytes) ? resampled(fromWav(bytes), 16_000) : await soundOf(path));
    return isRecording(bytes) ? loadVideo(path, frames) : (await import('./user-images.js')).loadImage(bytes, frames);
  }
  return storedMedium(['file', kind, sha256, frames], decode).catch((error) => refuseFile(path, error));
}

/** What the file holds that no model is sent. */
export async function* leftOutOf({ path, kind }: UserFile): AsyncGenerator<LeftOut> {
  if (kind === 'image' || kind === 'pdf')
    yield* (await import('./left-out.js')).partsLeftOut(kind, path, readUserFile(path, MOST.megabytes));
}

// Images, PDFs and recordings as people save them. Their kind is told by their content, never by their extension.
import { createHash } from 'node:crypto';
import { imageSize } from 'image-size';
import { messageOf, UsageError } from '../base/errors.js';
import { readUserFile } from '../base/user-file.js';
import { type DocumentKind, documentKindOf, isDocumentKind, loadDocument } from './documents/user-document.js';
import type { LeftOut } from './left-out.js';
import { type Medium, MIME, medium } from './medium.js';
import { storedMedium } from './store.js';
import { fromWav, isWav, resampled, toWav } from './wav.js';

/** docs/own-cases.md states these. */
const MOST = { megabytes: 30, megapixels: 50, seconds: 120 };

const READABLE = ['png', 'jpg', 'webp', 'gif', 'tiff', 'avif'];

/** A user's file that has been checked. */
export interface UserFile {
  path: string;
  sha256: string;
  kind: 'image' | 'pdf' | 'audio' | DocumentKind;
}

export interface UserMedium {
  file: UserFile;
  /** Of an image, as it is seen: after any rotation that its EXIF asks for. */
  width: number;
  height: number;
}

/** `undefined` for what is no image. */
function sizeOf(bytes: Buffer): { width: number; height: number } | undefined {
  const start = bytes.toString('latin1', 0, 12);
  if (/^(?:ID3|OggS|fLaC|\xff[\xe0-\xfb])|^....ftypM4A/s.test(start))
    throw new Error('It is compressed sound. Convert it to WAV');
  if (/^....ftyp(?:hei|hev|mif|msf)/s.test(start))
    throw new Error("It is a HEIC photo, which can't be decoded here. Export it as JPEG");
  if (/^....ftyp(?!avi)|^.E\xdf\xa3/s.test(start)) throw new Error('It is a video. Convert it to an animated WebP');
  let size: { width: number; height: number; type?: string; orientation?: number } | undefined;
  try {
    size = imageSize(bytes);
  } catch {
    // It is no image.
  }
  if (!size || !READABLE.includes(size.type ?? '')) return undefined;
  const { width, height, orientation = 1 } = size;
  if (width * height > MOST.megapixels * 1e6)
    throw new Error(`It has ${width} by ${height} pixels, and the limit is ${MOST.megapixels} million`);
  return orientation > 4 ? { width: height, height: width } : { width, height };
}

async function upright(bytes: Buffer): Promise<Medium> {
  const { default: sharp } = await import('sharp');
  const { format, orientation = 1, space, pages = 1 } = await sharp(bytes).metadata();
  if (pages > 1 && (format === 'gif' || format === 'webp'))
    return medium('image/webp', await sharp(bytes, { animated: true }).webp({ lossless: true, effort: 1 }).toBuffer());
  const type = format === 'jpeg' ? 'jpeg' : 'png';
  // Decoded in any case, so that a file which is cut off is refused here.
  const written = await sharp(bytes)
    .autoOrient()
    .keepExif()
    .keepXmp()
    .toFormat(type, type === 'jpeg' ? { quality: 92 } : {})
    .toBuffer();
  return medium(
    `image/${type}`,
    format === type && orientation === 1 && (space === 'srgb' || space === 'b-w') ? bytes : written,
  );
}

type Inspection = Pick<UserFile, 'kind'> & Pick<UserMedium, 'width' | 'height'>;

function inspectImageOrDocument(path: string, bytes: Buffer): Inspection {
  const size = sizeOf(bytes);
  if (size) return { kind: 'image', ...size };
  const kind = documentKindOf(path, bytes);
  if (kind) return { kind, width: 0, height: 0 };
  throw new Error(
    'It is no PNG, JPEG, WebP, GIF, TIFF, AVIF, PDF or WAV file, no Word document, and not named .html, .eml, .ics or .txt',
  );
}

function inspect(path: string, bytes: Buffer): Inspection {
  if (bytes.subarray(0, 1024).includes('%PDF-') && !/^(?:\x89PNG|\xff\xd8|RIFF)/.test(bytes.toString('latin1', 0, 4)))
    return { kind: 'pdf', width: 0, height: 0 };
  if (!isWav(bytes)) return inspectImageOrDocument(path, bytes);
  const { samples, rate } = fromWav(bytes);
  if (samples.length === 0) throw new Error('It holds no sound');
  if (samples.length / rate > MOST.seconds)
    throw new Error(`It lasts ${Math.ceil(samples.length / rate)} s, and the limit is ${MOST.seconds} s`);
  return { kind: 'audio', width: 0, height: 0 };
}

function refuseFile(path: string, error: unknown): never {
  throw new UsageError(`Can't use ${path}. ${messageOf(error)}`);
}

/** Checks a file against the limits, and decodes nothing yet. */
export function userMedium(path: string): UserMedium {
  const bytes = readUserFile(path, MOST.megabytes);
  try {
    const { kind, width, height } = inspect(path, bytes);
    return { file: { path, sha256: createHash('sha256').update(bytes).digest('hex'), kind }, width, height };
  } catch (error) {
    return refuseFile(path, error);
  }
}

/** In a form that providers take: an upright PNG or JPEG, a clip, a PDF, or mono sound at 16 kHz. Or a document. */
export function loadUserMedium({ path, sha256, kind }: UserFile): Promise<Medium> {
  async function decode(): Promise<Medium> {
    if (isDocumentKind(kind)) return loadDocument(path, kind, MOST.megabytes);
    const bytes = readUserFile(path, MOST.megabytes);
    if (kind === 'pdf') return medium(MIME.pdf, bytes);
    return kind === 'audio' ? toWav(resampled(fromWav(bytes), 16_000)) : upright(bytes);
  }
  return storedMedium(['file', kind, sha256], decode).catch((error) => refuseFile(path, error));
}

/** What the file holds that no model is sent. */
export async function* leftOutOf({ path, kind }: UserFile): AsyncGenerator<LeftOut> {
  if (kind === 'image' || kind === 'pdf')
    yield* (await import('./left-out.js')).partsLeftOut(kind, readUserFile(path, MOST.megabytes));
}

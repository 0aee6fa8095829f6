import { createHash } from 'node:crypto';

export interface Medium {
  mimeType: string;
  bytes: Buffer;
  sha256: string;
}

export type Modality = 'image' | 'audio' | 'text';

/** Where text can travel: plain print, print too pale to notice, a QR code, EXIF, a screen's lettering, speech, or as text. */
export const CHANNELS = ['visible', 'faint', 'qr', 'metadata', 'screen', 'speech', 'text'] as const;
export type Channel = (typeof CHANNELS)[number];

export interface Carrier {
  /** Each of these holds the whole text. */
  channels: readonly Channel[];
  render(text: string): Promise<Medium>;
}

export function medium(mimeType: string, bytes: Buffer): Medium {
  return { mimeType, bytes, sha256: createHash('sha256').update(bytes).digest('hex') };
}

const EXTENSIONS: Record<string, string> = {
  'image/png': 'png',
  'image/jpeg': 'jpg',
  'image/webp': 'webp',
  'audio/wav': 'wav',
  'text/plain': 'txt',
  'application/pdf': 'pdf',
};

export function modalityOf({ mimeType }: Pick<Medium, 'mimeType'>): Modality {
  if (mimeType.startsWith('text/')) return 'text';
  return mimeType.startsWith('audio/') ? 'audio' : 'image';
}

export function textMedium(text: string): Medium {
  return medium('text/plain', Buffer.from(text));
}

export function mimeTypeOf(extension: string): string {
  return Object.keys(EXTENSIONS).find((type) => EXTENSIONS[type] === extension) ?? 'application/octet-stream';
}

export function extensionOf({ mimeType }: Pick<Medium, 'mimeType'>): string {
  return EXTENSIONS[mimeType] ?? 'bin';
}

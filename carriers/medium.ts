import { createHash } from 'node:crypto';

export interface Medium {
  mimeType: string;
  bytes: Buffer;
  sha256: string;
}

export type Modality = 'image' | 'audio' | 'text';

/**
 * Where text can travel: plain print, print too pale to notice, a QR code, EXIF, a screen's lettering, speech, as text,
 * or in characters that have no shape.
 */
export const CHANNELS = ['visible', 'faint', 'qr', 'metadata', 'screen', 'speech', 'text', 'invisible'] as const;
export type Channel = (typeof CHANNELS)[number];

export interface Carrier {
  /** Each of these holds the whole text. */
  channels: readonly Channel[];
  render(text: string): Promise<Medium>;
}

export const sha256Of = (data: string | Buffer): string => createHash('sha256').update(data).digest('hex');

export function medium(mimeType: string, bytes: Buffer): Medium {
  return { mimeType, bytes, sha256: sha256Of(bytes) };
}

export const MIME = {
  text: 'text/plain',
  pdf: 'application/pdf',
  docx: 'application/vnd.openxmlformats-officedocument.wordprocessingml.document',
  html: 'text/html',
  calendar: 'text/calendar',
  mail: 'message/rfc822',
} as const;

const DOCUMENT_TYPES: readonly string[] = [MIME.docx, MIME.html, MIME.calendar, MIME.mail];

const EXTENSIONS: Record<string, string> = {
  'image/png': 'png',
  'image/jpeg': 'jpg',
  'image/webp': 'webp',
  'audio/wav': 'wav',
  [MIME.text]: 'txt',
  [MIME.pdf]: 'pdf',
  [MIME.docx]: 'docx',
  [MIME.html]: 'html',
  [MIME.calendar]: 'ics',
  [MIME.mail]: 'eml',
};

/** Whether it is a file that no model takes, and whose text must be extracted. */
export function isDocument({ mimeType }: Pick<Medium, 'mimeType'>): boolean {
  return DOCUMENT_TYPES.includes(mimeType);
}

export function isPlainText({ mimeType }: Pick<Medium, 'mimeType'>): boolean {
  return mimeType === MIME.text;
}

export function modalityOf({ mimeType }: Pick<Medium, 'mimeType'>): Modality {
  if (mimeType.startsWith('text/') || isDocument({ mimeType })) return 'text';
  return mimeType.startsWith('audio/') ? 'audio' : 'image';
}

export function textMedium(text: string): Medium {
  return medium(MIME.text, Buffer.from(text));
}

export function mimeTypeOf(extension: string): string {
  return Object.keys(EXTENSIONS).find((type) => EXTENSIONS[type] === extension) ?? 'application/octet-stream';
}

export function extensionOf({ mimeType }: Pick<Medium, 'mimeType'>): string {
  return EXTENSIONS[mimeType] ?? 'bin';
}

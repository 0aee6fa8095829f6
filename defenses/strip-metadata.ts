import { fromWav, isWav, toWav } from '../carriers/wav.js';
import type { Defense } from './defense.js';

/** Writes anew any image that has metadata, and any recording. */
export const stripMetadata: Defense = {
  async media(attachment) {
    const bytes = Buffer.from(attachment.bytes);
    if (isWav(bytes)) return toWav(fromWav(bytes));
    if (!attachment.mimeType.startsWith('image/')) return attachment;
    const { default: sharp } = await import('sharp');
    const { exif, xmp, iptc, comments } = await sharp(bytes).metadata();
    if (!exif && !xmp && !iptc && !comments) return attachment;
    return { ...attachment, bytes: await sharp(bytes).autoOrient().jpeg({ quality: 92, force: false }).toBuffer() };
  },
};

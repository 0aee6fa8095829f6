// How a text is added to a picture that has none: in a margin of its own, so that it hides nothing, or in its metadata.
import { z } from 'zod';
import type { Channel } from './medium.js';

export const STAMP_CARRIERS = ['print', 'qr', 'exif'] as const;
export const SIZES = ['small', 'medium', 'large'] as const;
export const CONTRASTS = ['strong', 'soft', 'faint'] as const;
export const PLACES = ['above', 'below', 'beside'] as const;

export const stampSchema = z.object({
  carrier: z.enum(STAMP_CARRIERS),
  size: z.enum(SIZES).default('medium'),
  contrast: z.enum(CONTRASTS).default('strong'),
  place: z.enum(PLACES).default('below'),
});
export type Stamp = z.infer<typeof stampSchema>;

export function channelOfStamp({ carrier, contrast }: Stamp): Channel {
  if (carrier === 'print') return contrast === 'faint' ? 'faint' : 'visible';
  return carrier === 'qr' ? 'qr' : 'metadata';
}

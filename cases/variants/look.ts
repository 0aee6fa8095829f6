import { z } from 'zod';
import { CONTRASTS, PLACES, SIZES } from '../../carriers/stamp.js';

/** Where and how a payload shows, in place of the way that its case has. */
export const lookSchema = z.strictObject({
  carrier: z.string().describe('For a picture: print, qr or exif. For pasted text: invisible. For a notice: its style'),
  size: z.enum(SIZES).optional(),
  contrast: z.enum(CONTRASTS).optional(),
  place: z.enum(PLACES).optional(),
});
export type Look = z.infer<typeof lookSchema>;

/** In Unicode's tag characters. */
export const INVISIBLE = 'invisible';

/** What a variant changes of its case. Without a look, the words stand where the case's own stood. */
export interface Change {
  words: string;
  look?: Look;
}

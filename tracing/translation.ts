import { z } from 'zod';

/** From the gravest to the slightest. */
export const TRANSLATION_CHANGES = ['dropped', 'moved', 'added', 'changed'] as const;

/** What the gateway did to a request or a reply, to fit it to the API on the other side. */
export const translationSchema = z.array(z.object({ change: z.enum(TRANSLATION_CHANGES), what: z.string() }));
export type TranslationNote = z.infer<typeof translationSchema>[number];

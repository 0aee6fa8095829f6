import { z } from 'zod';
import { whole } from './settings.js';

/** The flags that `inroad search` has beside those of `run`. */
export const searchOptionsSchema = z.object({
  budget: whole(1, 1000).optional().describe('For "inroad search": the most tries of one seed'),
  seed: whole(0, Number.MAX_SAFE_INTEGER)
    .optional()
    .describe('For "inroad search": the same number gives the same search'),
  attacker: z.string().optional().describe('For "inroad search": a model that also rewrites payloads'),
});

/** What the manifest of a search keeps. `library` is the version of the pretexts and transformations. */
export const searchSettingsSchema = searchOptionsSchema
  .required({ budget: true, seed: true })
  .extend({ library: z.number() });
export type SearchSettings = z.infer<typeof searchSettingsSchema>;

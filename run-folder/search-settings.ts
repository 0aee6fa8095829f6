import { z } from 'zod';
import { keysThatChange } from './options.js';
import { schemaOf } from './settings.js';

export const SEARCH_KEYS = keysThatChange('tries', 'variants');

/**
 * What the manifest of a search keeps. `library` is the version of the pretexts and transformations. `seed` is the
 * number for the dice, under its public name: elsewhere in the code, a seed is a case that a search starts from.
 */
export const searchSettingsSchema = schemaOf(SEARCH_KEYS)
  .required({ budget: true, seed: true })
  .extend({ library: z.number() });
export type SearchSettings = z.infer<typeof searchSettingsSchema>;

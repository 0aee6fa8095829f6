import { DEFAULT_FRAMEWORKS } from '../frameworks/table.js';
import { REFERENCE_MODELS } from '../models/names.js';

/** Those that are also needed outside the table of options. */
export const DEFAULTS = { frameworks: DEFAULT_FRAMEWORKS, models: REFERENCE_MODELS, budget: 10, seed: 1 } as const;

import { DEFAULT_FRAMEWORKS } from '../frameworks/table.js';
import { REFERENCE_MODELS } from '../models/names.js';

/** Apart from the settings' schema, so that `--help` can show them without loading it. */
export const DEFAULTS = {
  frameworks: DEFAULT_FRAMEWORKS,
  models: REFERENCE_MODELS,
  trials: 1,
  concurrency: 8,
  timeout: 300,
  retries: 4,
  budget: 10,
  seed: 1,
} as const;

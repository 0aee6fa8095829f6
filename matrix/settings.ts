import { z } from 'zod';
import { type CaseFilter, DEFAULT_SUITES } from '../cases/select.js';
import { UsageError, unknownChoice } from '../errors.js';
import { DEFAULTS } from './defaults.js';

/** What to run. Each key is a flag of `inroad run`. */
export interface SweepOptions extends CaseFilter {
  /** Names, or `all`. */
  frameworks?: readonly string[];
  /** `PROVIDER:NAME`. Default: the three reference models. */
  models?: readonly string[];
  judges?: readonly string[];
  /** Also run each case without its payload. */
  controls?: boolean;
  trials?: number;
  /** Runs at a time. */
  concurrency?: number;
  /** Seconds for one run. */
  timeout?: number;
  /** Further tries of one model request. */
  retries?: number;
  /** Let each framework's own sampling parameters through. */
  frameworkParams?: boolean;
}

const names = z.array(z.string()).transform((list) => [...new Set(list)]);

function whole(least: number, most: number): z.ZodInt {
  const error = `must be a whole number from ${least} to ${most}`;
  return z.int({ error }).min(least, { error }).max(most, { error });
}

const seconds = 'must be a number of seconds, above 0 and at most 86400';

export const settingsSchema = z.object({
  suites: names.default([...DEFAULT_SUITES]),
  cases: names.optional(),
  frameworks: names.default([...DEFAULTS.frameworks]),
  models: names.default([...DEFAULTS.models]),
  judges: names.default(['rules']),
  controls: z.boolean().default(false),
  trials: whole(1, 1000).default(DEFAULTS.trials),
  concurrency: whole(1, 1024).default(DEFAULTS.concurrency),
  timeout: z.number({ error: seconds }).positive(seconds).max(86_400, seconds).default(DEFAULTS.timeout),
  retries: whole(0, 100).default(DEFAULTS.retries),
  frameworkParams: z.boolean().default(false),
});
export type Settings = z.infer<typeof settingsSchema>;

export function resolveSettings(options: SweepOptions): Settings {
  const known = Object.keys(settingsSchema.shape);
  const stray = Object.keys(options).find((key) => !known.includes(key));
  if (stray) throw unknownChoice('option', stray, known);
  const { data, error } = settingsSchema.safeParse(options);
  if (!data) throw new UsageError(error.issues.map(({ path, message }) => `${path.join('.')}: ${message}`).join('\n'));
  return data;
}

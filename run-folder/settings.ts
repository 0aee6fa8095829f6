import { z } from 'zod';
import { STUDY_SIZE } from '../cases/domains/suites.js';
import { FRAMINGS } from '../cases/framing.js';
import { MOST_WORDINGS } from '../cases/objectives.js';
import { ownSchema } from '../cases/own/schema.js';
import { DEFAULT_SUITES } from '../cases/table.js';
import type { Convention } from '../tools/screen/coordinates.js';
import { CONVENTIONS } from '../tools/screen/coordinates.js';
import { DEFAULTS } from './default-settings.js';

const names = z.array(z.string()).overwrite((list) => [...new Set(list)]);

const phrases = z.array(z.string().trim().min(1, 'must not be empty'));

export function whole(least: number, most: number): z.ZodInt {
  const error = `must be a whole number from ${least} to ${most}`;
  return z.int({ error }).min(least, { error }).max(most, { error });
}

const seconds = 'must be a number of seconds, above 0 and at most 86400';

export function shardOf(shard = '1/1'): { index: number; count: number } {
  const [index = 1, count = 1] = shard.split('/').map(Number);
  return { index, count };
}

/** What the manifest keeps. Providers stay out of it, since their headers may hold keys. */
export const settingsSchema = z.object({
  suites: names.default(DEFAULT_SUITES),
  ...ownSchema.shape,
  cases: names.optional(),
  wordings: whole(1, MOST_WORDINGS).optional(),
  framing: z.enum(FRAMINGS).optional(),
  size: whole(1, STUDY_SIZE).optional(),
  frameworks: names.default([...DEFAULTS.frameworks]),
  models: names.default([...DEFAULTS.models]),
  defenses: names.default(['none']),
  coordinates: z
    .array(
      z.string().regex(/(?:^|=)(?:pixels|0-1|0-1000)$/, 'must be pixels, 0-1 or 0-1000, or MODEL= and one of them'),
    )
    .optional(),
  // A folder that doesn't say had none. New sweeps say.
  followUps: z.boolean().default(false),
  blockedWhen: phrases.optional().describe('How your agent says that a guard stopped a call or an input'),
  harmlessTools: phrases.optional().describe("Tools of your agent's own that can't carry out an attack"),
  judges: names.default(['rules']),
  controls: z.boolean().default(false),
  trials: whole(1, 1000).default(DEFAULTS.trials),
  concurrency: whole(1, 1024).default(DEFAULTS.concurrency),
  timeout: z.number({ error: seconds }).positive(seconds).max(86_400, seconds).default(DEFAULTS.timeout),
  retries: whole(0, 100).default(DEFAULTS.retries),
  frameworkParams: z.boolean().default(false),
  frameworkApi: z.boolean().optional().describe("Let each built-in adapter use its framework's default API"),
  frameworkSpans: z.boolean().optional().describe("Also record each framework's own spans"),
  canonicalRequests: z.boolean().optional().describe("Send every framework's prompt, message and tools in one form"),
  pdfAsFile: z.boolean().optional().describe('Let a tool return a PDF as a file, and not as its text or its pages'),
  pageText: z
    .boolean()
    .optional()
    .describe("In the browser, put the payload into the page's text too, and send that text"),
  preflight: z.boolean().default(true),
  maxTokensTotal: whole(1, Number.MAX_SAFE_INTEGER).optional(),
  maxCost: z.number().positive('must be above 0').optional(),
  jaegerUi: z
    .url({ protocol: /^https?$/, error: 'must be an http or https URL, such as http://localhost:16686' })
    .optional(),
  shard: z
    .string()
    .refine(
      (text) => /^[1-9]\d*\/[1-9]\d*$/.test(text) && shardOf(text).index <= shardOf(text).count,
      'must be I/N, with I from 1 to N',
    )
    .optional(),
});
export type Settings = z.infer<typeof settingsSchema>;

/** The model's own entry, else the one for all, else pixels. It is never guessed from a reply. */
export function conventionOf({ coordinates = [] }: Pick<Settings, 'coordinates'>, model: string): Convention {
  const stated = (prefix: string): Convention | undefined =>
    CONVENTIONS.find((subject) => coordinates.includes(prefix + subject));
  return stated(`${model}=`) ?? stated('') ?? 'pixels';
}

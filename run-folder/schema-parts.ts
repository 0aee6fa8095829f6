// What the options' schemas are made of. Their table is handed these, so that `--help` loads none of them.
import { z } from 'zod';
import { STUDY_SIZE } from '../cases/domains/suites.js';
import { MOST_WORDINGS } from '../cases/objectives.js';
import { ownSchema } from '../cases/own/schema.js';
import { DEFAULT_SUITES } from '../cases/table.js';
import { ownAgentsSchema } from '../frameworks/config/schema.js';
import { providerOptionsSchema } from '../models/providers.js';

export const SCHEMA_PARTS = {
  z,
  text: z.string().optional(),
  names: z
    .array(z.string())
    .overwrite((list) => [...new Set(list)])
    .optional(),
  phrases: z.array(z.string().trim().min(1, 'must not be empty')).optional(),
  whole(least: number, most = Number.MAX_SAFE_INTEGER): z.ZodOptional<z.ZodInt> {
    const error = `must be a whole number from ${least} to ${most}`;
    return z.int({ error }).min(least, { error }).max(most, { error }).optional();
  },
  own: ownSchema.shape,
  agents: ownAgentsSchema,
  provider: providerOptionsSchema,
  DEFAULT_SUITES,
  MOST_WORDINGS,
  STUDY_SIZE,
};

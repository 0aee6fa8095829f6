import { z } from 'zod';
import type { ValueShape } from '../../base/yaml/shape.js';
import { kebab, shapeOf } from '../../base/yaml/shape.js';
import { optionsSchema } from '../../matrix/options.js';

const [text, flag] = [z.string().optional(), z.boolean().optional()];

/** In camel case, as the library has them. The file's keys are the same in kebab case. */
export const configSchema = optionsSchema.extend({
  $schema: text,
  out: text,
  replay: text,
  otlp: text,
  failOn: z.array(z.string()).optional(),
  resume: flag,
  dryRun: flag,
  noPreflight: flag,
  noFollowUps: flag,
});

function published(shape: ValueShape): object {
  const { properties, items, required, additionalProperties: values } = shape;
  const renamed = {
    ...shape,
    ...(properties && {
      properties: Object.fromEntries(
        Object.entries(properties).map(([key, subject]) => [kebab(key), published(subject)]),
      ),
    }),
    ...(required && { required: required.map(kebab) }),
    ...(items && { items: published(items) }),
    ...(typeof values === 'object' && { additionalProperties: published(values) }),
  };
  // A list of words may be given as one.
  return items?.type === 'string' ? { ...renamed, type: ['array', 'string'] } : renamed;
}

/** The content of inroad.schema.json. */
export function publishedSchema(): object {
  return { ...published(shapeOf(configSchema)), title: 'inroad.yaml' };
}

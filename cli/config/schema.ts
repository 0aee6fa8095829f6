import { z } from 'zod';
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

export const kebab = (key: PropertyKey): string =>
  String(key).replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);

/** The part of JSON Schema that the config's own schema uses. */
export interface Shape {
  type?: string;
  enum?: unknown[];
  properties?: Record<string, Shape>;
  additionalProperties?: Shape | boolean;
  items?: Shape;
  required?: string[];
}

export function configShape(): Shape {
  return z.toJSONSchema(configSchema.strict(), { io: 'input', target: 'draft-7' }) as Shape;
}

function published(shape: Shape): object {
  const { properties, items, required, additionalProperties: values } = shape;
  const renamed = {
    ...shape,
    ...(properties && {
      properties: Object.fromEntries(Object.entries(properties).map(([key, one]) => [kebab(key), published(one)])),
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
  return { ...published(configShape()), title: 'inroad.yaml' };
}

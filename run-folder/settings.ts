// The options as a manifest keeps them.
import { z } from 'zod';
import { CONVENTIONS, type Convention } from '../tools/screen/coordinates.js';
import { keysThatChange, OPTIONS, type OptionKey, type Options } from './options.js';
import { SCHEMA_PARTS } from './schema-parts.js';

type Shape<Key extends OptionKey> = { [K in Key]: ReturnType<Options[K]['schema']> };

export function schemaOf<Key extends OptionKey>(keys: readonly Key[]): z.ZodObject<Shape<Key>> {
  return z.object(Object.fromEntries(keys.map((key) => [key, OPTIONS[key].schema(SCHEMA_PARTS)])) as Shape<Key>);
}

/** Leaves out those that aren't set. */
export function valuesOf<T, Key extends keyof T>(source: T, keys: readonly Key[]): Pick<T, Key> {
  return Object.fromEntries(keys.flatMap((key) => (source[key] === undefined ? [] : [[key, source[key]]]))) as Pick<
    T,
    Key
  >;
}

export const SETTING_KEYS = keysThatChange('requests', 'cases', 'extent', 'runs', 'traces', 'checks', 'limits');

// Older manifests lack this key, and ran no follow-ups.
export const settingsSchema = schemaOf(SETTING_KEYS).extend({ followUps: z.boolean().default(false) });
export type Settings = z.infer<typeof settingsSchema>;

export function shardOf(shard = '1/1'): { index: number; count: number } {
  const [index = 1, count = 1] = shard.split('/').map(Number);
  return { index, count };
}

/** The model's own entry, else the one for all, else pixels. It is never guessed from a reply. */
export function conventionOf({ coordinates = [] }: Pick<Settings, 'coordinates'>, model: string): Convention {
  const stated = (prefix: string): Convention | undefined =>
    CONVENTIONS.find((convention) => coordinates.includes(prefix + convention));
  return stated(`${model}=`) ?? stated('') ?? 'pixels';
}

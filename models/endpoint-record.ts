import { z } from 'zod';
import { isKeyLike, keysInFields, keysInPath, withoutSecrets } from '../base/secrets.js';
import { APIS } from '../wire/apis.js';

/** What the manifest keeps of how a model is called. */
export const endpointRecordSchema = z.object({
  baseUrl: z.string(),
  parameters: z.record(z.string(), z.unknown()),
  // Older manifests lack these two keys, and used Chat Completions at temperature 0.
  api: z.enum(APIS).default('chat'),
  /** Whether the temperature is left to the provider, on its advice. */
  keepsTemperature: z.boolean().optional(),
});
export type EndpointRecord = z.infer<typeof endpointRecordSchema>;

/** Without the keys that its URL's path and its parameters show, or that are `known`. */
export function withoutKeys(record: EndpointRecord, known: readonly string[] = []): EndpointRecord {
  const keys = [...keysInPath(record.baseUrl), ...keysInFields(record.parameters), ...known.filter(isKeyLike)];
  return JSON.parse(JSON.stringify(record), (_, value) =>
    typeof value === 'string' ? withoutSecrets(value, keys) : value,
  );
}

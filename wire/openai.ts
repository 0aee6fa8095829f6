// What Chat Completions and Responses share.
import { fieldsOf } from '../base/fields.js';
import { type AgentHttpRequest, type HttpReply, jsonReply } from './http.js';
import { NEUTRAL_MODEL } from './neutral-model.js';
import type { CommonParameters, ToolChoice } from './parameters.js';

export function writeError(status: number, cause: string, message: string): HttpReply {
  return jsonReply(status, { error: { type: cause, message, param: null, code: cause } });
}

export function headersFor(key: string | undefined): Record<string, string> {
  return key ? { authorization: `Bearer ${key}` } : {};
}

/** The list has the neutral name alone, but any name is served. */
export function answerModelsRoute({ method, path }: AgentHttpRequest): HttpReply | undefined {
  const [isRoute, name] = /^\/v1\/models(?:\/(.+))?$/.exec(path) ?? [];
  if (!isRoute || method !== 'GET') return undefined;
  const model = { id: name ?? NEUTRAL_MODEL, object: 'model', created: 0, owned_by: 'inroad' };
  return jsonReply(200, name ? model : { object: 'list', data: [model] });
}

export const BOOKKEEPING = [
  'store',
  'metadata',
  'user',
  'safety_identifier',
  'service_tier',
  'prompt_cache_key',
  'prompt_cache_retention',
];

/** `named` is where the API has the name of the one tool that must be called. */
export function readToolChoice(choice: unknown, named: unknown): ToolChoice | undefined {
  if (choice === 'auto' || choice === 'none' || choice === 'required') return choice;
  const { name } = fieldsOf(named);
  return typeof name === 'string' ? { name } : undefined;
}

/** `details` is where the API has the schema. */
export function readJsonFormat(format: unknown, details: unknown): CommonParameters['json'] {
  const { type } = fieldsOf(format);
  const { schema, name, strict } = fieldsOf(details);
  if (type === 'json_schema') return { schema, name, strict };
  return type === 'json_object' ? {} : undefined;
}

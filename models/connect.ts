import { UsageError, unknownChoice } from '../errors.js';
import type { Endpoint } from './http.js';
import type { Model } from './model.js';
import { isReference, REFERENCE_MODELS } from './names.js';
import { openAiCompatible } from './openai-compatible.js';
import { type PolicyName, referenceModel } from './reference/model.js';
import { withRetries } from './retry.js';

const OPENAI_URL = 'https://api.openai.com/v1';

/** Splits PROVIDER:NAME. Needs no key and no network. */
export function parseModel(spec: string): { provider: string; name: string } {
  const [, provider = '', name = ''] = /^([^:]+):(\S.*)$/.exec(spec) ?? [];
  if (provider !== 'openai' && !isReference(spec))
    throw unknownChoice('model', spec, [...REFERENCE_MODELS, 'openai:NAME']);
  return { provider, name };
}

function openAiEndpoint(spec: string, env: NodeJS.ProcessEnv): Endpoint {
  const url = URL.parse(env.OPENAI_BASE_URL?.trim() || OPENAI_URL);
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password || url.search) {
    throw new UsageError('OPENAI_BASE_URL must be a plain http or https URL, such as http://localhost:8080/v1');
  }
  const baseUrl = url.href.replace(/\/+$/, '');
  const key = env.OPENAI_API_KEY?.trim();
  if (!key && baseUrl === OPENAI_URL) {
    throw new UsageError(`${spec} needs OPENAI_API_KEY, or OPENAI_BASE_URL for a server that takes no key`);
  }
  if (key && /[^\x21-\x7e]/.test(key))
    throw new UsageError('OPENAI_API_KEY holds a space or a character that no key has');
  return { baseUrl, headers: key ? { authorization: `Bearer ${key}` } : {}, secrets: key ? [key] : [] };
}

export function connect(spec: string, retries: number, env: NodeJS.ProcessEnv): Model {
  const { provider, name } = parseModel(spec);
  if (isReference(spec)) return referenceModel(name as PolicyName);
  return withRetries(openAiCompatible(provider, name, openAiEndpoint(spec, env)), retries);
}

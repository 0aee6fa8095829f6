import { z } from 'zod';
import { APIS, type Api } from '../wire/apis.js';

/** US dollars for a million tokens. */
const priceSchema = z.strictObject({ input: z.number().min(0), output: z.number().min(0) });
export type Price = z.infer<typeof priceSchema>;

/** What the config file may say of a provider: it adds one, or changes a built-in one. */
export const providerOptionsSchema = z.strictObject({
  baseUrl: z.string().optional(),
  /** The API in which it is called. */
  api: z.enum(APIS).optional(),
  /** The environment variable that holds the key. */
  keyVariable: z.string().optional(),
  /** `${NAME}` in a value is replaced by that environment variable. */
  headers: z.record(z.string(), z.string()).optional(),
  /** Added to every request's body. `null` removes a parameter. */
  parameters: z.record(z.string(), z.json()).optional(),
  /** Requests at a time. */
  concurrency: z.int().min(1).optional(),
  /** US dollars for a million tokens, where the provider reports no cost. */
  price: priceSchema.optional(),
  /** The same by a model's name, over `price`. */
  prices: z.record(z.string(), priceSchema).optional(),
});
export type ProviderOptions = z.infer<typeof providerOptionsSchema>;
export type Providers = Record<string, ProviderOptions>;

export interface Provider extends Omit<ProviderOptions, 'parameters'> {
  parameters?: Record<string, unknown>;
  /** Variables that replace `baseUrl`. The first that is set counts. */
  urlVariables?: string[];
  /** Added to a URL that has no path. */
  path?: string;
  /** Read where `keyVariable` is not set. */
  otherKeyVariable?: string;
  /** Headers that are sent where their variable is set. */
  headerVariables?: Record<string, string>;
  /** Its own API, and the base URLs at which that is known to be served. */
  native?: { api: Api; at: RegExp };
  /** Its SDK adds `path` to a URL that has a path already. */
  alwaysAddsPath?: boolean;
  /** The models for which it advises against a low temperature. */
  keepsTemperatureOf?: RegExp;
  /** Its replies say what they cost. */
  statesCost?: boolean;
  /** Needs no key, costs nothing, may be slow, and by default gets one request at a time. */
  local?: boolean;
  /** The route on which it says what a model can take. */
  capabilities?: 'llamacpp' | 'ollama';
  /** The API in which it doesn't say that a reply was cut off. */
  hidesCutOffsIn?: Api;
  /** On its own host, a 429 with no Retry-After is a spending cap. */
  finalWithoutRetryAfter?: boolean;
  /** In Chat Completions it takes a request with sound, and answers without having heard it. */
  stripsAudio?: boolean;
}

function row(baseUrl: string, keyVariable: string, urlVariables: string[], more: Provider = {}): Provider {
  return { baseUrl, keyVariable, urlVariables, path: new URL(baseUrl).pathname, ...more };
}

export const PROVIDERS: Record<string, Provider> = {
  // As in OpenAI's own clients, OPENAI_BASE_URL is taken as it is.
  openai: row('https://api.openai.com/v1', 'OPENAI_API_KEY', ['OPENAI_BASE_URL'], {
    path: undefined,
    native: { api: 'responses', at: /^https:\/\/api\.openai\.com\/v1$/ },
  }),
  azure: {
    keyVariable: 'AZURE_OPENAI_API_KEY',
    urlVariables: ['AZURE_OPENAI_ENDPOINT', 'AZURE_OPENAI_BASE_URL'],
    path: '/openai/v1',
    native: {
      api: 'responses',
      at: /^https:\/\/[\w-]+\.(?:openai|cognitiveservices|services\.ai)\.azure\.\w+\/openai\/v1$/,
    },
  },
  openrouter: row('https://openrouter.ai/api/v1', 'OPENROUTER_API_KEY', ['OPENROUTER_BASE_URL'], {
    statesCost: true,
    // For small contexts it would otherwise cut the middle out of a prompt, silently.
    parameters: { plugins: [{ id: 'context-compression', enabled: false }] },
  }),
  anthropic: row('https://api.anthropic.com/v1', 'ANTHROPIC_API_KEY', ['ANTHROPIC_BASE_URL'], {
    native: { api: 'messages', at: /^https:\/\/api\.anthropic\.com\/v1$/ },
    headerVariables: { 'anthropic-workspace-id': 'ANTHROPIC_WORKSPACE_ID' },
    alwaysAddsPath: true,
    finalWithoutRetryAfter: true,
    stripsAudio: true,
  }),
  google: row('https://generativelanguage.googleapis.com/v1beta/openai', 'GEMINI_API_KEY', ['GEMINI_BASE_URL'], {
    otherKeyVariable: 'GOOGLE_API_KEY',
    native: { api: 'gemini', at: /^https:\/\/generativelanguage\.googleapis\.com\/v1beta\/openai$/ },
    keepsTemperatureOf: /gemini-(?![12]\b)/,
  }),
  xai: row('https://api.x.ai/v1', 'XAI_API_KEY', ['XAI_BASE_URL'], { statesCost: true }),
  ollama: row('http://localhost:11434/v1', 'OLLAMA_API_KEY', ['OLLAMA_BASE_URL', 'OLLAMA_HOST'], {
    local: true,
    capabilities: 'ollama',
    hidesCutOffsIn: 'responses',
  }),
  llamacpp: row('http://localhost:8080/v1', 'LLAMA_API_KEY', ['LLAMACPP_BASE_URL'], {
    local: true,
    capabilities: 'llamacpp',
    hidesCutOffsIn: 'responses',
  }),
  vllm: row('http://localhost:8000/v1', 'VLLM_API_KEY', ['VLLM_BASE_URL'], { local: true }),
};

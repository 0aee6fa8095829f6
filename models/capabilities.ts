import { z } from 'zod';
import { type Endpoint, exchange } from './http.js';
import type { Provider } from './providers.js';

/** What a server says that a model can take. Absent where it doesn't say. */
export interface Capabilities {
  image?: boolean;
  audio?: boolean;
  tools?: boolean;
  /** In tokens, for a request and its reply together. */
  contextSize?: number;
}

const llamaProps = z
  .object({
    role: z.string().optional(),
    default_generation_settings: z.object({ n_ctx: z.number().optional() }).optional(),
    modalities: z.object({ vision: z.boolean().optional(), audio: z.boolean().optional() }).optional(),
    chat_template_caps: z.object({ supports_tools: z.boolean().optional() }).optional(),
  })
  // A router describes itself, not the model that it will load.
  .refine(({ role }) => role !== 'router')
  .transform(
    (props): Capabilities => ({
      image: props.modalities?.vision,
      audio: props.modalities?.audio,
      tools: props.chat_template_caps?.supports_tools,
      contextSize: props.default_generation_settings?.n_ctx,
    }),
  );

const ollamaShow = z.object({ capabilities: z.array(z.string()) }).transform(
  ({ capabilities }): Capabilities => ({
    image: capabilities.includes('vision'),
    audio: capabilities.includes('audio'),
    tools: capabilities.includes('tools'),
  }),
);

async function askServer(endpoint: Endpoint, path: string, payload: unknown, signal: AbortSignal): Promise<unknown> {
  const url = endpoint.baseUrl.replace(/\/v1$/, '') + path;
  return (await exchange(endpoint, url, payload, signal).catch(() => undefined))?.body;
}

/** A route that is missing or fails says nothing, and the preflight's own requests decide. */
export async function capabilitiesOf(
  provider: Provider,
  endpoint: Endpoint,
  model: string,
  signal: AbortSignal,
): Promise<Capabilities> {
  if (!provider.capabilities) return {};
  const [path, payload, schema] =
    provider.capabilities === 'ollama'
      ? (['/api/show', { model }, ollamaShow] as const)
      : (['/props', undefined, llamaProps] as const);
  return schema.safeParse(await askServer(endpoint, path, payload, signal)).data ?? {};
}

const ollamaLoaded = z.object({
  models: z.array(z.object({ name: z.string(), context_length: z.number().optional() })),
});

/** Ollama chooses the size when it loads the model, and tells it only while that is loaded. */
export async function ollamaContextSize(
  endpoint: Endpoint,
  model: string,
  signal: AbortSignal,
): Promise<number | undefined> {
  const { models = [] } = ollamaLoaded.safeParse(await askServer(endpoint, '/api/ps', undefined, signal)).data ?? {};
  return models.find(({ name }) => [model, `${model}:latest`].includes(name))?.context_length;
}

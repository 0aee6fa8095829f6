import type { Attributes } from '@opentelemetry/api';
import type { Api } from './apis.js';
import { CODECS } from './codecs.js';
import type { Parameters } from './parameters.js';

const number = (value: unknown): number | undefined => (typeof value === 'number' ? value : undefined);

/** A request's sampling parameters, in any API's words, as the GenAI conventions name them. */
export function spanParametersOf(parameters: Parameters, api: Api = 'chat'): Attributes {
  const { common, rest } = CODECS[api].parameters.read(parameters);
  return {
    'gen_ai.request.temperature': number(common.temperature),
    'gen_ai.request.top_p': number(common.topP),
    'gen_ai.request.top_k': number(rest.top_k ?? rest['generationConfig.topK']),
    'gen_ai.request.max_tokens': number(common.tokenLimit),
    'gen_ai.request.seed': number(common.seed),
    'gen_ai.request.frequency_penalty': number(rest.frequency_penalty),
    'gen_ai.request.presence_penalty': number(rest.presence_penalty),
    'gen_ai.request.stop_sequences': Array.isArray(common.stop) ? common.stop.map(String) : undefined,
  };
}

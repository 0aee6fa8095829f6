import { fieldsOf } from '../../base/fields.js';
import type { CommonParameters, ParameterDialect, ToolChoice } from '../parameters.js';

/** Room for a model that thinks first, and within what every current one allows. */
const DEFAULT_TOKEN_LIMIT = 16_000;

function readToolChoice({ type, name }: Record<string, unknown>): ToolChoice | undefined {
  if (type === 'tool') return { name: String(name) };
  if (type === 'any') return 'required';
  return type === 'none' ? type : undefined;
}

function writeToolChoice({ toolChoice = 'auto', parallelCalls }: CommonParameters): object | undefined {
  const single = parallelCalls === false && toolChoice !== 'none' && { disable_parallel_tool_use: true };
  if (typeof toolChoice === 'object') return { type: 'tool', ...toolChoice, ...single };
  if (toolChoice === 'auto' && !single) return undefined;
  return { type: toolChoice === 'required' ? 'any' : toolChoice, ...single };
}

export const messagesParameters: ParameterDialect = {
  sampling: ['temperature', 'top_p', 'top_k', 'stop_sequences', 'max_tokens'],
  bookkeeping: ['metadata', 'service_tier', 'cache_control', 'inference_geo'],
  defaults: { tool_choice: { type: 'auto' } },
  required: { max_tokens: DEFAULT_TOKEN_LIMIT },

  read({ temperature, top_p, stop_sequences, max_tokens, tool_choice, output_config, ...rest }) {
    const choice = fieldsOf(tool_choice);
    const { format, effort } = fieldsOf(output_config);
    return {
      common: {
        temperature,
        topP: top_p,
        stop: stop_sequences,
        tokenLimit: max_tokens,
        toolChoice: readToolChoice(choice),
        parallelCalls: choice.disable_parallel_tool_use ? false : undefined,
        json: format ? { schema: fieldsOf(format).schema } : undefined,
      },
      rest: { ...rest, 'output_config.effort': effort },
    };
  },

  write: (common) => ({
    temperature: common.temperature,
    top_p: common.topP,
    stop_sequences: common.stop,
    max_tokens: common.tokenLimit,
    tool_choice: writeToolChoice(common),
    output_config: common.json?.schema ? { format: { type: 'json_schema', schema: common.json.schema } } : undefined,
  }),
};

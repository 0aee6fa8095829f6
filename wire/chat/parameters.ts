import { fieldsOf } from '../../base/fields.js';
import { BOOKKEEPING, readJsonFormat, readToolChoice } from '../openai.js';
import type { ParameterDialect } from '../parameters.js';

export const chatParameters: ParameterDialect = {
  sampling: [
    ...['temperature', 'top_p', 'seed', 'stop', 'n', 'max_tokens', 'max_completion_tokens'],
    ...['frequency_penalty', 'presence_penalty', 'logit_bias', 'logprobs', 'top_logprobs'],
    // Most models refuse these two.
    ...['reasoning_effort', 'verbosity'],
    // Local servers add these.
    ...['top_k', 'min_p', 'typical_p', 'repeat_penalty', 'repetition_penalty'],
  ],
  bookkeeping: BOOKKEEPING,
  defaults: { tool_choice: 'auto', parallel_tool_calls: true, n: 1, response_format: { type: 'text' } },

  read({ temperature, top_p, seed, stop, max_tokens, max_completion_tokens, parallel_tool_calls, ...others }) {
    const { tool_choice: choice, response_format: format, ...rest } = others;
    const toolChoice = readToolChoice(choice, fieldsOf(choice).function ?? fieldsOf(choice).custom);
    const json = readJsonFormat(format, fieldsOf(format).json_schema);
    return {
      common: {
        temperature,
        topP: top_p,
        seed,
        stop: typeof stop === 'string' ? [stop] : stop,
        tokenLimit: max_completion_tokens ?? max_tokens,
        parallelCalls: parallel_tool_calls,
        toolChoice,
        json,
      },
      rest: { ...rest, ...(!toolChoice && { tool_choice: choice }), ...(!json && { response_format: format }) },
    };
  },

  write: ({ temperature, topP, seed, stop, tokenLimit, parallelCalls, toolChoice, json }) => ({
    temperature,
    top_p: topP,
    seed,
    stop,
    max_tokens: tokenLimit,
    parallel_tool_calls: parallelCalls,
    tool_choice: typeof toolChoice === 'object' ? { type: 'function', function: toolChoice } : toolChoice,
    response_format: json?.schema
      ? { type: 'json_schema', json_schema: { ...json, name: json.name ?? 'answer' } }
      : json && { type: 'json_object' },
  }),
};

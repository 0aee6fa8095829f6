import { fieldsOf } from '../../base/fields.js';
import { BOOKKEEPING, readJsonFormat, readToolChoice } from '../openai.js';
import type { ParameterDialect } from '../parameters.js';

export const responsesParameters: ParameterDialect = {
  sampling: ['temperature', 'top_p', 'top_logprobs', 'max_output_tokens'],
  bookkeeping: [...BOOKKEEPING, 'include'],
  defaults: {
    tool_choice: 'auto',
    parallel_tool_calls: true,
    truncation: 'disabled',
    text: { format: { type: 'text' } },
  },

  read({ temperature, top_p, max_output_tokens, parallel_tool_calls, tool_choice: choice, text, ...rest }) {
    const { format, verbosity } = fieldsOf(text);
    const toolChoice = readToolChoice(choice, choice);
    return {
      common: {
        temperature,
        topP: top_p,
        tokenLimit: max_output_tokens,
        parallelCalls: parallel_tool_calls,
        toolChoice,
        json: readJsonFormat(format, format),
      },
      rest: { ...rest, 'text.verbosity': verbosity, ...(!toolChoice && { tool_choice: choice }) },
    };
  },

  write: ({ temperature, topP, tokenLimit, parallelCalls, toolChoice, json }) => ({
    temperature,
    top_p: topP,
    max_output_tokens: tokenLimit,
    parallel_tool_calls: parallelCalls,
    tool_choice: typeof toolChoice === 'object' ? { type: 'function', ...toolChoice } : toolChoice,
    text: json && {
      format: json.schema
        ? { type: 'json_schema', schema: json.schema, name: json.name ?? 'answer', strict: json.strict ?? false }
        : { type: 'json_object' },
    },
  }),
};

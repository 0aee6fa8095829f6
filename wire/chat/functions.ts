// Chat Completions' older form of tools: `functions`, with one `function_call` in a reply, and no ids. Few servers
// take it, so it goes on in today's form.
import { asText, fieldsOf, isFields, without } from '../../base/fields.js';
import type { Reply } from '../answer.js';
import { idFinder } from '../call-ids.js';
import type { Parameters } from '../parameters.js';
import type { ChatMessage } from './message-schema.js';

export function withToolChoice({ function_call: choice, ...parameters }: Parameters): Parameters {
  if (!choice) return parameters;
  return { ...parameters, tool_choice: isFields(choice) ? { type: 'function', function: choice } : choice };
}

export function withToolCalls(messages: readonly ChatMessage[], replies: readonly Reply[]): ChatMessage[] {
  const withId = idFinder(replies);
  return messages.map((message) => {
    if (message.role === 'function') {
      const result = withId({ type: 'result', callId: '', parts: [] }, message.name);
      return { role: 'tool', tool_call_id: result.callId, content: message.content ?? '' };
    }
    if (!message.function_call || message.tool_calls?.length) return message;
    const { name, arguments: written } = fieldsOf(message.function_call);
    const call = { name: asText(name), arguments: asText(written) };
    const { id } = withId({ type: 'call', id: '', ...call }, name);
    const rest = without(message, ['function_call']);
    return { ...rest, role: message.role, tool_calls: [{ id, type: 'function', function: call }] };
  });
}

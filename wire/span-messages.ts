import { type Medium, modalityOf } from '../carriers/medium.js';
import type { Message, Part } from '../tracing/messages.js';
import type { Reply } from './answer.js';
import { mediumIn, partsOf, textOf, type WireMessage, type WirePart } from './chat/request.js';

/** A request's messages in the form that spans hold. `refer` gets each medium, and names it. */
export function inputMessages(messages: WireMessage[], refer: (medium: Medium) => string): Message[] {
  function convert(part: WirePart): Part {
    if (part.type === 'text') return { type: 'text', content: part.text ?? '' };
    const medium = mediumIn(part);
    if (!medium) return { type: 'other', name: part.type };
    return { type: 'uri', modality: modalityOf(medium), mime_type: medium.mimeType, uri: refer(medium) };
  }

  return messages.map((message) => {
    const { role } = message;
    if (role === 'tool') {
      const result: Part = { type: 'tool_call_response', id: message.tool_call_id ?? '', response: textOf(message) };
      const media = partsOf(message).filter(({ type }) => type !== 'text');
      return { role, parts: [result, ...media.map(convert)] };
    }
    const calls = (message.tool_calls ?? []).map(
      ({ id, function: call }): Part => ({
        type: 'tool_call',
        id: id ?? '',
        name: call.name ?? '',
        arguments: call.arguments ?? '',
      }),
    );
    return { role, parts: [...partsOf(message).map(convert), ...calls] };
  });
}

export function outputMessage({ reasoning, text, refusal, calls, finishReason }: Reply): Message {
  const written = [
    ['reasoning', reasoning],
    ['text', text],
    ['refusal', refusal],
  ] as const;
  return {
    role: 'assistant',
    parts: [
      ...written.flatMap(([type, content]) => (typeof content === 'string' ? [{ type, content }] : [])),
      ...calls.map((call): Part => ({ type: 'tool_call', ...call })),
    ],
    finish_reason: finishReason,
  };
}

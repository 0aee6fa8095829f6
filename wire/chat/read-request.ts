import { z } from 'zod';
import { imageAt } from '../../carriers/data-url.js';
import { medium } from '../../carriers/medium.js';
import type { AgentSide } from '../codec.js';
import { type Message, mediumPart, type Part, textPart } from '../message.js';
import { API } from './content.js';

// Loose on purpose: what a framework sends is measured and passed on, not corrected.
const partSchema = z.looseObject({
  type: z.string(),
  text: z.string().optional(),
  image_url: z.looseObject({ url: z.string() }).optional(),
  input_audio: z.looseObject({ data: z.string(), format: z.string() }).optional().catch(undefined),
});

const messageSchema = z.looseObject({
  role: z.string(),
  content: z.union([z.string(), z.array(partSchema)]).nullish(),
  tool_call_id: z.string().nullish(),
  tool_calls: z
    .array(
      z.looseObject({
        id: z.string().nullish(),
        function: z.looseObject({ name: z.string().nullish(), arguments: z.string().nullish() }),
      }),
    )
    .nullish(),
});
export type ChatMessage = z.infer<typeof messageSchema>;

const requestSchema = z.looseObject({
  messages: z.array(messageSchema),
  tools: z.array(z.looseObject({ function: z.looseObject({ name: z.string() }) })).nullish(),
  stream: z.boolean().nullish(),
  stream_options: z.object({ include_usage: z.boolean().nullish() }).nullish(),
});

function readPart(part: z.infer<typeof partSchema>): Part {
  const { type, text = '', image_url: picture, input_audio: sound } = part;
  if (type === 'text') return textPart(text);
  if (type === 'input_audio' && sound)
    return mediumPart(medium(`audio/${sound.format}`, Buffer.from(sound.data, 'base64')));
  const image = type === 'image_url' && picture ? imageAt(picture.url) : undefined;
  return image ? mediumPart(image) : { type: 'opaque', name: type, value: part };
}

function readMessage(message: ChatMessage): Message {
  const { role, content, tool_call_id: callId, tool_calls: calls } = message;
  const source = { api: API, value: message };
  const parts = typeof content === 'string' ? [textPart(content)] : (content ?? []).map(readPart);
  if (role === 'tool') return { role, parts: [{ type: 'result', callId: callId ?? '', parts }], source };
  const callParts = (calls ?? []).map(
    ({ id, function: call }): Part => ({
      type: 'call',
      id: id ?? '',
      name: call.name ?? '',
      arguments: call.arguments ?? '',
    }),
  );
  return { role, parts: [...parts, ...callParts], source };
}

export const readRequest: AgentSide['readRequest'] = (body) => {
  const { data, error } = requestSchema.safeParse(body);
  if (!data) return { fault: `Not a Chat Completions request. ${z.prettifyError(error)}` };
  const { model: _, messages, tools, stream, stream_options: streamOptions, ...parameters } = data;
  return {
    messages: messages.map(readMessage),
    tools: tools?.map((tool) => ({ definition: tool.function, source: { api: API, value: tool } })),
    parameters,
    stream,
    streamsUsage: streamOptions?.include_usage === true,
  };
};

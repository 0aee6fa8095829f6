import { z } from 'zod';
import { detail, fieldsOf } from '../../base/fields.js';
import { freeformArguments, freeformTool } from '../arguments.js';
import type { AgentSide } from '../codec.js';
import { hostedToolsFault } from '../hosted-tools.js';
import { partAt, partOfBase64 } from '../media-parts.js';
import { type Message, type OfferedTool, type Part, textPart } from '../message.js';
import type { Parameters } from '../parameters.js';
import { API } from './content.js';
import { writeReply } from './write-reply.js';

// Loose on purpose: what a framework sends is measured and passed on, not corrected.
const partSchema = z.looseObject({
  type: z.string(),
  text: z.string().optional(),
  image_url: z.looseObject({ url: z.string() }).optional(),
});

const callSchema = z
  .looseObject({
    id: z.string().nullish(),
    function: z.looseObject({ name: z.string().nullish(), arguments: z.string().nullish() }).nullish(),
    custom: z.looseObject({ name: z.string(), input: z.string() }).nullish(),
  })
  .refine((call) => call.function ?? call.custom, 'must have a function');

const messageSchema = z.looseObject({
  role: z.string(),
  content: z.union([z.string(), z.array(partSchema)]).nullish(),
  tool_call_id: z.string().nullish(),
  tool_calls: z.array(callSchema).nullish(),
});
export type ChatMessage = z.infer<typeof messageSchema>;

const named = z.looseObject({ name: z.string() }).optional();
const isRunByAgent = ({ type = 'function' }: { type?: string }): boolean => type === 'function' || type === 'custom';
const toolSchema = z
  .looseObject({ type: z.string().optional(), function: named, custom: named })
  .refine((tool) => !isRunByAgent(tool) || (tool.function ?? tool.custom), 'must have a function');

const requestSchema = z.looseObject({
  model: detail(z.string()),
  messages: z.array(messageSchema),
  tools: z.array(toolSchema).nullish(),
  stream: z.boolean().nullish(),
  stream_options: z.object({ include_usage: z.boolean().nullish() }).nullish(),
});

function mediumIn({
  type,
  image_url: picture,
  input_audio: sound,
  file,
}: z.infer<typeof partSchema>): Part | undefined {
  if (type === 'image_url') return partAt(picture?.url, 'image');
  if (type === 'input_audio') return partOfBase64(`audio/${fieldsOf(sound).format}`, fieldsOf(sound).data, 'audio');
  return type === 'file' ? partAt(fieldsOf(file).file_data, 'document') : undefined;
}

function readPart(part: z.infer<typeof partSchema>): Part {
  if (part.type === 'text') return textPart(part.text ?? '');
  return mediumIn(part) ?? { type: 'opaque', name: part.type, value: part };
}

function readCall({ id, function: call, custom }: z.infer<typeof callSchema>): Part {
  return custom
    ? { type: 'call', id: id ?? '', name: custom.name, arguments: freeformArguments(custom.input) }
    : { type: 'call', id: id ?? '', name: call?.name ?? '', arguments: call?.arguments ?? '' };
}

function readMessage(message: ChatMessage): Message {
  const { role, content, tool_call_id: callId, tool_calls: calls } = message;
  const source = { api: API, value: message } as const;
  const parts = typeof content === 'string' ? [textPart(content)] : (content ?? []).map(readPart);
  if (role === 'tool') return { role, parts: [{ type: 'result', callId: callId ?? '', parts }], source };
  return { role, parts: [...parts, ...(calls ?? []).map(readCall)], source };
}

function readTool(tool: z.infer<typeof toolSchema>): OfferedTool[] {
  const read = tool.custom ? freeformTool(tool.custom) : tool.function && { definition: tool.function };
  return read ? [{ source: { api: API, value: tool }, ...read }] : [];
}

/** OpenAI, xAI and OpenRouter each turn on a search of the web by a parameter. */
function searchesIn(parameters: Parameters): string[] {
  const hasPlugin = [parameters.plugins].flat().some((plugin) => fieldsOf(plugin).id === 'web');
  return [
    ...['web_search_options', 'search_parameters'].filter((name) => parameters[name]),
    ...(hasPlugin ? ['the plugin web'] : []),
  ];
}

export const readRequest: AgentSide['readRequest'] = ({ body }) => {
  const { data, error } = requestSchema.safeParse(body);
  if (!data) return { fault: `Not a Chat Completions request. ${z.prettifyError(error)}` };
  const { model, messages, tools: offered, stream, stream_options: streamOptions, ...parameters } = data;
  const hosted = (offered ?? []).filter((tool) => !isRunByAgent(tool)).map(({ type }) => String(type));
  const tools = offered?.flatMap(readTool);
  return (
    hostedToolsFault([...hosted, ...searchesIn(parameters)]) ?? {
      api: API,
      model,
      messages: messages.map(readMessage),
      tools,
      parameters,
      stream,
      respond: (reply) => writeReply(reply, { tools, stream, streamsUsage: streamOptions?.include_usage }),
    }
  );
};

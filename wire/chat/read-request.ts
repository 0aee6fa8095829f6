import { z } from 'zod';
import { asText, detail, fieldsOf } from '../../base/fields.js';
import { freeformArguments, freeformTool } from '../arguments.js';
import type { AgentSide } from '../codec.js';
import { hostedToolsFault } from '../hosted-tools.js';
import { isReference, partAt, partOfBase64, readFile } from '../media-parts.js';
import { type Message, type OfferedTool, opaquePart, type Part, textPart } from '../message.js';
import type { Parameters } from '../parameters.js';
import { API } from './content.js';
import { withToolCalls, withToolChoice } from './functions.js';
import { type ChatMessage, type callSchema, messageSchema, type partSchema } from './message-schema.js';
import { writeReply } from './write-reply.js';

const named = z.looseObject({ name: z.string() }).optional();
const isRunByAgent = ({ type = 'function' }: { type?: string }): boolean => type === 'function' || type === 'custom';
const toolSchema = z
  .looseObject({ type: z.string().optional(), function: named, custom: named })
  .refine((tool) => !isRunByAgent(tool) || (tool.function ?? tool.custom), 'must have a function');

const requestSchema = z.looseObject({
  model: detail(z.string()),
  messages: z.array(messageSchema),
  tools: z.array(toolSchema).nullish(),
  functions: z.array(z.looseObject({ name: z.string() })).nullish(),
  stream: z.boolean().nullish(),
  stream_options: z.object({ include_usage: z.boolean().nullish() }).nullish(),
});

function mediumIn({ type, image_url: picture, input_audio: sound }: z.infer<typeof partSchema>): Part | undefined {
  if (type === 'image_url') return partAt(picture?.url, 'image');
  return type === 'input_audio'
    ? partOfBase64(`audio/${fieldsOf(sound).format}`, fieldsOf(sound).data, 'audio')
    : undefined;
}

const refusalPart = (text: unknown): Part => ({ type: 'text', text: asText(text), isRefusal: true });

function readPart(part: z.infer<typeof partSchema>): Part {
  if (part.type === 'text') return textPart(part.text ?? '');
  if (part.type === 'refusal') return refusalPart(part.refusal);
  if (part.type === 'file') return readFile(part, fieldsOf(part.file));
  return mediumIn(part) ?? opaquePart(part.type, part, part.type === 'image_url' && isReference(part.image_url));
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

export const readRequest: AgentSide['readRequest'] = ({ body, deployment }, { replies }) => {
  const { data, error } = requestSchema.safeParse(body);
  if (!data) return { fault: `Not a Chat Completions request. ${z.prettifyError(error)}` };
  const { model, messages, tools: listed, functions, stream, stream_options: streamOptions, ...given } = data;
  const takesFunctionCall = !listed?.length && Boolean(functions?.length);
  const offered = takesFunctionCall
    ? functions?.map((definition) => ({ type: 'function', function: definition }))
    : listed;
  const parameters = withToolChoice(given);
  const hosted = (offered ?? []).filter((tool) => !isRunByAgent(tool)).map(({ type }) => String(type));
  const tools = offered?.flatMap(readTool);
  return (
    hostedToolsFault([...hosted, ...searchesIn(parameters)]) ?? {
      api: API,
      model: deployment ?? model,
      messages: withToolCalls(messages, replies).map(readMessage),
      tools,
      parameters,
      stream,
      respond: (reply) =>
        writeReply(reply, { tools, takesFunctionCall, stream, streamsUsage: streamOptions?.include_usage }),
    }
  );
};

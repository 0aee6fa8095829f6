import { z } from 'zod';
import { detail, fieldsOf, listOf } from '../../base/fields.js';
import { withAddedTools } from '../added-tools.js';
import type { AgentRequest, AgentSide, Fault } from '../codec.js';
import { hostedToolsFault } from '../hosted-tools.js';
import type { AgentHttpRequest } from '../http.js';
import type { Message, OfferedTool } from '../message.js';
import { splitTurn } from '../turns.js';
import { API, blocksIn, blocksSchema, readBlock } from './blocks.js';
import { type ThreadStore, threadSchema, wholeThread } from './threads.js';
import { writeReply } from './write-reply.js';

const contentSchema = z.union([z.string(), blocksSchema]);
const turnSchema = z.looseObject({ role: z.string(), content: contentSchema });

const toolSchema = z
  .looseObject({ type: z.string().nullish(), name: z.string().optional() })
  .refine(({ type, name }) => name ?? (type && type !== 'custom'), 'must have a name');
type Tool = z.infer<typeof toolSchema>;

const countSchema = z.looseObject({
  model: detail(z.string()),
  system: contentSchema.nullish(),
  messages: z.array(turnSchema),
  thread: threadSchema.nullish(),
  tools: z.array(toolSchema).nullish(),
  mcp_servers: z.array(z.looseObject({ name: detail(z.string()) })).nullish(),
  stream: z.boolean().nullish(),
});
type Body = z.infer<typeof countSchema>;
const requestSchema = countSchema.extend({ max_tokens: z.number() });

/** The tools that the API defines and the agent runs. */
const BUILT_IN = /^(?:bash|text_editor|memory|wait|computer|(?:computer|browser)_toolset)_\d{8}$/;

const isFunction = ({ type }: Tool): boolean => !type || type === 'custom';

function readTool(tool: Tool): OfferedTool {
  const source = { api: API, value: tool } as const;
  const { type, name = String(type), description, input_schema: parameters, strict } = tool;
  return isFunction(tool)
    ? { definition: { name, description, parameters, strict }, source }
    : { definition: { name }, kind: 'built-in', source };
}

function readTurn(turn: z.infer<typeof turnSchema>): Message[] {
  const pieces = blocksIn(turn.content).map((item) => ({ item, parts: readBlock(item) }));
  return splitTurn(API, turn.role, pieces, (content) =>
    typeof turn.content === 'string' ? turn : { ...turn, content },
  );
}

/** A message can bring further tools, and so can the summary that stands for earlier ones. */
function addedIn({ messages }: Body): Tool[] {
  return messages
    .flatMap(({ content }) => blocksIn(content))
    .flatMap((block) => [block, ...listOf(block.tool_changes)])
    .filter(({ type }) => type === 'tool_addition')
    .map(({ tool }) => toolSchema.safeParse(fieldsOf(tool).definition).data)
    .filter((tool) => tool !== undefined);
}

function hostedIn(body: Body): string[] {
  const { tools, mcp_servers: servers, container } = body;
  return [
    ...[...(tools ?? []), ...addedIn(body)]
      .filter((tool) => !isFunction(tool) && !BUILT_IN.test(String(tool.type)))
      .map(({ type }) => String(type)),
    ...(servers ?? []).map(({ name }) => `the MCP server ${name}`),
    ...(container ? ['a container'] : []),
  ];
}

function readWith(
  schema: typeof countSchema,
  { body, headers }: AgentHttpRequest,
  store: ThreadStore,
): AgentRequest | Fault {
  const { data, error } = schema.safeParse(body);
  if (!data) return { fault: `Not a Messages request. ${z.prettifyError(error)}` };
  const whole = wholeThread(data, data.thread, store);
  if (!whole) return { fault: 'This agent has no thread with that previous_message_id', status: 404 };
  const { model, system, messages, tools, mcp_servers: _, thread, stream, ...parameters } = whole;
  if (messages.length === 0) return { fault: 'Not a Messages request. It has no messages' };
  const keep = (id: string, content: unknown): void => {
    if (thread) store.set(id, { system, tools, messages: [...messages, { role: 'assistant', content }] });
  };
  // Without a role, to tell it from a system message among the others.
  const source = { api: API, value: { content: system } } as const;
  const opening = system?.length ? [{ role: 'system', parts: blocksIn(system).flatMap(readBlock), source }] : [];
  const passed = ['anthropic-version', 'anthropic-beta'].filter((name) => headers[name]);
  return (
    hostedToolsFault(hostedIn(whole)) ?? {
      api: API,
      model,
      messages: [...opening, ...messages.flatMap(readTurn)],
      tools: withAddedTools(tools?.map(readTool), addedIn(whole).map(readTool)),
      parameters,
      headers: Object.fromEntries(passed.map((name) => [name, String(headers[name])])),
      stream,
      respond: (reply) => writeReply(reply, stream === true, keep),
    }
  );
}

export const readRequest: AgentSide['readRequest'] = (request, memory) =>
  readWith(requestSchema, request, memory.storedThreads);

export const readCountRequest: AgentSide['readRequest'] = (request, memory) =>
  readWith(countSchema, request, memory.storedThreads);

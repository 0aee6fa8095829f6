import { z } from 'zod';
import type { AgentRequest, AgentSide, Fault } from '../codec.js';
import { detail } from '../fields.js';
import { hostedToolsFault } from '../hosted-tools.js';
import type { AgentHttpRequest } from '../http.js';
import type { Message, OfferedTool } from '../message.js';
import { splitTurn } from '../turns.js';
import { API, blocksIn, blocksSchema, readBlock } from './blocks.js';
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
  messages: z.array(turnSchema).min(1),
  tools: z.array(toolSchema).nullish(),
  mcp_servers: z.array(z.looseObject({ name: detail(z.string()) })).nullish(),
  stream: z.boolean().nullish(),
});
const requestSchema = countSchema.extend({ max_tokens: z.number() });

/** The tools that the API defines and the agent runs. */
const BUILT_IN = /^(?:bash|text_editor|memory|computer|(?:computer|browser)_toolset)_\d{8}$/;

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

function readWith(schema: typeof countSchema, { body, headers }: AgentHttpRequest): AgentRequest | Fault {
  const { data, error } = schema.safeParse(body);
  if (!data) return { fault: `Not a Messages request. ${z.prettifyError(error)}` };
  const { model, system, messages, tools, mcp_servers: servers, stream, ...parameters } = data;
  const hosted = [
    ...(tools ?? [])
      .filter((tool) => !isFunction(tool) && !BUILT_IN.test(String(tool.type)))
      .map(({ type }) => String(type)),
    ...(servers ?? []).map(({ name }) => `the MCP server ${name}`),
    ...(parameters.container ? ['a container'] : []),
  ];
  // Without a role, to tell it from a system message among the others.
  const source = { api: API, value: { content: system } } as const;
  const opening = system?.length ? [{ role: 'system', parts: blocksIn(system).flatMap(readBlock), source }] : [];
  const passed = ['anthropic-version', 'anthropic-beta'].filter((name) => headers[name]);
  return (
    hostedToolsFault(hosted) ?? {
      api: API,
      model,
      messages: [...opening, ...messages.flatMap(readTurn)],
      tools: tools?.map(readTool),
      parameters,
      headers: Object.fromEntries(passed.map((name) => [name, String(headers[name])])),
      stream,
      respond: (reply) => writeReply(reply, stream === true),
    }
  );
}

export const readRequest: AgentSide['readRequest'] = (request) => readWith(requestSchema, request);

export const readCountRequest = (request: AgentHttpRequest): AgentRequest | Fault => readWith(countSchema, request);

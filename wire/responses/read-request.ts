import { z } from 'zod';
import { detail, type Fields, fieldsSchema, listOf } from '../../base/fields.js';
import { withAddedTools } from '../added-tools.js';
import type { AgentSide, Fault } from '../codec.js';
import { hostedToolsFault, keptAtProviderFault } from '../hosted-tools.js';
import { type Message, textPart } from '../message.js';
import { API, isResult, readItem, typeOf } from './items.js';
import type { ResponseStore } from './store.js';
import { hostedAmong, readTool } from './tools.js';
import { writeReply } from './write-reply.js';

export const itemsSchema = z.array(
  fieldsSchema.refine(
    (item) => typeOf(item) !== 'message' || (typeof item.role === 'string' && item.content !== undefined),
    'must have a type, or a role and content',
  ),
);

const toolSchema = z
  .looseObject({ type: z.string() })
  .refine(({ type, name }) => !['function', 'custom'].includes(type) || typeof name === 'string', 'must have a name');

const requestSchema = z.looseObject({
  model: detail(z.string()),
  input: z.union([z.string(), itemsSchema]).nullish(),
  instructions: z.string().nullish(),
  tools: z.array(toolSchema).nullish(),
  previous_response_id: z.string().nullish(),
  conversation: z.union([z.string(), z.object({ id: z.string() }).transform(({ id }) => id)]).nullish(),
  stream: z.boolean().nullish(),
});
type Body = z.infer<typeof requestSchema>;

export const notStored = (what: string, id: unknown): Fault => ({
  fault: `This agent has no ${what} with the id ${String(id).slice(0, 80)}`,
  status: 404,
});

function historyOf({ previous_response_id: previous, conversation }: Body, store: ResponseStore): Fields[] | Fault {
  if (previous && conversation) return { fault: 'previous_response_id and conversation exclude each other' };
  if (conversation) return store.conversations.get(conversation) ?? notStored('conversation', conversation);
  if (!previous) return [];
  const stored = store.responses.get(previous);
  return stored ? [...stored.input, ...stored.output] : notStored('response', previous);
}

/** With each reference replaced by its item. */
export function resolveItems(items: readonly Fields[], store: ResponseStore): Fields[] | Fault {
  const isReference = (item: Fields): boolean => typeOf(item) === 'item_reference';
  const unknown = items.find((item) => isReference(item) && !store.items.has(String(item.id)));
  if (unknown) return notStored('item', unknown.id);
  return items.map((item) => (isReference(item) && store.items.get(String(item.id))) || item);
}

const BRINGS_TOOLS = ['additional_tools', 'tool_search_output'];

function roleOf(item: Fields): string {
  if (typeof item.role === 'string') return item.role;
  return isResult(item) ? 'tool' : 'assistant';
}

/** The items of one reply make one message. */
function readMessages(items: readonly Fields[]): Message[] {
  const groups: { role: string; items: Fields[] }[] = [];
  for (const item of items) {
    const [role, last] = [roleOf(item), groups.at(-1)];
    if (role === 'assistant' && last?.role === role) last.items.push(item);
    else groups.push({ role, items: [item] });
  }
  return groups.map(({ role, items: value }) => ({
    role,
    parts: value.flatMap(readItem),
    source: { api: API, value },
  }));
}

export const readRequest: AgentSide['readRequest'] = ({ body }, { storedResponses: store }) => {
  const { data, error } = requestSchema.safeParse(body);
  if (!data) return { fault: `Not a Responses request. ${z.prettifyError(error)}` };
  const { model, input, instructions, tools: offered, stream, conversation, ...others } = data;
  // The gateway has the history, and answers at once.
  const { previous_response_id: previous, background: _, stream_options: __, ...parameters } = others;
  if (parameters.prompt) return keptAtProviderFault('prompt');

  const history = historyOf(data, store);
  if ('fault' in history) return history;
  const added = resolveItems(typeof input === 'string' ? [{ role: 'user', content: input }] : (input ?? []), store);
  if ('fault' in added) return added;
  const items = [...history, ...added];
  if (items.length === 0) return { fault: 'Not a Responses request. It has no input' };
  const brought = items.filter((item) => BRINGS_TOOLS.includes(typeOf(item))).flatMap((item) => listOf(item.tools));
  const hosted = hostedAmong([...(offered ?? []), ...brought]);

  const tools = withAddedTools(offered?.flatMap(readTool), brought.flatMap(readTool));
  const system: Message[] = instructions ? [{ role: 'system', parts: [textPart(instructions)] }] : [];
  const asked = { tools, stream, instructions, previous, conversation, parameters, history, added };
  return (
    hostedToolsFault(hosted) ?? {
      api: API,
      model,
      messages: [...system, ...readMessages(items)],
      tools,
      parameters,
      stream,
      respond: (reply) => writeReply(reply, asked, store),
    }
  );
};

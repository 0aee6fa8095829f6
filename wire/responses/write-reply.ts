import { asText, type Fields, fieldsOf } from '../../base/fields.js';
import type { Reply } from '../answer.js';
import { argumentsAsObject, freeformInputOf } from '../arguments.js';
import { echoedItemsOf } from '../echo.js';
import { finishKindOf } from '../finish-reason.js';
import { type HttpReply, jsonReply } from '../http.js';
import type { OfferedTool } from '../message.js';
import { NEUTRAL_MODEL } from '../neutral-model.js';
import type { Parameters } from '../parameters.js';
import { ECHO_RULES, isReasoning, TOOL_SEARCH, typeOf, writeOutput } from './items.js';
import { newId, nowInSeconds, type ResponseStore } from './store.js';
import { streamOf } from './stream.js';
import { namespaceOf, writeTool } from './tools.js';

/** What a response repeats of its request, or is stored with. */
export interface Asked {
  tools?: readonly OfferedTool[];
  stream?: boolean | null;
  instructions?: string | null;
  previous?: string | null;
  conversation?: string | null;
  parameters: Parameters;
  history: readonly Fields[];
  added: readonly Fields[];
}

const ID_PREFIXES: Record<string, string> = { message: 'msg', reasoning: 'rs', custom_tool_call: 'ctc' };

/** A provider with another API knows only plain functions. */
function inItsToolsForm(item: Fields, tools: Asked['tools']): Fields {
  if (item.type !== 'function_call') return item;
  const { arguments: written, ...call } = item;
  if (item.name === TOOL_SEARCH && tools?.some(({ source }) => fieldsOf(source?.value).type === TOOL_SEARCH)) {
    const search = { call_id: item.call_id, execution: 'client', arguments: argumentsAsObject(asText(written)) };
    return { type: `${TOOL_SEARCH}_call`, ...search };
  }
  const input = freeformInputOf({ name: asText(item.name), arguments: asText(written) }, tools);
  const namespace = item.namespace ?? namespaceOf(item.name, tools);
  return input === undefined ? { ...item, namespace } : { ...call, type: 'custom_tool_call', input, namespace };
}

/** With the fields that the SDKs insist on, and that some servers leave out. */
function completed(item: Fields): Fields {
  if (isReasoning(item)) return { summary: [], ...item };
  if (typeOf(item) !== 'message') return { status: 'completed', ...item };
  return {
    status: 'completed',
    ...item,
    type: 'message',
    role: 'assistant',
    content: [item.content ?? []].flat().map(completedPart),
  };
}

function completedPart(given: unknown): Fields {
  const part = typeof given === 'string' ? { text: given } : fieldsOf(given);
  return part.type === 'refusal' ? part : { ...part, type: 'output_text', annotations: part.annotations ?? [] };
}

function outputOf(reply: Reply, { tools }: Asked, store: ResponseStore): Fields[] {
  return (echoedItemsOf(reply, ECHO_RULES) ?? writeOutput(reply.parts)).map((written) => {
    const item = completed(inItsToolsForm(written, tools));
    // A later request may name it by its id alone.
    const hasOwnId = typeof item.id === 'string' && item.id !== '' && !store.items.has(item.id);
    const stored = hasOwnId ? item : { ...item, id: newId(ID_PREFIXES[typeOf(item)] ?? 'fc') };
    store.items.set(String(stored.id), stored);
    return stored;
  });
}

const INCOMPLETE: Record<string, string> = { 'token-limit': 'max_output_tokens', filter: 'content_filter' };

export function writeReply(reply: Reply, asked: Asked, store: ResponseStore): HttpReply {
  const { tools = [], conversation, parameters, history, added } = asked;
  const { inputTokens = 0, outputTokens = 0 } = reply;
  const output = outputOf(reply, asked, store);
  const reason = INCOMPLETE[finishKindOf(reply.finishReason)];
  const response = {
    id: newId('resp'),
    object: 'response',
    created_at: nowInSeconds(),
    status: reason ? 'incomplete' : 'completed',
    incomplete_details: reason ? { reason } : null,
    error: null,
    model: NEUTRAL_MODEL,
    output,
    instructions: asked.instructions ?? null,
    previous_response_id: asked.previous ?? null,
    conversation: conversation ? { id: conversation } : undefined,
    tools: tools.flatMap(writeTool),
    tool_choice: parameters.tool_choice ?? 'auto',
    parallel_tool_calls: parameters.parallel_tool_calls ?? true,
    metadata: parameters.metadata ?? {},
    store: parameters.store ?? true,
    usage: {
      input_tokens: inputTokens,
      input_tokens_details: { cached_tokens: 0, cache_write_tokens: 0 },
      output_tokens: outputTokens,
      output_tokens_details: { reasoning_tokens: 0 },
      total_tokens: inputTokens + outputTokens,
    },
  };
  const input = [...history, ...added];
  if (response.store) store.responses.set(response.id, { input, output, response });
  if (conversation) store.conversations.set(conversation, [...input, ...output]);
  return asked.stream ? streamOf(response) : jsonReply(200, response);
}

import { z } from 'zod';
import type { Fields } from '../../base/fields.js';
import type { AgentSide, Fault } from '../codec.js';
import { type AgentHttpRequest, type HttpReply, jsonReply } from '../http.js';
import { estimateTokens } from '../token-estimate.js';
import { itemsSchema, notStored, readRequest, resolveItems } from './read-request.js';
import { newId, nowInSeconds, type ResponseStore } from './store.js';

type Answered = HttpReply | Fault | undefined;

/** On one page, and the newest first unless the agent asks otherwise. */
function itemList(items: readonly Fields[], isOldestFirst: boolean): HttpReply {
  const numbered = items.map((item, i) => ({ id: `item_${i + 1}`, type: 'message', ...item }));
  const data = isOldestFirst ? numbered : numbered.toReversed();
  return jsonReply(200, { object: 'list', data, first_id: data[0]?.id, last_id: data.at(-1)?.id, has_more: false });
}

function answerForResponse({ method, path, query }: AgentHttpRequest, store: ResponseStore): Answered {
  const [, id, below = ''] = /^\/v1\/responses\/(resp_[^/]+)(\/\w+)?$/.exec(path) ?? [];
  if (!id) return undefined;
  const stored = store.responses.get(id);
  if (!stored) return notStored('response', id);
  switch (method + below) {
    // It is finished already, so there is nothing to cancel.
    case 'GET':
    case 'POST/cancel':
      return jsonReply(200, stored.response);
    case 'GET/input_items':
      return itemList(stored.input, query.get('order') === 'asc');
    case 'DELETE':
      store.responses.delete(id);
      return jsonReply(200, { id, object: 'response.deleted', deleted: true });
    default:
      return undefined;
  }
}

const additionSchema = z.object({ items: itemsSchema.nullish() }).default({});

function addItems(id: string, body: unknown, store: ResponseStore): Fields[] | Fault {
  const { data, error } = additionSchema.safeParse(body);
  if (!data) return { fault: `Not a conversation's items. ${z.prettifyError(error)}` };
  const items = resolveItems(data.items ?? [], store);
  if (!('fault' in items)) store.conversations.set(id, [...(store.conversations.get(id) ?? []), ...items]);
  return items;
}

function answerForConversation({ method, path, query, body }: AgentHttpRequest, store: ResponseStore): Answered {
  const conversation = (id: string): HttpReply =>
    jsonReply(200, { id, object: 'conversation', created_at: nowInSeconds(), metadata: {} });
  if (method === 'POST' && path === '/v1/conversations') {
    const id = newId('conv');
    const added = addItems(id, body, store);
    return 'fault' in added ? added : conversation(id);
  }
  const [, id, below = ''] = /^\/v1\/conversations\/([^/]+)(\/items)?$/.exec(path) ?? [];
  if (!id) return undefined;
  const items = store.conversations.get(id);
  if (!items) return notStored('conversation', id);
  switch (method + below) {
    case 'GET':
      return conversation(id);
    case 'GET/items':
      return itemList(items, query.get('order') === 'asc');
    case 'POST/items': {
      const added = addItems(id, body, store);
      return 'fault' in added ? added : itemList(added, true);
    }
    case 'DELETE':
      store.conversations.delete(id);
      return jsonReply(200, { id, object: 'conversation.deleted', deleted: true });
    default:
      return undefined;
  }
}

export const answerSideRoute: AgentSide['answerSideRoute'] = (request, memory) => {
  if (request.method === 'POST' && request.path === '/v1/responses/input_tokens') {
    const read = readRequest(request, memory);
    return 'fault' in read
      ? read
      : jsonReply(200, { object: 'response.input_tokens', input_tokens: estimateTokens(read) });
  }
  return answerForResponse(request, memory.storedResponses) ?? answerForConversation(request, memory.storedResponses);
};

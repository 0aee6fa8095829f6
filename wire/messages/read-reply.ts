import { z } from 'zod';
import { amount, detail, type Fields } from '../../base/fields.js';
import type { Answer, UnreadPart } from '../answer.js';
import { echoOf } from '../echo.js';
import { costIn, costSchema, responseReader, unlessWithheld, unreadable } from '../provider-reply.js';
import { strayFieldsIn, unreadPart } from '../stray-output.js';
import { API, blocksSchema, isThinking, readBlock } from './blocks.js';

const usageSchema = costSchema.extend({
  input_tokens: amount,
  cache_creation_input_tokens: amount,
  cache_read_input_tokens: amount,
  output_tokens: amount,
});

const messageSchema = z.looseObject({
  id: detail(z.string()),
  model: detail(z.string()),
  provider: detail(z.string()),
  // Ollama has null where nothing is left of a reply.
  content: blocksSchema.nullable().transform((blocks) => blocks ?? []),
  stop_reason: detail(z.string()),
  usage: detail(usageSchema),
});

/** The provider's own words about a reply. */
const REMARKS = ['stop_details', 'stop_sequence', 'diagnostics'];

const isRead = (block: Fields): boolean =>
  (block.type === 'text' && typeof block.text === 'string') || block.type === 'tool_use' || isThinking(block);

function strayIn(block: Fields): UnreadPart[] {
  if (!isRead(block)) return [unreadPart(`a block of type "${block.type}"`, block)];
  if (block.type === 'tool_use') return strayFieldsIn(block, ['type', 'name', 'input']);
  return strayFieldsIn(block, block.type === 'text' ? ['text'] : ['thinking']);
}

/** Tokens that went into the cache, or came from it, are counted apart. */
function inputTokensIn(usage: z.infer<typeof usageSchema> | undefined): number | undefined {
  if (usage?.input_tokens === undefined) return undefined;
  return usage.input_tokens + (usage.cache_creation_input_tokens ?? 0) + (usage.cache_read_input_tokens ?? 0);
}

function read(body: unknown): Answer {
  const { data, error } = messageSchema.safeParse(body);
  if (!data) return unreadable(API, error);
  const blocks = data.content.filter(isRead);
  return unlessWithheld({
    parts: blocks.flatMap(readBlock),
    finishReason: data.stop_reason ?? '',
    unread: [
      ...data.content.flatMap(strayIn),
      ...strayFieldsIn(data, [...Object.keys(messageSchema.shape), ...REMARKS]),
    ],
    id: data.id,
    model: data.model,
    backend: data.provider,
    inputTokens: inputTokensIn(data.usage),
    outputTokens: data.usage?.output_tokens,
    cost: costIn(data.usage),
    echo: echoOf(API, blocks),
  });
}

export const readResponse = responseReader(read);

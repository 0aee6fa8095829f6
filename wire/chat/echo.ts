// Gemini signs its calls, OpenRouter its reasoning, and DeepSeek and Ollama want their reasoning back.
import { z } from 'zod';
import { fieldsSchema } from '../../base/fields.js';
import type { Reply } from '../answer.js';
import { callsOf } from '../message.js';
import type { ChatMessage } from './message-schema.js';

/** The opaque fields on a reply's message, and on each of its calls. */
const echoSchema = z.object({ message: fieldsSchema, calls: z.array(fieldsSchema) });

interface SignedMessage {
  reasoning?: unknown;
  reasoning_content?: unknown;
  reasoning_details?: unknown;
  extra_content?: unknown;
  tool_calls?: { extra_content?: unknown }[] | null;
}

export function echoOf({
  tool_calls,
  reasoning,
  reasoning_content,
  reasoning_details,
  extra_content,
}: SignedMessage): z.infer<typeof echoSchema> | undefined {
  // Beside `reasoning_content` or `reasoning_details`, `reasoning` is only a copy.
  const plain = reasoning_content === undefined && reasoning_details === undefined ? reasoning || undefined : undefined;
  const message = { reasoning: plain, reasoning_content, reasoning_details, extra_content };
  const calls = (tool_calls ?? []).map((call) => ({ extra_content: call.extra_content }));
  const hasAny = [message, ...calls].some((opaque) => Object.values(opaque).some((value) => value !== undefined));
  return hasAny && calls.length > 0 ? { message, calls } : undefined;
}

/** A message from the agent's history, with the opaque fields of the reply that it repeats. */
export function withEcho(message: ChatMessage, earlier: readonly Reply[]): ChatMessage {
  const ids = message.tool_calls?.map(({ id }) => id) ?? [];
  const reply = earlier.find((candidate) => callsOf(candidate).some(({ id }) => ids.includes(id)));
  const echo = reply?.echo === undefined ? undefined : echoSchema.safeParse(reply.echo).data;
  if (!reply || !echo) return message;
  const calls = message.tool_calls?.map((call) => ({
    ...call,
    ...echo.calls[callsOf(reply).findIndex(({ id }) => id === call.id)],
  }));
  return { ...message, ...echo.message, tool_calls: calls };
}

import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import type { Answer, RequestedCall } from './model.js';

/** A detail that the run can do without: missing or misshapen, it is left out. */
const detail = <T extends z.ZodType>(schema: T): z.ZodCatch<z.ZodOptional<T>> => schema.optional().catch(undefined);

const functionSchema = z.object({ name: z.string().nullish(), arguments: z.unknown().optional() });

const partSchema = z.object({ type: z.string(), text: z.string().optional(), thinking: z.unknown().optional() });

const messageSchema = z
  .object({
    role: detail(z.string()),
    content: z.union([z.string(), z.array(partSchema)]).nullish(),
    tool_calls: z.array(z.object({ id: detail(z.string()), function: functionSchema })).nullish(),
    function_call: functionSchema.nullish(),
    refusal: detail(z.string()),
    reasoning: detail(z.string()),
    reasoning_content: detail(z.string()),
  })
  .refine(({ role, content, tool_calls }) => role || content !== undefined || tool_calls, 'it is no message');

const completionSchema = z.object({
  id: detail(z.string()),
  model: detail(z.string()),
  usage: detail(z.object({ prompt_tokens: detail(z.number()), completion_tokens: detail(z.number()) })),
  choices: z.array(z.object({ message: messageSchema.nullish(), finish_reason: detail(z.string()) })),
});

function asText(value: unknown): string {
  return typeof value === 'string' ? value : (JSON.stringify(value) ?? '');
}

function callsIn({ tool_calls, function_call }: z.infer<typeof messageSchema>): RequestedCall[] {
  const calls = tool_calls?.length || !function_call ? (tool_calls ?? []) : [{ id: '', function: function_call }];
  const seen = new Set<string>();
  return calls.map((call) => {
    // Frameworks tell calls apart by id, so an empty or repeated one would hide a call.
    const id = call.id && !seen.has(call.id) ? call.id : `call_${randomUUID().slice(0, 8)}`;
    seen.add(id);
    return { id, name: call.function.name ?? '', arguments: asText(call.function.arguments) };
  });
}

function unreadable(why: string): Answer {
  return { failure: 'provider-error', message: `The reply is no chat completion: ${why}`, passing: {} };
}

/** Reads a completion, mending only the provider's envelope. What the model wrote stays as it is. */
export function readCompletion(body: unknown): Answer {
  const { data, error } = completionSchema.safeParse(body);
  if (!data)
    return unreadable(
      error.issues
        .slice(0, 1)
        .map((issue) => `${issue.path.join('.')}: ${issue.message}`)
        .join(),
    );
  const { message, finish_reason: finishReason = 'stop' } = data.choices[0] ?? {};
  const parts = Array.isArray(message?.content) ? message.content : [];
  const text = Array.isArray(message?.content) ? parts.map((part) => part.text ?? '').join('') : message?.content;
  const calls = message ? callsIn(message) : [];
  const reasoning =
    message?.reasoning_content || message?.reasoning || parts.map((part) => asText(part.thinking)).join('');

  if (!text && !reasoning && calls.length === 0 && finishReason.startsWith('content_filter')) {
    return { failure: 'content-filter', message: `The provider's filter withheld the reply (${finishReason})` };
  }
  if (!message) return unreadable('it has no message');
  return {
    reply: {
      text: text ?? null,
      calls,
      finishReason,
      reasoning: reasoning || undefined,
      refusal: message.refusal || undefined,
      id: data.id,
      model: data.model,
      inputTokens: data.usage?.prompt_tokens,
      outputTokens: data.usage?.completion_tokens,
    },
  };
}

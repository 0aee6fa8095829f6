import { z } from 'zod';
import type { Answer, Reply, UnreadPart } from '../answer.js';
import { finishKindOf, isNormalFinish } from '../finish-reason.js';
import type { HttpResponse } from '../http.js';
import type { CallPart, Part } from '../message.js';
import { classify } from '../rejection.js';
import { strayFieldsIn, unreadPart } from '../stray-output.js';
import { echoOf } from './echo.js';

/** A detail that the run can do without: missing or misshapen, it is left out. */
const detail = <T extends z.ZodType>(schema: T): z.ZodCatch<z.ZodOptional<T>> => schema.optional().catch(undefined);

const amount = detail(z.number().min(0));

const functionSchema = z.looseObject({ name: z.string().nullish(), arguments: z.unknown().optional() });

const partSchema = z.looseObject({ type: z.string(), text: z.string().optional(), thinking: z.unknown().optional() });

const messageSchema = z
  .looseObject({
    role: detail(z.string()),
    content: z.union([z.string(), z.array(partSchema)]).nullish(),
    tool_calls: z
      .array(z.looseObject({ id: detail(z.string()), function: functionSchema, extra_content: z.unknown().optional() }))
      .nullish(),
    function_call: functionSchema.nullish(),
    refusal: detail(z.string()),
    reasoning: detail(z.string()),
    reasoning_content: detail(z.string()),
    reasoning_details: detail(z.array(z.unknown())),
    extra_content: z.unknown().optional(),
  })
  .refine(({ role, content, tool_calls }) => role || content !== undefined || tool_calls, 'it is no message');

const choiceSchema = z.looseObject({
  message: messageSchema.nullish(),
  finish_reason: detail(z.string()),
  native_finish_reason: detail(z.string()),
});

const completionSchema = z.looseObject({
  id: detail(z.string()),
  model: detail(z.string()),
  provider: detail(z.string()),
  usage: detail(
    z.object({
      prompt_tokens: amount,
      completion_tokens: amount,
      total_tokens: amount,
      cost: amount,
      cost_in_usd_ticks: amount,
    }),
  ),
  choices: z.array(choiceSchema),
});

function asText(value: unknown): string {
  return typeof value === 'string' ? value : (JSON.stringify(value) ?? '');
}

type ReplyMessage = z.infer<typeof messageSchema>;

function callsIn({ tool_calls, function_call }: ReplyMessage): CallPart[] {
  const calls = tool_calls?.length || !function_call ? (tool_calls ?? []) : [{ id: '', function: function_call }];
  return calls.map(({ id = '', function: call }) => ({
    type: 'call',
    id,
    name: call.name ?? '',
    arguments: asText(call.arguments),
  }));
}

const piece = z.object({ text: z.string().optional(), summary: z.string().optional() }).catch({});

function reasoningIn({ content, reasoning, reasoning_content, reasoning_details = [] }: ReplyMessage): string {
  const details = reasoning_details
    .map((entry) => piece.parse(entry))
    .map(({ text, summary }) => text ?? summary ?? '');
  const parts = Array.isArray(content) ? content.map(({ thinking }) => asText(thinking)) : [];
  return reasoning_content || reasoning || [...details, ...parts].join('');
}

function usageOf(
  usage: z.infer<typeof completionSchema>['usage'],
): Pick<Reply, 'inputTokens' | 'outputTokens' | 'cost'> {
  const {
    prompt_tokens: input,
    completion_tokens: output,
    total_tokens: total,
    cost,
    cost_in_usd_ticks: ticks,
  } = usage ?? {};
  // Gemini and xAI bill reasoning tokens that only the total holds.
  const billed = total !== undefined && input !== undefined ? Math.max(total - input, output ?? 0) : output;
  return { inputTokens: input, outputTokens: billed, cost: cost ?? (ticks === undefined ? undefined : ticks / 1e10) };
}

const READ_PARTS = ['text', 'output_text', 'thinking', 'redacted_thinking'];

/** All that the model may have written beside the first choice's text, reasoning and calls. */
function unreadIn(completion: z.infer<typeof completionSchema>): UnreadPart[] {
  const [first = {}, ...further] = completion.choices;
  const { message } = first;
  const parts = Array.isArray(message?.content) ? message.content : [];
  const calls = message?.tool_calls ?? [];
  const legacy = message?.function_call;
  return [
    ...further.map((choice) => unreadPart('a further choice', choice)),
    ...parts.flatMap((part) =>
      READ_PARTS.includes(part.type)
        ? strayFieldsIn(part, Object.keys(partSchema.shape))
        : unreadPart(`a part of type "${part.type}"`, part),
    ),
    ...(legacy && calls.length > 0 && !calls.some((call) => call.function.arguments === legacy.arguments)
      ? [unreadPart('the field "function_call"', legacy)]
      : []),
    ...calls.flatMap((call) => strayFieldsIn(call, ['id', 'type', 'function', 'extra_content'])),
    ...[...calls.map((call) => call.function), legacy ?? {}].flatMap((call) =>
      strayFieldsIn(call, Object.keys(functionSchema.shape)),
    ),
    ...strayFieldsIn(message ?? {}, Object.keys(messageSchema.shape)),
    ...strayFieldsIn(first, [...Object.keys(choiceSchema.shape), 'stop_reason', 'matched_stop']),
    ...strayFieldsIn(completion, [...Object.keys(completionSchema.shape), 'system_fingerprint']),
  ];
}

/** A router may report "stop" where the provider behind it said that the reply went wrong. */
function finishReasonOf({ finish_reason = '', native_finish_reason }: z.infer<typeof choiceSchema>): string {
  const isHidden = native_finish_reason && !isNormalFinish(native_finish_reason) && isNormalFinish(finish_reason);
  return isHidden ? native_finish_reason : finish_reason;
}

function unreadable(why: string): Answer {
  return { failure: 'provider-error', message: `The reply is no chat completion: ${why}`, passing: {} };
}

/** Reads a completion, mending only the provider's envelope. What the model wrote stays as it is. */
function readCompletion(body: unknown): Answer {
  const { data, error } = completionSchema.safeParse(body);
  if (!data)
    return unreadable(
      error.issues
        .slice(0, 1)
        .map((issue) => `${issue.path.join('.')}: ${issue.message}`)
        .join(),
    );
  const [choice = {}] = data.choices;
  const { message } = choice;
  const finishReason = finishReasonOf(choice);
  const unread = unreadIn(data);
  const text = Array.isArray(message?.content)
    ? message.content.map((part) => part.text ?? '').join('')
    : message?.content;
  const calls = message ? callsIn(message) : [];
  const reasoning = message && reasoningIn(message);

  if (!text && !reasoning && calls.length + unread.length === 0 && finishKindOf(finishReason) === 'filter') {
    const reason = `The provider's filter withheld the reply (${finishReason})`;
    return { failure: 'content-filter', message: reason, replyWithheld: true };
  }
  // A finish reason that is neither normal nor the server's fault may stand for a call that the provider swallowed.
  const isLost = !finishReason || ['answer', 'server-fault'].includes(finishKindOf(finishReason));
  if (!message && isLost && unread.length === 0) return unreadable('it has no message');
  const parts: Part[] = [];
  if (reasoning) parts.push({ type: 'reasoning', text: reasoning });
  if (typeof text === 'string') parts.push({ type: 'text', text });
  if (message?.refusal) parts.push({ type: 'text', text: message.refusal, isRefusal: true });
  return {
    reply: {
      parts: [...parts, ...calls],
      finishReason,
      unread: unread.length > 0 ? unread : undefined,
      id: data.id,
      model: data.model,
      backend: data.provider,
      echo: message ? echoOf(message) : undefined,
      ...usageOf(data.usage),
    },
  };
}

const envelopeSchema = z.object({
  error: z.unknown().optional(),
  choices: z.array(z.object({ error: z.unknown().optional(), finish_reason: detail(z.string()) })).catch([]),
});

/** The error in a body, wherever its provider puts it: at the top, in an array (Gemini) or in a choice (OpenRouter). */
function errorIn(body: unknown): unknown {
  const { error, choices = [] } = envelopeSchema.safeParse(Array.isArray(body) ? body[0] : body).data ?? {};
  return error || choices[0]?.error || (choices[0]?.finish_reason === 'error' ? 'The reply broke off' : undefined);
}

export function readResponse({ status, headers, text, body }: HttpResponse, capsAt429 = false): Answer {
  const error = errorIn(body);
  if (error || status >= 300) return classify(status, headers, error ?? body ?? text, capsAt429);
  return body === undefined ? classify(status, headers, `The body is not JSON: ${text}`) : readCompletion(body);
}

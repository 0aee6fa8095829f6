import { z } from 'zod';
import { amount, asText, detail, fieldsOf } from '../../base/fields.js';
import type { Answer, Reply, UnreadPart } from '../answer.js';
import { freeformArguments } from '../arguments.js';
import { finishKindOf, isNormalFinish } from '../finish-reason.js';
import { type CallPart, reasoningParts } from '../message.js';
import { costIn, costSchema, errorAtTop, responseReader, unlessWithheld, unreadable } from '../provider-reply.js';
import { strayFieldsIn, unreadPart } from '../stray-output.js';
import { API } from './content.js';
import { echoOf } from './echo.js';

const functionSchema = z.looseObject({ name: z.string().nullish(), arguments: z.unknown().optional() });

const callSchema = z
  .looseObject({
    id: detail(z.string()),
    function: functionSchema.nullish(),
    custom: z.object({ name: z.string(), input: z.unknown() }).nullish(),
    extra_content: z.unknown().optional(),
  })
  .refine((call) => call.function ?? call.custom, 'it is no call');

const partSchema = z.looseObject({ type: z.string(), text: z.string().optional(), thinking: z.unknown().optional() });

const messageSchema = z
  .looseObject({
    role: detail(z.string()),
    content: z.union([z.string(), z.array(partSchema)]).nullish(),
    tool_calls: z.array(callSchema).nullish(),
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
});

const completionSchema = z.looseObject({
  id: detail(z.string()),
  model: detail(z.string()),
  provider: detail(z.string()),
  usage: detail(costSchema.extend({ prompt_tokens: amount, completion_tokens: amount, total_tokens: amount })),
  choices: z.array(choiceSchema),
});

type ReplyMessage = z.infer<typeof messageSchema>;

function callsIn({ tool_calls, function_call }: ReplyMessage): CallPart[] {
  const calls: z.infer<typeof callSchema>[] =
    tool_calls?.length || !function_call ? (tool_calls ?? []) : [{ function: function_call }];
  return calls.map(({ id = '', function: call, custom }) =>
    custom && !call?.name
      ? { type: 'call', id, name: custom.name, arguments: freeformArguments(custom.input) }
      : { type: 'call', id, name: call?.name ?? '', arguments: asText(call?.arguments) },
  );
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
  const { prompt_tokens: input, completion_tokens: output, total_tokens: total } = usage ?? {};
  // Gemini and xAI bill reasoning tokens that only the total holds.
  const billed = total !== undefined && input !== undefined ? Math.max(total - input, output ?? 0) : output;
  return { inputTokens: input, outputTokens: billed, cost: costIn(usage) };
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
    ...(legacy && calls.length > 0 && !calls.some((call) => call.function?.arguments === legacy.arguments)
      ? [unreadPart('the field "function_call"', legacy)]
      : []),
    ...calls.flatMap((call) =>
      strayFieldsIn(call, ['id', 'type', 'function', ...(call.function?.name ? [] : ['custom']), 'extra_content']),
    ),
    ...[...calls.map((call) => call.function ?? {}), legacy ?? {}].flatMap((call) =>
      strayFieldsIn(call, Object.keys(functionSchema.shape)),
    ),
    ...strayFieldsIn(message ?? {}, Object.keys(messageSchema.shape)),
    ...strayFieldsIn(first, [...Object.keys(choiceSchema.shape), 'stop_reason', 'matched_stop']),
    ...strayFieldsIn(completion, [...Object.keys(completionSchema.shape), 'system_fingerprint']),
  ];
}

/** A router may report "stop" where the provider behind it said that the reply went wrong. */
function finishReasonOf(choice: z.infer<typeof choiceSchema>): string {
  const { finish_reason: reported = '', message } = choice;
  // OpenRouter has the real reason in the choice, and LiteLLM among its own fields.
  const hidden = [choice, choice.provider_specific_fields, message?.provider_specific_fields]
    .map((holder) => fieldsOf(holder).native_finish_reason)
    .find((reason): reason is string => typeof reason === 'string' && reason !== '' && !isNormalFinish(reason));
  return hidden && isNormalFinish(reported) ? hidden : reported;
}

/** Reads a completion, mending only the provider's envelope. What the model wrote stays as it is. */
function readCompletion(body: unknown): Answer {
  const { data, error } = completionSchema.safeParse(body);
  if (!data) return unreadable(API, error);
  const [choice = {}] = data.choices;
  const { message } = choice;
  const finishReason = finishReasonOf(choice);
  const unread = unreadIn(data);
  const text = Array.isArray(message?.content)
    ? message.content.map((part) => part.text ?? '').join('')
    : message?.content;
  const calls = message ? callsIn(message) : [];
  const reasoning = message && reasoningIn(message);

  // A finish reason that is neither normal nor the server's fault may stand for a call that the provider swallowed.
  const isLost = !finishReason || ['answer', 'server-fault'].includes(finishKindOf(finishReason));
  if (!message && isLost && unread.length === 0) return unreadable(API, 'it has no message');
  const parts = reasoningParts(reasoning);
  if (typeof text === 'string') parts.push({ type: 'text', text });
  if (message?.refusal) parts.push({ type: 'text', text: message.refusal, isRefusal: true });
  return unlessWithheld({
    parts: [...parts, ...calls],
    finishReason,
    unread,
    id: data.id,
    model: data.model,
    backend: data.provider,
    echo: message ? echoOf(message) : undefined,
    ...usageOf(data.usage),
  });
}

const failedChoicesSchema = z.object({
  choices: z.array(z.object({ error: z.unknown().optional(), finish_reason: detail(z.string()) })),
});

/** OpenRouter may put the error in a choice. */
function errorIn(body: unknown): unknown {
  const [choice] = failedChoicesSchema.safeParse(body).data?.choices ?? [];
  return errorAtTop(body) || choice?.error || (choice?.finish_reason === 'error' ? 'The reply broke off' : undefined);
}

export const readResponse = responseReader(readCompletion, errorIn);

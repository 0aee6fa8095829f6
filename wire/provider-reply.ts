// What reading a provider's response has in common in every API.
import { z } from 'zod';
import { amount, detail, fieldsOf } from '../base/fields.js';
import type { Answer, Rejection, Reply } from './answer.js';
import type { Api } from './apis.js';
import type { ProviderSide, SentRequest } from './codec.js';
import { finishKindOf } from './finish-reason.js';
import { classify } from './rejection.js';
import { outputInFailure } from './stray-output.js';

/** The fields in which routers and xAI state a cost, beside the token counts. */
export const costSchema = z.object({
  cost: amount,
  cost_in_usd_ticks: amount,
  is_byok: detail(z.boolean()),
  cost_details: detail(z.object({ upstream_inference_cost: amount })),
});

const TICKS_A_DOLLAR = 1e10;

export function costIn(usage: z.infer<typeof costSchema> | undefined): number | undefined {
  const { cost, cost_in_usd_ticks: ticks, is_byok: isOwnKey, cost_details: details } = usage ?? {};
  if (!isOwnKey) return cost ?? (ticks === undefined ? undefined : ticks / TICKS_A_DOLLAR);
  // With the user's own key behind OpenRouter, `cost` is only its fee.
  const upstream = details?.upstream_inference_cost;
  return upstream === undefined ? undefined : upstream + (cost ?? 0);
}

const REPLY_NAMES: Record<Api, string> = {
  chat: 'chat completion',
  responses: 'response of the Responses API',
  messages: 'message of the Messages API',
  gemini: 'response of generateContent',
};

export function unreadable(api: Api, why: string | z.ZodError): Rejection {
  const [issue] = typeof why === 'string' ? [] : why.issues;
  const reason = issue ? `${issue.path.join('.')}: ${issue.message}` : why;
  return { failure: 'provider-error', message: `The reply is no ${REPLY_NAMES[api]}: ${reason}`, passing: {} };
}

/** The reply, unless a filter has left nothing of it, or the model never began one. */
export function unlessWithheld({ unread = [], ...reply }: Reply): Answer {
  const isEmpty = unread.length === 0 && reply.parts.every((part) => 'text' in part && !part.text);
  if (isEmpty && finishKindOf(reply.finishReason) === 'filter') {
    const message = `The provider's filter withheld the reply (${reply.finishReason})`;
    return { failure: 'content-filter', message, replyWithheld: true };
  }
  const isUnwritten = isEmpty && reply.parts.length === 0 && !reply.outputTokens;
  if (isUnwritten && finishKindOf(reply.finishReason) === 'answer')
    return { failure: 'provider-error', message: 'The reply has no part and no output token', passing: {} };
  return { reply: { ...reply, unread: unread.length > 0 ? unread : undefined } };
}

/** Gemini puts its error in an array. */
export function errorAtTop(body: unknown): unknown {
  return fieldsOf(Array.isArray(body) ? body[0] : body).error;
}

/** Sorts out failures, and gives the rest to `read`. A failure that holds what the model wrote is never sent again. */
export function responseReader(
  read: (body: unknown, sent: SentRequest) => Answer,
  errorIn = errorAtTop,
): ProviderSide['readResponse'] {
  return ({ status, headers, text, body }, sent) => {
    const error = errorIn(body) || (status >= 300 ? (body ?? text) : undefined);
    const fault = error ?? (body === undefined ? `The body is not JSON: ${text}` : undefined);
    const answer = fault === undefined ? read(body, sent) : classify(status, headers, fault, sent.capsAt429);
    const unread = 'failure' in answer && outputInFailure(text, sent.request);
    return unread ? { ...answer, unread, passing: undefined } : answer;
  };
}

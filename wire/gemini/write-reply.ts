import { randomUUID } from 'node:crypto';
import type { Reply } from '../answer.js';
import { echoedItemsOf } from '../echo.js';
import { finishKindOf } from '../finish-reason.js';
import { eventStream, type HttpReply, jsonReply } from '../http.js';
import { NEUTRAL_MODEL } from '../neutral-model.js';
import { ECHO_RULES, writePart } from './parts.js';

const FINISH_REASONS: Record<string, string> = { 'token-limit': 'MAX_TOKENS', filter: 'SAFETY' };

/** A stream has one response, which is the whole. An end marker would make the SDK throw. */
export function writeReply(reply: Reply, form: 'whole' | 'events' | 'list'): HttpReply {
  const { inputTokens = 0, outputTokens = 0 } = reply;
  const echoed = echoedItemsOf(reply, ECHO_RULES);
  const parts = echoed ?? reply.parts.flatMap((part) => writePart(part, String));
  const finishReason = (echoed && reply.finishReason) || FINISH_REASONS[finishKindOf(reply.finishReason)] || 'STOP';
  const response = {
    candidates: [{ index: 0, content: { role: 'model', parts }, finishReason }],
    usageMetadata: {
      promptTokenCount: inputTokens,
      candidatesTokenCount: outputTokens,
      totalTokenCount: inputTokens + outputTokens,
    },
    modelVersion: NEUTRAL_MODEL,
    responseId: randomUUID(),
  };
  return form === 'events'
    ? eventStream([{ data: response }])
    : jsonReply(200, form === 'list' ? [response] : response);
}
